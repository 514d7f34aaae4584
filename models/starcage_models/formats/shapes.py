"""What lines look like, before any format is known: prose, a number, a clue, the rows of a grid."""

import re
from collections import Counter
from collections.abc import Sequence

from starcage_models.formats import limits
from starcage_models.formats.lines import Line

_LETTERS = re.compile(r"[^\W\d_]{2}")
_NUMBERS = re.compile(r'[-+−]?[\d\s,;."]+')
_CLUE = re.compile(r"([^\s:=#]+)[ :=]+\D{0,2}\d[\d.]*+\D{0,2}")


def is_prose(line: Line) -> bool:
    """Whether the line has several words, and not just labels."""
    words = line.words
    if len(words) < 2 or sum(len(word) == 1 for word in words) > max(2, len(words) / 2):
        return False
    return any(len(word) > 2 and _LETTERS.search(word) for word in words)


def is_heading(line: Line) -> bool:
    """Whether the line is prose, or a word with a capital such as `Monday`."""
    return is_prose(line) or bool(
        re.fullmatch(r"[^\W\d_]{4,}\W*", line.text) and line.text.istitle()
    )


def is_count(line: Line) -> bool:
    return len(line.text) <= 2 and line.text.isdecimal()


def is_clue(line: Line, grid: Sequence[Line]) -> bool:
    """Whether the line gives a number for a label. `Week 3` does so only if that is in the grid."""
    clue = _CLUE.fullmatch(" ".join(line.words))
    return clue is not None and (len(clue[1]) == 1 or any(clue[1] in row.cells for row in grid))


def is_row_of(line: Line, grid: Sequence[Line]) -> bool:
    return len(line.cells) == len(grid[-1].cells) > 3 and not is_prose(line)


def has_labels(lines: Sequence[Line]) -> bool:
    return len(lines) > 1 and sum(not is_prose(line) for line in lines) > 1


def title_length(lines: Sequence[Line]) -> int:
    """How many lines seem to be a title."""
    for start, line in enumerate(lines[:-1]):
        if not is_heading(line) and not (is_count(lines[start + 1]) and not is_count(line)):
            return start
    return len(lines) - 1


def title_room(lines: Sequence[Line]) -> int:
    """How many lines could be a title at most: those before any number, clue or row."""
    most = min(len(lines) - 1, limits.TITLE_LINES)
    return next((n for n in range(most) if not _may_be_title(lines[n], lines[n + 1 :])), most)


def _may_be_title(line: Line, below: Sequence[Line]) -> bool:
    if is_count(line) or is_clue(line, below):
        return False
    if is_count(below[0]) or re.fullmatch(r"#[ #]?\d+", line.text):
        return True
    if _NUMBERS.fullmatch(line.text):
        return False
    labels = {label for row in below[:3] for label in row.cells}
    foreign = [cell for cell in line.cells if cell not in labels]
    if len(line.cells) == len(below[0].cells):
        is_unlike = len(set(foreign)) > 1 or is_prose(line)
        return is_unlike and 2 * len(foreign) >= len(line.cells)
    # A sign or two are rather a mistyped star count, and `AAAA` is a row.
    is_varied = len(line.text) > 3 and (len(line.words) > 1 or len(set(line.text)) > 2)
    return line.text[0] == "#" or (is_varied and bool(foreign))


def is_like_grid(lines: Sequence[Line], *, alone: bool) -> bool:
    """Whether the lines are the rows of a grid, however broken."""
    body = lines[title_length(lines) :]
    rows = [line for line in body if not is_prose(line)]
    if not is_count(body[0]) and _are_whole_boards(rows):
        return False
    if alone and (len(rows) == len(lines) or (is_count(body[0]) and len(rows) > 1)):
        return True
    least = 2 if alone else 3
    widths = Counter(len(row.cells) for row in rows)
    return (
        any(width > 2 and count >= least for width, count in widths.items())
        or sum(len(row.cells) >= 2 * len(set(row.cells)) for row in rows) >= least
        or _is_nearly_square([line.words for line in lines])
        or _is_nearly_square(["".join(line.words) for line in lines])  # With stray spaces.
    )


def _is_nearly_square(rows: Sequence[Sequence[str]]) -> bool:
    width, count = Counter(map(len, rows)).most_common(1)[0]
    labels = {label for row in rows if len(row) == width for label in row}
    return width > 3 and width - 2 <= count <= width + 2 and count > 2 and len(labels) <= width + 2


def _are_whole_boards(rows: Sequence[Line]) -> bool:
    """Whether most lines have the same n labels in n² cells, as task strings do."""
    boards = [row.words for row in rows if 4 < len(row.words) == len(set(row.words)) ** 2]
    labels = {label for board in boards for label in board}
    return 2 * len(boards) >= len(rows) > 0 and (len(labels) - 1) ** 2 <= max(map(len, boards))
