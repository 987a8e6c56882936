"""Giving a figure another name: in a rulebook's file, and in a game that is amended with that file.

The rulebook says what a figure `was` called, so an amendment needs nothing but its text.
"""
