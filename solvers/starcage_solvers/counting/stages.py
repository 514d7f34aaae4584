"""Stages: the moves that fill the next cells, and what they do to a state.

A state is one number, in which every constraint that remembers something has a field of a few bits.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count, islice
from typing import NamedTuple

from starcage_models.core.transitions import DEAD, Domain, Effect, Tick, state_count

MOST_MOVES = 1024
"""A line that can be filled in more ways takes several stages."""
BOARD_MOVES = 2**18
"""Large boards have many stages, so each gets fewer moves: this many, divided by the cells."""
WORD = 64

Checks = list[dict[int, dict[int, Effect]]]
"""For each constraint, its cells in the order of filling, each with the effects of its values."""

Moves = dict[tuple[int, ...], dict[int, Effect]]
"""By the values of a stage's cells, the effect on each constraint that has one of them."""


class Field(NamedTuple):
    source: int
    """Its lowest bit before the stage. It has as many bits as its effects need."""
    target: int
    effects: list[Effect]
    choices: Sequence[int]
    """For each move, which of the effects it has."""


class Stage(NamedTuple):
    moves: int
    words: int
    """The length of a state, in words of 64 bits."""
    fields: list[Field]
    cells: Sequence[int] = ()
    fillings: Sequence[tuple[int, ...]] = ()
    """For each move, the values of the cells."""
    fleeting: int = 0
    """The bits of a result that the next stage reads for the last time."""


def make_stages(
    lines: list[list[int]], checks: Checks, domains: Sequence[Domain], tick: Tick, most_moves: int
) -> list[Stage]:
    constraints_at = defaultdict(list)
    for constraint, check in enumerate(checks):
        for cell, effects in check.items():
            constraints_at[cell].append((constraint, effects))
    layout = _Layout(checks)
    most = min(most_moves, BOARD_MOVES // len(domains))
    for line in lines:
        cells: list[int] = []
        moves: Moves = {(): {}}
        for cell in line:
            tick()
            longer = dict(islice(_extended(moves, domains[cell], constraints_at[cell]), most + 1))
            if len(longer) > most:
                layout.add_stage(cells, moves)
                cells, longer = [], dict(_extended({(): {}}, domains[cell], constraints_at[cell]))
            cells.append(cell)
            moves = longer
            for constraint, _ in constraints_at[cell]:
                layout.needs[constraint].pop()
        layout.add_stage(cells, moves)
    return layout.stages


def _extended(
    moves: Moves, domain: Domain, constraints: list[tuple[int, dict[int, Effect]]]
) -> Iterator[tuple[tuple[int, ...], dict[int, Effect]]]:
    """The moves with one more cell, but for those that a constraint forbids in all its states."""

    @cache
    def chained(index: int, first: Effect | None) -> dict[int, Effect]:
        effects = constraints[index][1]
        return _chained(first, effects) if first else effects

    known: dict[tuple[Effect | None, ...], dict[int, dict[int, Effect]]] = {}
    numbers = [constraint for constraint, _ in constraints]
    for filling, move in moves.items():
        if (before := tuple(map(move.get, numbers))) not in known:
            outcomes = {c: chained(i, before[i]) for i, c in enumerate(numbers)}
            known[before] = {
                value: {constraint: effects[value] for constraint, effects in outcomes.items()}
                for value in domain
                if all(value in effects for effects in outcomes.values())
            }
        for value, changes in known[before].items():
            yield (*filling, value), move | changes


def _chained(first: Effect, effects: dict[int, Effect]) -> dict[int, Effect]:
    chains = {
        value: tuple(DEAD if state == DEAD else then[state] for state in first)
        for value, then in effects.items()
    }
    return {value: chain for value, chain in chains.items() if max(chain) != DEAD}


class _Layout:
    """Gives a constraint its bits when it first needs them, and takes them back when it is done."""

    def __init__(self, checks: Checks) -> None:
        self.needs = [_bits_needed(check) for check in checks]
        self.stages: list[Stage] = []
        self._held: dict[int, tuple[int, int]] = {}
        self._taken = 0
        self._words = 1

    def add_stage(self, cells: list[int], by_filling: Moves) -> None:
        moves = list(by_filling.values())
        # Fields that live equally long lie together, and so share their look-ups.
        constraints = sorted(moves[0] if moves else (), key=lambda c: len(self.needs[c]))
        sources = {
            constraint: self._held[constraint][0]
            for constraint in constraints
            if constraint in self._held
        }
        freed = sum(self._held.pop(c)[1] for c in sources if not self.needs[c][-1])
        self._taken &= ~freed
        if self.stages:
            self.stages[-1] = self.stages[-1]._replace(fleeting=freed)
        fields = []
        for constraint in constraints:
            if self.needs[constraint][-1] and constraint not in self._held:
                self._held[constraint] = self._take(self.needs[constraint][-1])
            if constraint in sources or constraint in self._held:
                target = (
                    self._held[constraint][0] if constraint in self._held else sources[constraint]
                )
                numbers: dict[Effect, int] = {}
                choices = array(
                    "H", [numbers.setdefault(m[constraint], len(numbers)) for m in moves]
                )
                fields.append(
                    Field(sources.get(constraint, target), target, list(numbers), choices)
                )
        fields.sort(key=lambda field: field.source)
        self.stages.append(Stage(len(moves), self._words, fields, cells, list(by_filling)))

    def _take(self, bits: int) -> tuple[int, int]:
        """The lowest free bits that lie in one word: their offset and their mask."""
        ones = (1 << bits) - 1
        offset = next(i for i in count() if i % WORD + bits <= WORD and not self._taken >> i & ones)
        self._taken |= ones << offset
        self._words = max(self._words, offset // WORD + 1)
        return offset, ones << offset


def _bits_needed(check: dict[int, dict[int, Effect]]) -> list[int]:
    """By the cells that a constraint has to go: the most bits that it needs from then on."""
    needs = [0]
    for effects in reversed(check.values()):
        needs.append(max(needs[-1], (state_count(effects) - 1).bit_length()))
    return needs
