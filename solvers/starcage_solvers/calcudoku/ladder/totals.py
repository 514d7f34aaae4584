"""Rung 3 for Calcudoku: all houses that hold every digit have the same sum, and the same product.

A *band* is one or more of those lines or boxes. Each cage has a *share* in the band's total.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import compress, product
from math import prod
from typing import NamedTuple

from starcage_common.messages import Message, either
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_solvers.calcudoku.ladder.houses import Band
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, look_at, sentences

UNSETTLED = 3
"""A band is read when at most this many of its cages have a choice of shares."""
TRIED = 500
"""The most choices of those shares together."""


class Total(NamedTuple):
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
    Total("sum", "+", sum, Message("calcudoku_hints.sum")),
    Total("product", "*", prod, Message("calcudoku_hints.product")),
)


def band_totals(marks: PencilMarks) -> Iterator[Deduction]:
    share = cache(partial(_share, marks))
    totals = _TOTALS if _has_products(marks.puzzle) else _TOTALS[:1]
    for band in marks.houses.bands:
        marks.budget.check()
        for total in totals:
            yield from _read(band, total, marks, share)


def _has_products(puzzle: Calcudoku) -> bool:
    """A 0 makes every product 0, and nobody multiplies in a Killer Sudoku."""
    is_killer = puzzle.boxes and all(x.operator == "+" for x in puzzle.cages if x.cells[1:])
    return 0 not in puzzle.domain and not is_killer


def _share(marks: PencilMarks, number: int, inside: tuple[bool, ...], total: Total) -> Share:
    cage = marks.puzzle.cages[number]
    if all(inside) and cage.operator == total.operator:
        return Share(number, inside, [cage.target])
    fillings = marks.fillings(number).listed or []
    return Share(
        number, inside, sorted({total.of(compress(filling, inside)) for filling in fillings})
    )


def _read(
    band: Band,
    total: Total,
    marks: PencilMarks,
    share_of: Callable[[int, tuple[bool, ...], Total], Share] | None = None,
) -> Iterator[Deduction]:
    share_of = share_of or partial(_share, marks)
    shares = [share_of(number, inside, total) for number, inside in band.parts]
    unsettled = [share for share in shares if len(share.values) != 1]
    if len(unsettled) > UNSETTLED or not 0 < prod(len(s.values) for s in unsettled) <= TRIED:
        return
    whole = total.of([*marks.puzzle.domain] * len(band.houses))
    settled = total.of(share.values[0] for share in shares if len(share.values) == 1)
    choices = product(*(share.values for share in unsettled))
    fitting = [choice for choice in choices if total.of((settled, *choice)) == whole]
    read = [cell for share in shares for cell in marks.puzzle.cages[share.cage].cells]
    again = partial(_read, band, total)
    technique = f"{'box' if band.houses[0] in marks.houses.boxes else 'line'} {total.technique}"
    symbol = marks.puzzle.symbol(whole)
    nudge = look_at(Message("calcudoku_hints.total_of", name=total.name, band=band.name))
    opening = Message("calcudoku_hints.total_is", name=total.name, band=band.name, whole=symbol)
    basis = Deduction(technique, 3, None, cells=read, nudge=nudge, again=again)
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
        digits = tuple(marks.mask({*column}) for column in zip(*left, strict=True))
        if digits != marks.reading(share.cage).kept:
            others = _told(marks, total, [other for other in shares if other != share])
            extent = "cage" if all(share.inside) else "cells"
            left_over = Message(
                f"calcudoku_hints.left_for_{extent}",
                values=either(marks.symbols(sorted(possible))),
                cells=list(compress(fillings.cage.cells, share.inside)),
                cage=marks.cage_name(share.cage),
            )
            kept = dict(zip(fillings.cage.cells, digits, strict=True))
            reason = sentences([opening, *others, left_over])
            yield marks.narrowing(basis._replace(reason=reason), kept)


def _told(marks: PencilMarks, total: Total, shares: list[Share]) -> Iterator[Message]:
    """The shares that are known are told as one."""
    if len(known := [share for share in shares if len(share.values) == 1]) > 1:
        firsts = [marks.puzzle.cages[share.cage].cells[0] for share in known]
        value = marks.puzzle.symbol(total.of(share.values[0] for share in known))
        yield Message("calcudoku_hints.known_shares", cells=firsts, value=value)
        shares = [share for share in shares if share not in known]
    for share in shares:
        cage = marks.cage_name(share.cage)
        yield Message(
            "calcudoku_hints.share", cage=cage, values=either(marks.symbols(share.values))
        )
