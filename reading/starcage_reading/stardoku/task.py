"""A board on one line: n² labels, perhaps after its size or star count, as in `10x2.` or `2*`."""

import re
from math import isqrt

from starcage_common.messages import say
from starcage_models.core.board import NO_REGION
from starcage_models.core.errors import PuzzleError
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading import values
from starcage_reading.excerpt import Excerpt
from starcage_reading.format import Format
from starcage_reading.keys import Meaning, Setting
from starcage_reading.lines import Line
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.board import from_labels, require_size

_NUMBERS = pattern(r"\d+(?:, ?\d+){3,}+")
_JOINTS = str.maketrans(",;|/", "    ")
_PREFIX = pattern(r"\d\d?(?:[x×]\d\d?){0,2}[.:*]\s?|\d\d?[x×]\d\d?\s")


def parts_of(line: Line) -> tuple[list[int], list[str]]:
    """The numbers before the labels, and the labels."""
    prefix = _PREFIX.match(line.text)
    words = line.text[prefix.end() if prefix else 0 :].translate(_JOINTS).split()
    if 1 < len(words) < 6 and len(boards := [word for word in words if len(word) > 15]) == 1:
        words = boards  # The rest of its row, such as a name.
    is_by_rows = (
        len(words) == 1
        or ("/" in line.text and len(words) > 3 and not {*line.text} & {*" ,"})
        or (all(len(word) == len(words) for word in words) and len(set(words)) > 1)
    )
    numbers = [int(number) for number in re.findall(r"\d+", prefix[0])] if prefix else []
    return numbers, list("".join(words)) if is_by_rows else words


def is_task(line: Line) -> bool:
    """Whether it has about n² cells, in runs of about n labels. No word is like that."""
    if len(line.text) < 15:
        return False
    _, labels = parts_of(line)
    size = isqrt(len(labels) + 2)
    is_near = size > 3 and abs(size * size - len(labels)) <= 2
    has_regions = abs(len({*labels}) - size) <= 2 and {*labels} != {NO_REGION, "#"}
    return is_near and has_regions and values.has_patches([labels])


def may_be_folded(cells: int) -> bool:
    """Whether a lone row of so many is rather a whole board than a rectangle."""
    return cells > 15 and isqrt(cells) ** 2 == cells


def _read(excerpt: Excerpt) -> Stardoku | None:
    line = excerpt.line
    numbers, labels = parts_of(line)
    size = isqrt(len(labels))
    is_square = size * size == len(labels)
    is_sure = excerpt.options.format == "task" or _NUMBERS.fullmatch(line.text) or is_task(line)
    is_sure = is_sure or (may_be_folded(len(labels)) and excerpt.has(Meaning.UNIT_STARS))
    if not is_sure and not (
        is_square and values.is_like_regions(values.in_rows(labels, size or 1))
    ):
        return None
    if not is_square:
        raise PuzzleError(say("reading.task_length", cells=len(labels)))
    require_size(size, size)
    if len(line.words) < 6 and line.words[1:]:
        excerpt.settings.append(Setting("", line.text, number=line.number))
        excerpt.has_more = True
    stars = [number for number in numbers if number != size]
    if len(stars) > 1:
        raise PuzzleError(say("reading.task_prefix", first=stars[0], second=stars[1], size=size))
    return from_labels(excerpt, values.in_rows(labels, size), stars[0] if stars else None)


FORMAT = Format("task", _read, one_line=True)
