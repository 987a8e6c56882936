"""Battles and their odds, and the way between a battle and its campaign."""
