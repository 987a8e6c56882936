"""A GM's spreadsheet of nations, read into a sheet for each.

The headings are found in a grid (`layout`), and each is matched to a field of the game's sheets (`fields`,
`remarks`, `columns`). Lines that are no nation are told apart (`totals`, `roster`), and each nation's cells
become its sheet (`values`, `nations`).
"""
