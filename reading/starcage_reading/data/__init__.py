"""Cutting data into excerpts: JSON, YAML, TOML, markup, tables and literals in code.

`documents` finds where the data starts and ends, and `json_text` and `parsers` make lists, mappings
and text of it. In those, `searching` finds the path at which boards stand. `boards` and `cages`
turn each into the blocks that it would have been in a text, so that the same readers read it.
"""
