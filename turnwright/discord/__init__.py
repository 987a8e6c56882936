"""The Discord bot: a front end that reaches games only through `commands`, and decides nothing.

`service` runs it, and is the only module here that can be imported without the Discord library.
"""
