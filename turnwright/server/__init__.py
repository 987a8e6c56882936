"""The web server: its API and pages, deadlines, notices and workers."""
