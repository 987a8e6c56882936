"""Maps from files: a painted picture, GeoJSON, or the JSON of Azgaar's Fantasy Map Generator.

`files.read_map` is the way in. Each format's reader gives a `Chart`, and `drafting` makes that a `MapDraft`.
"""
