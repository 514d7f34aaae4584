"""A grid with a mark for each cell of a board, as in a solution."""

from collections.abc import Callable, Sequence

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.lines import Line, is_rule, quoted
from starcage_reading.values import in_rows


def board_marks(
    lines: Sequence[Line], size: int, is_mark: Callable[[str], bool], use: object
) -> list[str]:
    """The marks in reading order. `use` tells the user which there are."""
    lines = [line for line in lines if not (is_rule(line) and "|" in line.text)]
    surplus = max(len(lines) - size, 0)  # Room for a title, or the board's size.
    lines = lines[next((n for n in range(surplus) if _is_row(lines[n], size, is_mark)), surplus) :]
    if len(lines) == 1:
        lines = _unfolded(lines[0], size)
    for line in lines:
        if wrong := next((cell for cell in line.cells if not is_mark(cell)), None):
            raise line.error("reading.unknown_mark", mark=quoted(wrong), use=use)
        if len(line.cells) != size:
            raise line.error("reading.row_length", cells=len(line.cells), width=size)
    if len(lines) != size:
        raise PuzzleError(say("reading.row_count", rows=len(lines), size=size))
    return [cell for line in lines for cell in line.cells]


def _is_row(line: Line, size: int, is_mark: Callable[[str], bool]) -> bool:
    is_size = line.words[:2] == [str(size)] * 2 and size <= 3
    return len(line.cells) == size and all(map(is_mark, line.cells)) and not is_size


def _unfolded(line: Line, size: int) -> list[Line]:
    """The rows of a grid that is all on one line, as on a command line."""
    flat = Line(line.number, line.text.replace("/", " "))
    if len(flat.cells) == size * size:
        return [Line(line.number, " ".join(row)) for row in in_rows(flat.cells, size)]
    if all(len(word) == size for word in flat.words):
        return [Line(line.number, word) for word in flat.words]
    return [line]
