"""What players write for everyone to read: their stories, and their nations' pages."""
