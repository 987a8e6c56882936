"""What people type, read into typed orders."""
