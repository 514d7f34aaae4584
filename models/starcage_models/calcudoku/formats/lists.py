"""A cage a line: an operator, a target and cells, in any order and any spelling.

The cages cover the board exactly once. That tells the target from the cells, and gives the size.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from starcage_models.calcudoku.formats.cages import (
    NEGATIVE,
    cage,
    operator_of,
    read_size,
    with_variants,
)
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.formats import variants
from starcage_models.formats.cell_lists import Placement, placements
from starcage_models.formats.format import Format, PuzzleText, Unrecognised
from starcage_models.formats.lines import Line, header_numbers, quoted

_TOKEN = re.compile(
    r"(?i)r(?P<row>\d+)c(?P<column>\d+)|(?P<name>[a-wyz]\d\d?(?!\d))|(?P<number>\d+)"
    r"|(?P<word>[^\W\d]+(?:\.[^\W\d]+)*)|(?P<dash>(?<=\d)-(?=\d))|(?P<sign>[^\s\w,;.()\[\]{}'\"])"
)
_LETTERS = {"a": "+", "s": "-", "m": "*", "d": "/"}
_EXTRAS = (1, 0), (0, 1), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1)
"""How many numbers may stand before and after the cells: a target, a cage's size and its number."""


class _Tokens(NamedTuple):
    line: Line
    names: list[str]
    numbers: list[str]
    operators: list[str]
    """Those that can be nothing else."""
    others: list[str]
    """Signs and words that may be an operator, a label or just a separator."""


def _tokens(line: Line) -> _Tokens:
    found = _Tokens(line, [], [], [], [])
    for token in _TOKEN.finditer(line.text):
        if token["row"]:
            found.numbers.extend(token.group("row", "column"))
        elif token["name"] or token["number"]:
            (found.names if token["name"] else found.numbers).append(token[0])
        elif operator_of(token[0]) and not token["dash"] and token[0] not in ":|":
            found.operators.append(token[0])
        else:
            found.others.append(token[0])
    return found


def _is_cage(tokens: _Tokens) -> bool:
    return bool(tokens.numbers) and len(tokens.numbers) + len(tokens.names) > 1


def _recognises(lines: Sequence[Line]) -> bool:
    """Some line has more than a grid's row or a clue: a sign or names, and three parts or more."""
    some = [_tokens(line) for line in (*lines[1:4], *lines[-3:]) if len(line.text) < 1000]
    return (
        2 * sum(map(_is_cage, some)) > len(some)
        and any(
            (
                t.operators
                or t.names
                or "-" in t.others
                or "," in t.line.text != t.line.text.replace(" ", "")
            )
            and len(t.numbers) + len(t.names) > 2
            for t in some
        )
    ) or (len(lines) == 2 and bool(some and some[0].names and some[0].operators))


def read(text: PuzzleText, letter_is_row: bool | None = None) -> Calcudoku:
    """Up to two lines above the cages may give the size and the number of cages."""
    lines = [part for line in variants.others(text.lines) for part in _parts(line)]
    headers = [
        header_numbers(replace(line, text=" ".join(line.words).lstrip("# "))) for line in lines[:2]
    ]
    faults = []
    for skip in range(len(list(takewhile(bool, headers))), -1, -1):
        stated = [number for header in headers[:skip] for number in header]
        try:
            return _read_cages(text, lines[skip:], stated, letter_is_row)
        except PuzzleError as fault:
            faults.append(fault)
    raise faults[0]


def _parts(line: Line) -> list[Line]:
    """Several cages may share a line, with semicolons between them."""
    parts = [replace(line, text=part.strip()) for part in line.text.split(";") if part.strip()]
    return (
        parts
        if sum(bool((t := _tokens(part)).operators) and _is_cage(t) for part in parts) > 1
        else [line]
    )


def _read_cages(
    text: PuzzleText, lines: Sequence[Line], stated: list[int], letter_is_row: bool | None
) -> Calcudoku:
    cages = [_tokens(line) for line in lines]
    is_sure = letter_is_row is not None or text.options.format == "cages"
    sizes = [n for n in stated if n != len(cages) or letter_is_row is not None]
    size = (
        read_size(text.lines[0], str(sizes[0]))
        if sizes and (is_sure or sizes[0] ** 2 >= len(cages))
        else None
    )
    if not cages or (len(set(sizes)) > 1 and not is_sure):
        raise Unrecognised("expected the size, and then cages such as '6+ r1c1 r1c2'.")
    sound = [tokens for tokens in cages if _is_cage(tokens)]
    if not is_sure and (len(sound) < 3 or 4 * len(sound) < 3 * len(cages)):
        raise Unrecognised("these lines are no cages.")
    readings = sorted(_readings(sound, size), key=lambda r: (r[1].faults, r[1].split))
    # A slip or two must not hide what the lines are, but anything can be read with many.
    if not readings or not (is_sure or readings[0][1].faults <= readings[0][1].size ** 2 / 4):
        raise Unrecognised("these cages don't cover a square board.")
    (targets, best), *rivals = readings
    for tokens in cages:
        if not _is_cage(tokens):
            raise tokens.line.error(
                f"{quoted(tokens.line.text)} is not a cage such as '6+ r1c1 r1c2'."
            )
    _require_cover(best, cages)
    if sizes and best.size != sizes[0]:
        raise Unrecognised("the cages don't fill the size above them.")
    is_tie = any(
        (p.faults, p.split) == (0, best.split) and (t, p.groups) != (targets, best.groups)
        for t, p in rivals
    )
    if is_tie or (2 * best.split > len(cages) and not cages[0].names):
        raise Unrecognised("it is not clear which numbers are the cells.")
    groups = best.groups
    if cages[0].names and _letter_is_row(text, best, letter_is_row):
        groups = [[(column, row) for row, column in group] for group in groups]
    signs = _signs(cages, [len(group) for group in groups])
    if (
        any(len(group) > 1 and not sign for group, sign in zip(groups, signs, strict=True))
        and not is_sure
    ):
        text.notes.append("a cage without an operator was taken to hide it.")
    parts = zip(lines, groups, signs, targets, strict=True)
    return with_variants(text.lines, best.size, [cage(*part) for part in parts])


