"""From regions, however they were written, and the settings beside them, to a Stardoku."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from starcage_common.messages import either, say
from starcage_models.core.board import NO_REGION
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell, group_labels
from starcage_models.core.limits import STARDOKU_SIZE
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import values
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.givens import read_cells
from starcage_reading.keys import NO_RULE, Meaning, Setting, plain_key
from starcage_reading.lines import header_numbers, rectangle
from starcage_reading.stardoku.solutions import read_mark
from starcage_reading.stardoku.star_count import choose_stars
from starcage_reading.stardoku.unit_stars import take_keyed_stars, take_unit_stars
from starcage_reading.walls import layout_within

_BLOCKED = "@", "#"
_Grid = list[list[str | None]]
_GIVENS = either(["r1c2=*", "r3c3=x"])


def from_labels(
    excerpt: Excerpt, rows: Sequence[Sequence[str]], stars: int | None = None
) -> Stardoku:
    """`@` and `#` are blocked cells. `stars` is the count that the format itself has."""
    height, width = shape = len(rows), len(rows[0])
    blocked = read_cells(excerpt.take(Meaning.BLOCKED), shape, _is_blocked, "r1c2")
    for row, column in blocked:
        if not (0 <= row < height and 0 <= column < width):
            raise PuzzleError(say("puzzle.outside", cell=(row, column), height=height, width=width))
    keyed, counts = take_keyed_stars(excerpt, stars), take_unit_stars(excerpt)
    for unit in (unit for unit in keyed if counts.setdefault(unit, keyed[unit]) != keyed[unit]):
        raise PuzzleError(say("reading.set_twice", key=f"'stars {unit}'"))
    grid = _without(rows, blocked)
    labels = _labels(grid)
    if not counts and len(labels) not in (0, height):
        code = _miscount(labels, rows, any(None in row for row in grid), may_be_cages=stars is None)
        raise PuzzleError(say(code, regions=len(labels), size=height))
    if "region" in counts and not labels:
        raise PuzzleError(say("reading.stars_without_regions"))
    second = _second_grid(excerpt, shape, blocked, is_counted=bool(counts))
    givens = read_cells(excerpt.take(Meaning.GIVENS), shape, _given, _GIVENS)
    parts: dict[str, Any] = {f"{unit}_stars": count for unit, count in counts.items()}
    parts |= {"givens": givens, "second_grid": second}
    rules: Sequence[Any] = ()
    if excerpt.has(Meaning.ADDED):
        from starcage_reading.rule_lines import with_added_rules

        rules = with_added_rules(excerpt, Stardoku(1, grid, **parts))._added

    def board(stars: int) -> Stardoku:
        bare = Stardoku(stars, grid, **parts)
        return bare._with_added(rules) if rules else bare

    if len(counts) < 2 + bool(labels):
        puzzle = _with_stars(excerpt, board, shape, stars)
    else:
        puzzle = _with_all_counts(excerpt, board(1))
    if keyed and puzzle._surplus:  # Keys that don't add up are rather at odds.
        every = {puzzle.stars, puzzle.column_stars, puzzle.region_stars or puzzle.stars}
        raise PuzzleError(say("reading.two_star_counts", low=min(every), high=max(every)))
    return puzzle


def _with_all_counts(excerpt: Excerpt, puzzle: Stardoku) -> Stardoku:
    shape = puzzle.height, puzzle.width
    _in_header(excerpt, shape)  # Its size must be right, though its count is of no use.
    if excerpt.options.stars not in (None, "auto", puzzle.stars):
        excerpt.notes.append(say("reading.stars_all_stated"))
    return puzzle


def _without(rows: Sequence[Sequence[str]], blocked: Iterable[Cell]) -> _Grid:
    grid: _Grid = [[*row] for row in rows]
    if not set().union(*rows).isdisjoint(_BLOCKED):
        grid = [[None if x in _BLOCKED else x for x in row] for row in rows]
    for row, column in blocked:
        grid[row][column] = None
    return grid


def _labels(grid: _Grid) -> set[str]:
    """Of the regions, if it has any."""
    labels: set[Any] = set().union(*grid) - {None}
    return set() if labels == {NO_REGION} else labels


def _second_grid(
    excerpt: Excerpt, shape: tuple[int, int], blocked: Iterable[Cell], is_counted: bool
) -> _Grid | None:
    """`is_counted` is whether the stars in a unit are stated, so that any number of regions do."""
    if not (settings := excerpt.take(Meaning.SECOND_REGIONS)):
        return None
    (height, width), setting = shape, settings[-1]
    if settings[1:]:
        raise setting.error("reading.third_regions")
    if setting.key == "regions":
        rows = rectangle(setting.value, STARDOKU_SIZE, width) if setting.value else []
    else:
        rows = values.in_shape(setting.value, *shape) or []
        rows = [["@" if label == values.NULL else label for label in row] for row in rows]
        excerpt.record = {key: x for key, x in excerpt.record.items() if key != setting.key}
    if len(rows) != height:
        raise setting.error("puzzle.second_shape", height=height, width=width)
    grid = _without(rows, blocked)
    if not is_counted and (regions := len(_labels(grid))) not in (0, height):
        raise setting.error("reading.region_count", regions=regions, size=height)
    return grid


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
    layout = layout_within(size, upright, flat)
    has_rules = excerpt.settings and any(x.meaning not in NO_RULE for x in excerpt.settings)
    if not (excerpt.options.stars or excerpt.blocks[1:] or has_rules):
        return Stardoku._of_layout(stars, size, layout)
    labels = group_labels(max(layout) + 1)
    return from_labels(excerpt, values.in_rows([labels[x] for x in layout], size), stars)


def require_limit(rows: int, columns: int) -> None:
    if rows > STARDOKU_SIZE or columns > STARDOKU_SIZE:
        raise PuzzleError(say("reading.too_large", rows=rows, columns=columns, most=STARDOKU_SIZE))


def require_size(rows: int, columns: int) -> None:
    require_limit(rows, columns)
    if rows != columns or not rows:
        raise PuzzleError(say("reading.not_square", rows=rows, columns=columns))


def _is_blocked(mark: str | None) -> int | None:
    return 1 if mark in (None, "1", "true", "x", "X", *_BLOCKED) else None


def _given(mark: str | None) -> int | None:
    return 1 if mark in (None, "true") else 0 if mark in ("0", "false") else read_mark(str(mark))


def _with_stars(
    excerpt: Excerpt, board: Callable[[int], Stardoku], shape: tuple[int, int], own: int | None
) -> Stardoku:
    """An option overrules the input, and the input must agree with itself."""
    stated, doubtful = _in_header(excerpt, shape)
    stated |= {own} if own is not None else set()
    settings = excerpt.take(Meaning.STARS)
    if isinstance(asked := excerpt.options.stars, int):
        return board(asked)
    for setting in settings:
        # What stands further up is for the boards that have no count of their own.
        if not (setting.distance and (own or excerpt.lines(Shape.HEADER)) and stated):
            (doubtful if setting.is_doubtful else stated).add(_count(setting, shape[0]))
    if len(stated) > 1:
        low, *_, high = sorted(stated)
        raise PuzzleError(say("reading.two_star_counts", low=low, high=high))
    if stated and not asked:
        return board(stated.pop())
    return choose_stars(excerpt, board, doubtful)


def _in_header(excerpt: Excerpt, shape: tuple[int, int]) -> tuple[set[int], set[int]]:
    """The numbers above the board that are its star count, and those that may be."""
    lines = [(line, header_numbers(line)) for line in excerpt.lines(Shape.HEADER)]
    stated, doubtful, size = set[int](), set[int](), max(shape)
    for place, (line, numbers) in enumerate(lines):
        is_pair = len(numbers) == 2 and size in numbers and min(numbers) <= max(size // 4, 1)
        if tuple(numbers[:2]) == shape:
            stated.update(numbers[2:])
        elif not is_pair and (numbers[1:] or line.text[0] in "nNsSdD"):  # As `size 6` or `6 6 1`.
            said = {"rows": numbers[0], "columns": numbers[:2][-1]}
            if shape != (numbers[0], numbers[:2][-1]):
                raise line.error("reading.wrong_size", **said, height=shape[0], width=shape[1])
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
