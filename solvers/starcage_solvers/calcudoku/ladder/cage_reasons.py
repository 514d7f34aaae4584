"""Why a cage rules digits out: by the sets that fill it, or else by trying those digits in it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from starcage_common.messages import Message, Series, either, speaking
from starcage_common.text import signed
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.fillings import Apart, Filling, Fillings
from starcage_models.calcudoku.operators import Operator
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder.houses import cage_name
from starcage_solvers.hints.steps import Mark, sentences

TOLD = 10
"""The most digits in a list of sets that is taken in at a glance."""
TOLD_IF_SHORTER = 30
NAMED = 3
"""The most cells whose candidates a sentence lists."""

Digits = tuple[int, ...]


class _Failure(NamedTuple):
    """Of a digit in a cell. Those that fail alike are told together."""

    how: str
    bound: int = 0
    at: int = 0
    """The cell's place in the cage, where that matters."""
    rest: tuple[Digits, ...] = ()
    """The candidates of the other cells."""


class CageReasons(NamedTuple):
    cage: Cage
    domain: Digits
    apart: Apart
    candidates: tuple[Digits, ...]
    fillings: Fillings

    def against(self, removed: Sequence[Mark]) -> Message | Series:
        name = cage_name(self.cage)
        if len(self.cage.cells) == 1:
            return Message("calcudoku_hints.one_cell_cage", cage=name)
        removed = [mark for mark in removed if mark[:2] in self.cage.cells]
        if not (sets := _sets(self.fillings, TOLD_IF_SHORTER)):
            return sentences(self._trials(removed))
        listing = Message("calcudoku_hints.combinations", cage=name, sets=either(map(_set, sets)))
        is_one_digit = len({mark[2] for mark in removed}) == 1
        if not sets[2:] or (sum(map(len, sets)) <= TOLD and not is_one_digit):
            return listing
        trials = sentences(self._trials(removed))
        return trials if _length(trials) < _length(listing) else listing

    def _trials(self, removed: Sequence[Mark]) -> Iterator[Message]:
        digits: dict[tuple[_Failure, Cell], list[int]] = {}
        for row, column, digit in sorted(removed):
            failure = self._failure(self.cage.cells.index((row, column)), digit)
            digits.setdefault((failure, (row, column)), []).append(digit)
        cells: dict[tuple[_Failure, Digits], list[Cell]] = {}
        for (failure, cell), own in digits.items():
            if failure.how in ("no_divisor", "no_partner"):  # Those fail in any cell.
                own = sorted(
                    {x for (other, _), xs in digits.items() if other == failure for x in xs}
                )
            cells.setdefault((failure, (*own,)), []).append(cell)
        name = cage_name(self.cage)
        for (failure, tried), places in cells.items():
            yield self._told(failure, tried, places, name)
            name = Message("calcudoku_hints.that_cage")

    def _failure(self, at: int, digit: int) -> _Failure:
        rest = self.candidates[:at] + self.candidates[at + 1 :]
        if not self._has_total:
            if self._partners(at, digit):
                return _Failure("needs", at=at)
            anywhere = (self._partners(other, digit) for other in range(len(self.cage.cells)))
            return _Failure("no_partner" if all(sets == [] for sets in anywhere) else "no_clue")
        if self._is_product and self.cage.target % digit:
            return _Failure("no_divisor")
        left = self._left(digit)
        if not self._is_product:
            least, most = self._bounds(at)
            if not least <= left <= most:
                return _Failure("too_much", most) if left > most else _Failure("too_little", least)
        if left in _totals(rest, self.cage.target if self._is_product else None):
            return _Failure("repeat")
        return _Failure("not_from", rest=rest) if len(rest) <= NAMED else _Failure("no_total")

    def _told(self, failure: _Failure, tried: Digits, cells: list[Cell], name: Message) -> Message:
        values: dict[str, object] = {"cage": name, "digits": either(map(signed, tried))}
        values |= {"cells": either(cells), "target": signed(self.cage.target)}
        if failure.how == "needs":
            sets = sorted({x for d in tried for x in self._partners(failure.at, d) or ()})
            values["sets"] = either(_set(x) if x[1:] else signed(x[0]) for x in sets)
        elif self._has_total and failure.how != "no_divisor":
            totals = [*map(self._left, tried)]
            values |= {"totals": either(map(signed, totals)), "bound": signed(failure.bound)}
            values |= {"least": signed(min(totals)), "most": signed(max(totals))}
            values["rest"] = [*map(_set, failure.rest)]
        return Message(f"calcudoku_hints.trial_{failure.how}", **values)

    @property
    def _is_product(self) -> bool:
        return self.cage.operator is Operator.MULTIPLY and self.domain[0] > 0

    @property
    def _has_total(self) -> bool:
        return self._is_product or self.cage.operator is Operator.ADD

    def _left(self, digit: int) -> int:
        return self.cage.target // digit if self._is_product else self.cage.target - digit

    def _bounds(self, at: int) -> tuple[int, int]:
        """On the sum of the other cells: each by itself, or in groups that must differ."""
        rest = dict(zip(self.cage.cells, self.candidates, strict=True))
        del rest[self.cage.cells[at]]
        ways = [[[cell] for cell in rest]]
        for axis in 0, 1:
            ways.append([[x for x in rest if x[axis] == n] for n in {x[axis] for x in rest}])
        ways += [[[*rest]] for group in self.apart if rest.keys() <= {*group}]
        ranked = [
            [(sorted({digit for x in group for digit in rest[x]}), len(group)) for group in way]
            for way in ways
        ]
        least = max(sum(sum(digits[:count]) for digits, count in way) for way in ranked)
        return least, min(sum(sum(digits[-count:]) for digits, count in way) for way in ranked)

    def _partners(self, at: int, digit: int) -> list[Filling] | None:
        return _partners(self.cage, self.domain, self.apart, at, digit)


@lru_cache(maxsize=2**12)
def _partners(
    cage: Cage, domain: Digits, apart: Apart, at: int, digit: int
) -> list[Filling] | None:
    """The sets that go with this digit on an empty board. None if they are too many to tell."""
    candidates = [(digit,) if n == at else domain for n in range(len(cage.cells))]
    fillings = Fillings(cage, candidates, apart=apart)
    if not fillings.count:
        return []
    sets = _sets(fillings, TOLD)
    return [x[: x.index(digit)] + x[x.index(digit) + 1 :] for x in sets] or None


@lru_cache(maxsize=2**10)
def _sets(fillings: Fillings, digits: int) -> list[Filling]:
    """Empty if they take more than so many digits to tell."""
    most = max(1, digits // len(fillings.cage.cells))
    sets = fillings.combinations(most + 1) if fillings.exact else []
    return sets if len(sets) <= most else []


@lru_cache(maxsize=2**10)
def _totals(candidates: tuple[Digits, ...], product: int | None) -> set[int]:
    """Their sums; or their products that divide this one. A digit may repeat anywhere."""
    totals = {1 if product else 0}
    for digits in candidates:
        if product:
            totals = {x * d for x in totals for d in digits if product % (x * d) == 0}
        else:
            totals = {x + d for x in totals for d in digits}
    return totals


def _set(digits: Digits) -> str:
    return "{" + ", ".join(map(signed, digits)) + "}"


def _length(told: Message | Series) -> int:
    """In English, so that every language gets the same reason."""
    with speaking("en"):
        return str(told).count(" ")
