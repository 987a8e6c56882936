"""What the log is made of: events, their envelope, the chain and the dice."""
