"""A GM's spreadsheet of nations, read into a sheet for each.

A file gives grids of cells (`files`, `workbook`). The headings are found in one (`layout`), each is matched
to a field of the game's sheets (`fields`, `columns`), and each nation's cells become its sheet (`values`,
`nations`).
"""
