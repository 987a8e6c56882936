"""State and orders to events. A processor yields events, and each is applied before it resumes."""
