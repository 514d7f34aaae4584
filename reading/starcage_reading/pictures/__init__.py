"""Seeing boards in pictures, whatever their kind. It needs the extra `pictures`.

`decoding` gives the pages. `outlines` proposes where a board may be, `lattice` fits lines there,
and `scan` straightens it. In a scan, `partitions` finds the walls, `writing` the clues and marks,
and `recognition` what those say. Each kind makes its puzzle of that, with the solver's help.
`surroundings` finds the text round a board. `caption` and `variants` tell whether it is plain.
"""
