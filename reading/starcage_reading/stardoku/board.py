"""From regions, however they were written, and the settings beside them, to a Stardoku."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from starcage_common.messages import either, say
from starcage_models.core.errors import PuzzleError
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import values
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.givens import read_cells
from starcage_reading.keys import NO_RULE, Meaning, Setting, plain_key
from starcage_reading.lines import header_numbers
from starcage_reading.stardoku.solutions import read_mark
from starcage_reading.stardoku.star_count import choose_stars
from starcage_reading.walls import layout_within

_BLOCKED = "@", "#"
_GIVENS = either(["r1c2=*", "r3c3=x"])


def from_labels(
    excerpt: Excerpt, rows: Sequence[Sequence[str]], stars: int | None = None
) -> Stardoku:
    """`@` and `#` are blocked cells. `stars` is the count that the format itself has."""
    size = len(rows)
    grid: list[list[str | None]] = [
        [None if x in _BLOCKED else x for x in row] if "@" in row or "#" in row else [*row]
        for row in rows
    ]
    for row, column in read_cells(excerpt.take(Meaning.BLOCKED), size, _is_blocked, "r1c2"):
        if not 0 <= min(row, column) <= max(row, column) < size:
            raise PuzzleError(say("puzzle.outside", cell=(row, column), height=size, width=size))
        grid[row][column] = None
    labels = {label for label in set().union(*grid) if label is not None}
    if len(labels) != size:
        has_blocked = any(None in row for row in grid)
        code = _miscount(labels, rows, has_blocked, may_be_cages=stars is None)
        raise PuzzleError(say(code, regions=len(labels), size=size))
    givens = read_cells(excerpt.take(Meaning.GIVENS), size, _given, _GIVENS)
    return _with_stars(excerpt, partial(Stardoku, grid=grid, givens=givens), size, stars)


def _miscount(
    labels: set[str], rows: Sequence[Sequence[str]], has_blocked: bool, may_be_cages: bool
) -> str:
    """The code of the message with the likeliest cause."""
    size = len(rows)
    if len(labels) == 1 < size and has_blocked:
        return "reading.only_blocked_cells"
    if len({label.upper() for label in labels}) == size:
        return "reading.region_count_by_case"
    if all(map(str.isalpha, labels)) and 8 * sum(map(values.repeats, rows)) < size * size:
        return "reading.region_count_of_words"
    if may_be_cages and len(labels) > size + 1:
        return "reading.region_count_of_cages"
    return "reading.region_count"


def from_walls(excerpt: Excerpt, stars: int, size: int, upright: str, flat: str) -> Stardoku:
    board = Stardoku._of_layout(stars, size, layout_within(size, upright, flat))
    has_rules = any(setting.meaning not in NO_RULE for setting in excerpt.settings)
    if not (excerpt.options.stars or excerpt.blocks[1:] or has_rules):
        return board
    cells = [board.labels[region] for region in board.layout]
    return from_labels(excerpt, values.in_rows(cells, size), stars)


def require_size(rows: int, columns: int) -> None:
    if max(rows, columns) > STARDOKU_SIZE:
        raise PuzzleError(say("reading.too_large", rows=rows, columns=columns, most=STARDOKU_SIZE))
    if rows != columns or not rows:
        raise PuzzleError(say("reading.not_square", rows=rows, columns=columns))


def _is_blocked(mark: str | None) -> int | None:
    return 1 if mark in (None, "1", "true", "x", "X", *_BLOCKED) else None


def _given(mark: str | None) -> int | None:
    return 1 if mark in (None, "true") else 0 if mark in ("0", "false") else read_mark(str(mark))


def _with_stars(
    excerpt: Excerpt, board: Callable[[int], Stardoku], size: int, own: int | None
) -> Stardoku:
    """An option overrules the input, and the input must agree with itself."""
    stated, doubtful = _in_header(excerpt, size)
    stated |= {own} if own is not None else set()
    settings = excerpt.take(Meaning.STARS)
    if isinstance(asked := excerpt.options.stars, int):
        return board(asked)
    for setting in settings:
        # What stands further up is for the boards that have no count of their own.
        if not (setting.distance and (own or excerpt.lines(Shape.HEADER)) and stated):
            (doubtful if setting.is_doubtful else stated).add(_count(setting, size))
    if len(stated) > 1:
        low, *_, high = sorted(stated)
        raise PuzzleError(say("reading.two_star_counts", low=low, high=high))
    if stated and not asked:
        return board(stated.pop())
    return choose_stars(excerpt, board, doubtful)


def _in_header(excerpt: Excerpt, size: int) -> tuple[set[int], set[int]]:
    """The numbers above the board that are its star count, and those that may be."""
    lines = [(line, header_numbers(line)) for line in excerpt.lines(Shape.HEADER)]
    stated, doubtful = set[int](), set[int]()
    for place, (line, numbers) in enumerate(lines):
        is_pair = len(numbers) == 2 and size in numbers and min(numbers) <= max(size // 4, 1)
        if not is_pair and (numbers[1:] or line.text[0] in "nNsSdD"):  # As `size 6` or `6 6 1`.
            require_size(numbers[0], numbers[:2][-1])
            if numbers[0] != size:
                raise line.error("reading.wrong_size", rows=numbers[0], size=size)
            stated.update(numbers[2:])
        elif is_pair or numbers[0] == size > 3:  # So many stars could never fit.
            stated.update(number for number in numbers if number != size)
            if len(lines) == len(numbers) == 1:
                excerpt.notes.append(say("reading.assumed_size", size=size))
        else:
            # Above the size, a number may as well count the boards in the file.
            is_first = line.text.isdecimal() and any([size] == x for _, x in lines[place + 1 :])
            (doubtful if is_first and size > 3 else stated).update(numbers)
    return stated, doubtful


def _count(setting: Setting, size: int) -> int:
    text = "" if values.is_nested(setting.value) else values.text_of(setting.value)
    if not (match := re.fullmatch(r"(?i)\s*(\d{1,3})(?:\.0)? ?(?:stars?|[*★⭐])?\s*", text)):
        raise setting.refusal("reading.not_understood", example="2")
    count, key = int(match[1]), plain_key(setting.key)
    if setting.number or "per" in key or size < 4 or count % size or not count:
        return count
    if "total" in key or "queen" in key:
        return count // size
    raise setting.error("reading.stars_per_row_or_board")
