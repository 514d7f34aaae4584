"""The star count of a board in a picture: from its heading, or chosen with its givens."""

import re
from dataclasses import replace

from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.excerpt import Excerpt
from starcage_reading.options import Options
from starcage_reading.pictures.reading import PictureReading
from starcage_reading.pictures.view import BoardView
from starcage_reading.stardoku.star_count import choose_stars

_HEADING = re.compile(r"(?i)stardoku ?\d+ ?[x×] ?\d+[,.] ?([1-9]\d?) ?st[ae]r")


def with_stated_stars(view: BoardView, options: Options) -> Options:
    """As starcage's own drawings state them."""
    if options.stars is None and view.caption.has_heading:
        headings = filter(None, map(_HEADING.search, view.surroundings.above))
        return options._replace(stars=next((int(x[1]) for x in headings), None))
    return options


def with_stars_for_givens(options: Options, reading: PictureReading) -> PictureReading:
    """Another count may be the unique one, now that the board has givens."""
    puzzle = reading.puzzle
    if not isinstance(puzzle, Stardoku) or isinstance(options.stars, int):
        return reading
    excerpt = Excerpt(None, options, is_like_queens=puzzle.stars == 1)
    chosen = choose_stars(
        excerpt, lambda stars: Stardoku(stars, puzzle._grid, givens=puzzle.givens), set()
    )
    notes = [x for x in reading.notes if getattr(x, "code", "") != "reading.assumed_stars"]
    return replace(reading, puzzle=chosen, notes=(*excerpt.notes, *notes))
