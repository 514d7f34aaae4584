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
from starcage_solvers.hints.steps import Deduction, look_at
from starcage_solvers.hints.wording import Phrase, Wording, either, sentences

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
_WHOLE_OF = Wording("the {name} of {band}", "{name} van {band}")
_WHOLE = Wording("The {name} of {band} is {whole}.", "{name} van {band} is {whole}.")
_SETTLED = Wording(
    "There, the cages at {cells} give {value}.", "De kooien op {cells} geven daar {value}."
)
_SHARE = Wording("There, {cage} gives {values}.", "{cage} geeft daar {values}.")
_MUST = Wording("That leaves {values} for {cage}.", "Blijft over voor {cage}: {values}.")
_MUST_IN_PART = Wording(
    "That leaves {values} for {cells}, in {cage}.", "Blijft over voor {cells}, in {cage}: {values}."
)
_FAILS = Wording("That does not work out.", "Dat komt niet uit.")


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
    band, share_of = (
        [marks.lines[axis * marks.size + x] for x in lines],
        share_of or partial(_share, marks),
    )
    shares = [share_of(number, inside, total) for number, inside in marks.band_parts(axis, lines)]
    unsettled = [share for share in shares if len(share.values) != 1]
    if len(unsettled) > UNSETTLED or not 0 < prod(len(s.values) for s in unsettled) <= TRIED:
        return
    whole = _whole(marks, band, total)
    settled = total.of(share.values[0] for share in shares if len(share.values) == 1)
    choices = product(*(share.values for share in unsettled))
    fitting = [choice for choice in choices if total.of((settled, *choice)) == whole]
    read = [cell for share in shares for cell in marks.puzzle.cages[share.cage].cells]
    again, nudge = (
        partial(_read, axis, lines, total),
        look_at(_WHOLE_OF(name=total.name, band=_named(band))),
    )
    basis = Deduction(total.technique, 3, None, cells=read, nudge=nudge, again=again)
    if not fitting:
        reason = sentences([*_facts(marks, band, total, shares), _FAILS()])
        yield basis._replace(reason=reason, impossible=True)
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
            left_over = (_MUST if all(share.inside) else _MUST_IN_PART)(
                values=either(sorted(possible)),
                cells=list(compress(fillings.cage.cells, share.inside)),
                cage=marks.cage_name(share.cage),
            )
            kept = dict(zip(fillings.cage.cells, digits, strict=True))
            yield marks.narrowing(basis._replace(reason=sentences([*facts, left_over])), kept)


def _whole(marks: PencilMarks, band: Sequence[Unit], total: LineTotal) -> int:
    return total.of([*marks.puzzle.domain] * len(band))


def _named(band: Sequence[Unit]) -> object:
    return list(band) if len(band) < 3 else _BAND(first=band[0], last=band[-1])


def _facts(
    marks: PencilMarks, band: Sequence[Unit], total: LineTotal, shares: list[Share]
) -> list[Phrase]:
    """The band's total, and these shares in it."""
    told = [_WHOLE(band=_named(band), name=total.name, whole=_whole(marks, band, total))]
    if len(settled := [share for share in shares if len(share.values) == 1]) > 1:
        firsts = [marks.puzzle.cages[share.cage].cells[0] for share in settled]
        told.append(_SETTLED(cells=firsts, value=total.of(share.values[0] for share in settled)))
        shares = [share for share in shares if share not in settled]
    return told + [_SHARE(values=either(x.values), cage=marks.cage_name(x.cage)) for x in shares]
