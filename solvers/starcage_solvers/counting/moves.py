"""Moves: the ways to fill some cells, and their effect on each constraint."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import compress
from typing import NamedTuple, TypeVar

from starcage_models.core.transitions import DEAD, Domain, Effect, Impossible, Tick

T = TypeVar("T")

Checks = list[dict[int, dict[int, Effect]]]
"""For each constraint, its cells in the order of filling, each with the effects of its values."""

MoveSet = int
"""It has a bit for each move."""

Effects = dict[Effect, MoveSet]
"""The moves, by their effect on one constraint."""

_DIGITS, _FLAGS = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")


def move_set(flags: Iterable[bool]) -> MoveSet:
    return int(bytes(flags).translate(_DIGITS)[::-1], 2)


def chosen(by_move: Iterable[T], moves: MoveSet) -> Iterator[T]:
    return compress(by_move, f"{moves:b}".encode().translate(_FLAGS)[::-1])


class Moves(NamedTuple):
    cells: list[int]
    fillings: list[str]
    """For each move, a character for each cell: its value's place in the cell's domain."""
    effects: dict[int, Effects]
    """For each constraint that has one of the cells."""


def split_lines(
    lines: list[list[int]], checks: Checks, domains: Sequence[Domain], tick: Tick, most: int
) -> Iterator[Moves]:
    """The moves of each line. A line that has more than `most` is taken in parts."""
    readers: list[dict[int, list[Effect | None]]] = [{} for _ in domains]
    for constraint, check in enumerate(checks):
        for cell, effects in check.items():
            readers[cell][constraint] = [*map(effects.get, domains[cell])]
    empty = _Part([], [""], {}, cache(_chained))
    for line in lines:
        part = empty
        for cell in line:
            tick()
            longer = part.extended(cell, len(domains[cell]), readers[cell])
            if len(longer.fillings) > most:
                yield part.moves()
                longer = empty.extended(cell, len(domains[cell]), readers[cell])
            part = longer
        yield part.moves()


_Reading = tuple[int, list[Effect | None]]
"""A cell's turn in its part, and the effect of each of its values on one constraint."""


class _Part:
    """The first cells of a line, or the first after a split."""

    def __init__(
        self,
        cells: list[int],
        fillings: list[str],
        readings: dict[int, list[_Reading]],
        chained: Callable[[Effect, Effect | None], Effect],
    ) -> None:
        if not fillings:
            raise Impossible
        self.cells, self.fillings, self._readings = cells, fillings, readings
        self._chained, self._every_move = chained, (1 << len(fillings)) - 1
        self._text = "".join(reversed(fillings))
        self._having: dict[int, list[MoveSet]] = {}

    def extended(self, cell: int, values: int, readers: dict[int, list[Effect | None]]) -> "_Part":
        """With one more cell, but for the moves that a constraint forbids in all its states."""
        alive, readings = [self._every_move] * values, self._readings.copy()
        for constraint, thens in readers.items():
            may_forbid = any(not then or DEAD in then for then in thens)
            for first, moves in self._effects(constraint).items() if may_forbid else ():
                for value, then in enumerate(thens):
                    if not self._chained(first, then):
                        alive[value] &= ~moves
            readings[constraint] = [*readings.get(constraint, ()), (len(self.cells), thens)]
        fillings = [
            filling + value
            for value, moves in zip(map(chr, range(values)), alive, strict=True)
            for filling in chosen(self.fillings, moves)
        ]
        return _Part([*self.cells, cell], fillings, readings, self._chained)

    def moves(self) -> Moves:
        return Moves(self.cells, self.fillings, {c: self._effects(c) for c in self._readings})

    def _effects(self, constraint: int) -> Effects:
        effects: Effects = {(): self._every_move}
        for turn, thens in self._readings.get(constraint, ()):
            firsts, effects = effects.items(), defaultdict(int)
            for then, having in zip(thens, self._by_value(turn, len(thens)), strict=True):
                for first, moves in firsts:
                    if both := moves & having:
                        effects[self._chained(first, then)] |= both
        return effects

    def _by_value(self, turn: int, values: int) -> list[MoveSet]:
        if turn not in self._having:
            column = self._text[turn :: len(self.cells)]
            self._having[turn] = [
                int(column.translate("0" * value + "1" + "0" * values), 2)
                for value in range(values)
            ]
        return self._having[turn]


def _chained(first: Effect, then: Effect | None) -> Effect:
    """One effect after the other, if any, or nothing if no state survives that."""
    if not (first and then):
        return then or ()
    chain = tuple([DEAD if state == DEAD else then[state] for state in first])
    return chain if max(chain) != DEAD else ()
