"""Rung 3 for Calcudoku: every line has the same sum, and the same product.

A *band* is one or more adjacent lines. Each cage has a *share* in the band's total.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import compress, product
from math import prod
from typing import NamedTuple

from starcage_common.messages import Message, either
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, look_at, sentences

UNSETTLED = 3
"""A band is read when at most this many of its cages have a choice of shares."""
TRIED = 500
"""The most choices of those shares together."""


class LineTotal(NamedTuple):
    technique: str
    operator: str
    of: Callable[[Iterable[int]], int]
    name: Message


class Share(NamedTuple):
    cage: int
    inside: tuple[bool, ...]
    """For each cell of the cage, whether it lies in the band."""
    values: list[int]
    """What it can be. Empty if the cage has too many fillings to tell."""


_TOTALS = (
    LineTotal("line sum", "+", sum, Message("calcudoku_hints.sum")),
    LineTotal("line product", "*", prod, Message("calcudoku_hints.product")),
)


def line_totals(marks: PencilMarks) -> Iterator[Deduction]:
    share = cache(partial(_share, marks))
    for width, axis in product(range(1, marks.size + 1), (0, 1)):
        for first in range(marks.size - width + 1):
            marks.budget.check()
            for total in _TOTALS[: 1 + marks.puzzle.first_digit]:  # A 0 makes every product 0.
                yield from _read(axis, range(first, first + width), total, marks, share)


def _share(marks: PencilMarks, number: int, inside: tuple[bool, ...], total: LineTotal) -> Share:
    cage = marks.puzzle.cages[number]
    if all(inside) and cage.operator == total.operator:
        return Share(number, inside, [cage.target])
    fillings = marks.fillings(number).listed or []
    return Share(
        number, inside, sorted({total.of(compress(filling, inside)) for filling in fillings})
    )


def _read(
    axis: int,
    lines: range,
    total: LineTotal,
    marks: PencilMarks,
    share_of: Callable[[int, tuple[bool, ...], LineTotal], Share] | None = None,
) -> Iterator[Deduction]:
    band = [marks.lines[axis * marks.size + x] for x in lines]
    share_of = share_of or partial(_share, marks)
    shares = [share_of(number, inside, total) for number, inside in marks.band_parts(axis, lines)]
    unsettled = [share for share in shares if len(share.values) != 1]
    if len(unsettled) > UNSETTLED or not 0 < prod(len(s.values) for s in unsettled) <= TRIED:
        return
    whole = total.of([*marks.puzzle.domain] * len(band))
    settled = total.of(share.values[0] for share in shares if len(share.values) == 1)
    choices = product(*(share.values for share in unsettled))
    fitting = [choice for choice in choices if total.of((settled, *choice)) == whole]
    read = [cell for share in shares for cell in marks.puzzle.cages[share.cage].cells]
    again = partial(_read, axis, lines, total)
    named = band if len(band) < 3 else Message("hints.range", first=band[0], last=band[-1])
    nudge = look_at(Message("calcudoku_hints.total_of", name=total.name, band=named))
    opening = Message("calcudoku_hints.total_is", name=total.name, band=named, whole=whole)
    basis = Deduction(total.technique, 3, None, cells=read, nudge=nudge, again=again)
    if not fitting:
        told = [opening, *_told(marks, total, shares), Message("calcudoku_hints.total_fails")]
        yield basis._replace(reason=sentences(told), impossible=True)
    for share, possible in zip(unsettled, map(set, zip(*fitting, strict=True)), strict=False):
        fillings = marks.fillings(share.cage)
        left = [
            filling
            for filling in fillings.listed or []
            if total.of(compress(filling, share.inside)) in possible
        ]
        digits = [sum({1 << digit for digit in column}) for column in zip(*left, strict=True)]
        if digits != fillings.digits:
            others = _told(marks, total, [other for other in shares if other != share])
            extent = "cage" if all(share.inside) else "cells"
            left_over = Message(
                f"calcudoku_hints.left_for_{extent}",
                values=either(sorted(possible)),
                cells=list(compress(fillings.cage.cells, share.inside)),
                cage=marks.cage_name(share.cage),
            )
            kept = dict(zip(fillings.cage.cells, digits, strict=True))
            reason = sentences([opening, *others, left_over])
            yield marks.narrowing(basis._replace(reason=reason), kept)


def _told(marks: PencilMarks, total: LineTotal, shares: list[Share]) -> Iterator[Message]:
    """The shares that are known are told as one."""
    if len(known := [share for share in shares if len(share.values) == 1]) > 1:
        firsts = [marks.puzzle.cages[share.cage].cells[0] for share in known]
        value = total.of(share.values[0] for share in known)
        yield Message("calcudoku_hints.known_shares", cells=firsts, value=value)
        shares = [share for share in shares if share not in known]
    for share in shares:
        cage = marks.cage_name(share.cage)
        yield Message("calcudoku_hints.share", cage=cage, values=either(share.values))
