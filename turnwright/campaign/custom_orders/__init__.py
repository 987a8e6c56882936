"""Orders that a rulebook defines, with their own words, costs, rolls and results.

Giving one only pays for it. All are then worked out together before any takes effect, so that it does not
matter who acts first.
"""
