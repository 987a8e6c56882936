"""The web server. Its JSON API is the only part that writes; its pages read, and post to that API."""
