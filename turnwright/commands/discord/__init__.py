"""The use cases behind the Discord bot. None of them connects to Discord."""
