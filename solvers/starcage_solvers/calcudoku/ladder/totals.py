"""Rung 3 for Calcudoku: every line has the same sum, and the same product.

A *band* is one or more adjacent lines. Each cage has a *share* in the band's total.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import compress, product
from math import prod
from typing import NamedTuple

from starcage_models.core.puzzle import Unit
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction
from starcage_solvers.hints.wording import Phrase, Series, Wording, either

UNSETTLED = 3
"""A band is read when at most this many of its cages have a choice of shares."""
TRIED = 500
"""The most choices of those shares together."""


class LineTotal(NamedTuple):
    technique: str
    operator: str
    of: Callable[[Iterable[int]], int]
    name: Wording


class Share(NamedTuple):
    cage: int
    inside: tuple[bool, ...]
    """For each cell of the cage, whether it lies in the band."""
    values: list[int]
    """What it can be. Empty if the cage has too many fillings to tell."""


_TOTALS = (
    LineTotal("line sum", "+", sum, Wording("sum", "de som")),
    LineTotal("line product", "*", prod, Wording("product", "het product")),
)
_BAND = Wording("{first} to {last}", "{first} tot en met {last}")
_WHOLE = Wording("The {name} of {band} is {whole}.", "{name} van {band} is {whole}.")
_SHARES = Wording("{whole} Shares in it: {shares}.", "{whole} Aandelen daarin: {shares}.")
_SETTLED = Wording("{value} for cages {labels} together", "{value} voor de kooien {labels} samen")
_SHARE = Wording("{values} for {cage}", "{values} voor {cage}")
_MUST = Wording(
    "{facts} So the share of {cage} is {values}.", "{facts} Dus het aandeel van {cage} is {values}."
)
_FAILS = Wording("{facts} That does not work out.", "{facts} Dat komt niet uit.")


def line_totals(marks: PencilMarks) -> Iterator[Deduction]:
    size, share = marks.size, cache(partial(_share, marks))
    for width, axis in product(range(1, size + 1), (0, 1)):
        for first in range(size - width + 1):
            marks.budget.check()
            band = marks.lines[axis * size + first :][:width]
            parts = [
                (number, tuple(first <= cell[axis] < first + width for cell in cage.cells))
                for number, cage in enumerate(marks.puzzle.cages)
            ]
            for total in _TOTALS[: 1 + marks.puzzle.first_digit]:  # A 0 makes every product 0.
                shares = [share(number, inside, total) for number, inside in parts if any(inside)]
                yield from _read(marks, band, total, shares)


def _share(marks: PencilMarks, number: int, inside: tuple[bool, ...], total: LineTotal) -> Share:
    cage = marks.puzzle.cages[number]
    if all(inside) and cage.operator == total.operator:
        return Share(number, inside, [cage.target])
    fillings = marks.fillings(number).listed or []
    return Share(
        number, inside, sorted({total.of(compress(filling, inside)) for filling in fillings})
    )


def _read(
    marks: PencilMarks, band: Sequence[Unit], total: LineTotal, shares: list[Share]
) -> Iterator[Deduction]:
    unsettled = [share for share in shares if len(share.values) != 1]
    if len(unsettled) > UNSETTLED or not 0 < prod(len(s.values) for s in unsettled) <= TRIED:
        return
    whole = _whole(marks, band, total)
    settled = total.of(share.values[0] for share in shares if len(share.values) == 1)
    choices = product(*(share.values for share in unsettled))
    fitting = [choice for choice in choices if total.of((settled, *choice)) == whole]
    read = [cell for share in shares for cell in marks.puzzle.cages[share.cage].cells]
    if not fitting:
        reason = _FAILS(facts=_facts(marks, band, total, shares))
        yield Deduction(total.technique, 3, reason, cells=read, impossible=True)
    for share, possible in zip(unsettled, map(set, zip(*fitting, strict=True)), strict=False):
        fillings = marks.fillings(share.cage)
        left = [
            filling
            for filling in fillings.listed or []
            if total.of(compress(filling, share.inside)) in possible
        ]
        digits = [sum({1 << digit for digit in column}) for column in zip(*left, strict=True)]
        if digits != fillings.digits:
            facts = _facts(marks, band, total, [other for other in shares if other != share])
            name = marks.cage_name(share.cage)
            reason = _MUST(facts=facts, values=either(sorted(possible)), cage=name)
            kept = dict(zip(fillings.cage.cells, digits, strict=True))
            yield marks.narrowing(total.technique, 3, reason, kept, read)


def _whole(marks: PencilMarks, band: Sequence[Unit], total: LineTotal) -> int:
    return total.of([*marks.puzzle.domain] * len(band))


def _facts(
    marks: PencilMarks, band: Sequence[Unit], total: LineTotal, shares: list[Share]
) -> Phrase:
    """The band's total, and these shares in it."""
    told: list[object] = []
    if len(settled := [share for share in shares if len(share.values) == 1]) > 1:
        labels = [marks.puzzle.labels[share.cage] for share in settled]
        told.append(_SETTLED(value=total.of(share.values[0] for share in settled), labels=labels))
        shares = [share for share in shares if share not in settled]
    told += (_SHARE(values=either(s.values), cage=marks.cage_name(s.cage)) for s in shares)
    lines = list(band) if len(band) < 3 else _BAND(first=band[0], last=band[-1])
    whole = _WHOLE(band=lines, name=total.name, whole=_whole(marks, band, total))
    return _SHARES(whole=whole, shares=Series(told, "; ", Wording("; ", "; "))) if told else whole
