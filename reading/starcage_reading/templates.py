"""A drawing for the generator to finish."""

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import cells_by_label
from starcage_reading import lines
from starcage_reading.lines import LineError
from starcage_reading.values import flat
from starcage_solvers.generation.designs import Template

FREE = ".·_"
BLOCKED = "@"


def read_template(text: str) -> Template:
    """A grid with a dot in each cell that is left to the generator, maybe below a star count."""
    rows = [line for line in lines.lines_of(text) if not lines.is_aside(line)]
    has_count = len(rows) > 1 and rows[0].text.isdecimal() and len(rows[0].text) < 3
    stars = int(rows.pop(0).text) if has_count else None
    if not rows:
        raise PuzzleError(say("reading.empty_template"))
    try:
        grid = lines.grid(rows, limits.STARDOKU_SIZE)
    except LineError as error:
        cause = say("reading.on_line_of_template", number=error.number, cause=error)
        raise PuzzleError(cause) from None
    labelled = cells_by_label(flat(grid), len(grid))
    shapes = {label: frozenset(cells) for label, cells in labelled.items() if label not in {*FREE}}
    blocked = shapes.pop(BLOCKED, frozenset())
    return Template(len(grid), shapes, blocked, stars)
