"""A painted map, whose places are areas inside dark lines, or areas of one flat colour.

`patches` cuts the picture wherever a line or a change of colour may be a border. `grouping` joins the patches
that turn out to be one place, and `reading` makes a chart of the groups.
"""
