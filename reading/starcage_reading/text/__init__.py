"""Cutting text into excerpts, by shape alone.

`shapes` says what one line looks like, and `blocks` joins lines of a shape. `lists` tells puzzles
that are one a line from prose. `grouping` gives each block to one puzzle.
"""
