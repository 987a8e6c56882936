"""What campaigns with forces share: forming, building, sending and losing them, and taking them to battle."""
