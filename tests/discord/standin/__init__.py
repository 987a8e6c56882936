"""A stand-in for Discord on loopback: its REST API, its gateway and its CDN.

It is written from Discord's documentation, and uses nothing of the library or of the bot. It refuses what
Discord would refuse, and can fail, stall and disconnect.
"""
