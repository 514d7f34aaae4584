"""What lines look like, before any format is known: prose, a number, a clue, the rows of a grid."""

import re
from collections import Counter
from collections.abc import Sequence

from starcage_models.formats import limits, variants
from starcage_models.formats.lines import Line

_NUMBERS = re.compile(r'[-+−]?[\d\s,;."]+')
_CLUE = re.compile(r"([^\s:=#]+)[ :=]+(\D{0,2}\d[\d.]*+(\D{0,2}| ?mod)|\?)")
_SIGNED = re.compile(r"\d ?[-+−*×/÷]|(?<!\w)[-+−*×/÷] ?\d")
_CAPTION = re.compile(r"[^\W\d_]{4,}:|</?\w+>|(START|BEGIN|END)")


def is_heading(line: Line) -> bool:
    """Whether the line is prose, or a word with a capital such as `Monday`."""
    return line.is_prose or (
        line.text.istitle() and bool(re.fullmatch(r"[^\W\d_]{4,}\W*", line.text))
    )


def is_remark(line: Line) -> bool:
    return is_heading(line) and not line.text.isupper()


def is_count(line: Line) -> bool:
    return len(line.text) <= 2 and line.text.isdecimal()


def is_clue(line: Line, grid: Sequence[Line]) -> bool:
    """Whether the line gives a number for a label. `Week 3` does so only if that is in the grid."""
    clue = _CLUE.fullmatch(" ".join(line.words))
    if clue and (len(clue[1]) == 1 or any(clue[1] in row.cells for row in grid)):
        return True
    return not line.is_prose and bool(_SIGNED.search(line.text)) and not is_date(line)


def is_date(line: Line) -> bool:
    return bool(re.fullmatch(r"\d{1,4}([-/.])\d\d?\1\d{2,4}", line.text))


def without_captions(lines: Sequence[Line]) -> list[Line]:
    """Such as `Clues:`. A word such as `END` may be a row, if a row like it is beside it."""

    def is_caption(place: int) -> bool:
        line, near = lines[place], lines[max(place - 1, 0) : place + 2]
        if not (caption := _CAPTION.fullmatch(line.text)):
            return False
        return (
            not caption[1]
            or sum(x.text.isalnum() and len(x.text) == len(line.text) for x in near) < 2
        )

    return [line for place, line in enumerate(lines) if not is_caption(place)]


def title_room(lines: Sequence[Line]) -> int:
    """How many lines could be a title at most: those before any number, clue or row."""
    most = min(len(lines) - 1, limits.TITLE_LINES)
    return next((n for n in range(most) if not may_be_title(lines[n], lines[n + 1 :])), most)


def may_be_title(line: Line, below: Sequence[Line]) -> bool:
    if is_date(line) or (line.text[0] == "#" and len(line.cells) != len(below[0].cells)):
        return True
    if is_count(line) or is_clue(line, below) or line.keyword:
        return False
    if is_count(below[0]) or re.fullmatch(r"#[ #]?\d+", line.text):
        return True
    if _NUMBERS.fullmatch(line.text):
        return False
    labels = {label for row in below[:3] for label in row.cells}
    foreign = [cell for cell in line.cells if cell not in labels]
    if len(line.cells) == len(below[0].cells):
        is_unlike = len(set(foreign)) > 1 or line.is_prose
        return is_unlike and 2 * len(foreign) >= len(line.cells)
    # A sign or two are rather a mistyped star count, and `AAAA` is a row.
    return len(line.text) > 3 and (len(line.words) > 1 or len(set(line.text)) > 2) and bool(foreign)


def may_be_board(lines: Sequence[Line]) -> bool:
    """A quick test, which spares a list of sentences: without numbers, a board ends in a square."""
    width = len(lines[-1].cells)
    is_square = width <= len(lines) and all(len(line.cells) == width for line in lines[-width:])
    return is_square or any(re.search(r"[\d?]", line.text) for line in lines)


def is_bare_grid(lines: Sequence[Line]) -> bool:
    """Whether it has neither a number above it nor clues, and so may be a part of something."""
    return len(lines) == len(lines[0].cells) == len(lines[-1].cells) and not is_count(lines[0])


def goes_on(board: Sequence[Line], below: Sequence[Line]) -> bool:
    """Whether the lines below a board may be more of it."""
    return any(is_clue(line, board) or line.keyword for line in without_captions(below)[:1])


def is_like_grid(lines: Sequence[Line]) -> bool:
    """Whether the lines are the rows of a grid of labels, however broken."""
    lines = variants.others(lines) or lines
    if len(lines) > 1 and is_count(lines[0]):
        lines = lines[1:]
        if len(lines) == 1:
            return lines[0].text.isalnum()
    for rows in [x.cells for x in lines], [list("".join(x.words)) for x in lines]:  # Stray spaces.
        width, count = Counter(map(len, rows)).most_common(1)[0]
        labels = {label for row in rows if len(row) == width for label in row}
        is_plain = all(label.isalnum() or len(label) == 1 for label in labels)
        repeats = len(labels) <= width + 2 or not any(line.is_prose for line in lines)
        if is_plain and repeats and len(rows) > 1 and 2 * count >= len(rows) <= 2 * width + 1:
            return count > 1 or not any(line.is_prose for line in lines)
    return False


def is_filled_in(lines: Sequence[Line]) -> bool:
    """Whether the lines are a solution: a Latin square, or a square of two or three marks."""
    rows, size = [line.cells for line in lines], len(lines)
    if size < 3 or any(len(row) != size for row in rows):
        return False
    marks = {mark for row in rows for mark in row}
    if len(marks) == size and all(map(str.isdecimal, marks)):
        return all(len(set(line)) == size for line in (*rows, *zip(*rows, strict=True)))
    # Each row has as many stars.
    return size > 3 >= len(marks) and any(len({row.count(m) for row in rows}) == 1 for m in marks)


def is_answer(lines: Sequence[Line]) -> bool:
    """Whether the lines end in a solution that says so. A Latin square could be regions too."""
    size = len(lines[-1].cells)
    caption = lines[-size - 1].text if size < len(lines) <= size + 2 else ""
    return bool(re.match("(?i)solution|answer|oplossing", caption)) and is_filled_in(lines[-size:])