def _readings(cages: Sequence[_Tokens], size: int | None) -> Iterator[tuple[list[str], Placement]]:
    """Each way to tell the targets from the cells, that explains every other number."""
    is_named = any(tokens.names for tokens in cages)
    for before, after in _EXTRAS if cages else ():
        cuts = [
            (
                t.numbers[:before],
                t.numbers[before : len(t.numbers) - after],
                t.numbers[len(t.numbers) - after :],
            )
            for t in cages
        ]
        if any(len(t.numbers) < before + after for t in cages) or (
            is_named and any(cut[1] for cut in cuts)
        ):
            continue
        columns = list(zip(*(first + last for first, _, last in cuts), strict=True))
        for placement in placements(
            [t.names if is_named else cut[1] for t, cut in zip(cages, cuts, strict=True)], size
        ):
            known = [tuple(str(len(group)) for group in placement.groups)]
            known += [tuple(str(n) for n in range(start, start + len(cages))) for start in (0, 1)]
            unexplained = [column for column in columns if column not in known or len(columns) == 1]
            if len(unexplained) == 1:
                yield list(unexplained[0]), placement


def _require_cover(placement: Placement, cages: Sequence[_Tokens]) -> None:
    size = placement.size
    for tokens, group in zip(cages, placement.groups, strict=True):
        if outside := [cell for cell in group if not placement.is_inside(cell)]:
            raise tokens.line.error(
                f"{placement.name(outside[0])} is outside the {size}×{size} board."
            )
    amounts = {0: "no cage", 2: "two cages"}
    faults = [(n, cell) for cell, n in placement.cover().most_common() if n != 1]
    named = [
        f"{placement.name(cell)} is in {amounts.get(n, f'{n} cages')}" for n, cell in faults[:6]
    ]
    if named:
        more = ", and so on" * (len(faults) > 6)
        raise PuzzleError(f"{', '.join(named)}{more}: each cell of a square board must be in one.")


def _letter_is_row(text: PuzzleText, placement: Placement, known: bool | None) -> bool:
    """It only mirrors the board. Cages mostly come in reading order, which tells."""
    if known is None:
        firsts = [min(cell[::-1] for cell in group) for group in placement.groups]
        known = firsts == sorted(firsts)
        text.notes.append(
            f"the letter in a cell's name was taken for its {'row' if known else 'column'}."
        )
    return known


def _signs(cages: Sequence[_Tokens], lengths: list[int]) -> list[str]:
    """What also stands beside a sure operator is a separator. Anything else is never dropped."""
    separators = {other for tokens in cages if tokens.operators for other in tokens.others}
    if not separators and not any(tokens.operators for tokens in cages):
        separators = set.intersection(*(set(tokens.others) for tokens in cages))
    has_labels = any(len(word) == 1 and word.isalpha() for word in separators)
    signs = []
    for tokens, length in zip(cages, lengths, strict=True):
        rest = [
            x for x in tokens.others if x not in separators and not (has_labels and x.isalpha())
        ]
        written = tokens.operators or [_LETTERS.get(x.lower(), x) for x in rest]
        if length > 1 and not written and any(operator_of(x) for x in tokens.others):
            # The sign that parts the cells may be this cage's operator too.
            written = _surplus(tokens, length, cages, lengths)
        if tokens.operators and len({operator_of(x) for x in written}) > 1:
            raise tokens.line.error(NEGATIVE if "-" in written else "this cage has two operators.")
        signs.append(written[0] if written and length > 1 else "")
    return signs


def _surplus(
    tokens: _Tokens, length: int, cages: Sequence[_Tokens], lengths: list[int]
) -> list[str]:
    """The signs that it has more often than a cage as long with a sure operator."""
    peers = [t for t, n in zip(cages, lengths, strict=True) if n == length and t.operators]
    if peers:
        return list(Counter(tokens.others) - Counter(peers[0].others))
    if any(t.operators for t in cages):
        raise tokens.line.error(
            "it is not clear whether this cage has an operator: write it apart."
        )
    return []


def _has_header(lines: Sequence[Line], header: str, start: str) -> bool:
    cages = (re.fullmatch(rf"{start}( [A-Za-z]\d+)++", " ".join(line.words)) for line in lines[1:3])
    return bool(re.fullmatch(header, " ".join(lines[0].words))) and any(cages)


NEKNEK = Format(
    "neknek",
    partial(_has_header, header=r"# ?\d+", start=r"[^\d ] ?\d+"),
    partial(read, letter_is_row=True),
)
CELLS = Format(
    "cells",
    partial(_has_header, header=r"\d+", start=r"\d+ ??[^\d ]?"),
    partial(read, letter_is_row=False),
)
CAGES = Format("cages", _recognises, read, has_variants=True)
ON_ONE_LINE = Format(
    "cages",
    lambda lines: lines[0].text.count(";") > 2 and len(_parts(lines[0])) > 3,
    read,
    one_line=True,
    plain=True,
)
