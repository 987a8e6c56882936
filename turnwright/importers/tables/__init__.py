"""The table reader that every importer shares.

`files.read_grids` turns CSV, xlsx, ods or xls into grids of cells, and `figures` reads what a cell holds.
"""
