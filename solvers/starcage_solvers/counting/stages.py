"""Stages: the moves that fill the next cells, and what they do to a state.

A state is one number, in which every constraint that remembers something has a field of a few bits.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from starcage_models.core.transitions import Domain, Effect, Tick
from starcage_solvers.counting.lookahead import Table, tables
from starcage_solvers.counting.moves import Checks, Moves, MoveSet, split_lines

MOST_MOVES = 1024
"""A line that can be filled in more ways takes several stages."""
BOARD_MOVES = 2**18
"""Large boards have many stages, so each gets fewer moves: this many, divided by the cells."""
WORD = 64


class Field(NamedTuple):
    source: int
    """Its lowest bit before the stage. It has as many bits as its effects need."""
    target: int
    effects: list[Effect]
    moves: list[MoveSet]
    """For each effect, those that have it."""
    allowed: list[MoveSet]
    """For each state, the moves that may lead to a solution."""


class Stage(NamedTuple):
    moves: int
    words: int
    """The length of a state, in words of 64 bits."""
    fields: list[Field]
    cells: Sequence[int] = ()
    domains: Sequence[Domain] = ()
    fillings: Sequence[str] = ()
    fleeting: int = 0
    """The bits of a result that the next stage reads for the last time."""

    def values(self, move: int) -> list[int]:
        """Those that the move gives the cells."""
        return [x[ord(place)] for x, place in zip(self.domains, self.fillings[move], strict=True)]


def make_stages(
    lines: list[list[int]], checks: Checks, domains: Sequence[Domain], tick: Tick, most_moves: int
) -> list[Stage]:
    most = min(most_moves, BOARD_MOVES // len(domains))
    parts = list(split_lines(lines, checks, domains, tick, most))
    by_stage = list(tables(parts, tick))
    layout = _Layout(by_stage)
    for moves, by_constraint in zip(parts, by_stage, strict=True):
        tick()
        layout.add_stage(moves, [domains[cell] for cell in moves.cells], by_constraint)
    return layout.stages


class _Layout:
    """Gives a constraint its bits when it first needs them, and takes them back when it is done."""

    def __init__(self, by_stage: list[dict[int, Table]]) -> None:
        self.stages: list[Stage] = []
        self._needs: dict[int, list[int]] = defaultdict(list)
        """By the stages that a constraint has to go: the most bits that it needs from then on."""
        for by_constraint in reversed(by_stage):
            for constraint, table in by_constraint.items():
                needs = self._needs[constraint]
                needs.append(max([(table.states_after - 1).bit_length(), *needs[-1:]]))
        self._held: dict[int, tuple[int, int]] = {}
        self._taken = 0
        self._words = 1

    def add_stage(self, moves: Moves, domains: list[Domain], tables: dict[int, Table]) -> None:
        # Fields that live equally long lie together, and so share their look-ups.
        needs = {c: self._needs[c].pop() for c in sorted(tables, key=lambda c: len(self._needs[c]))}
        sources = {c: self._held[c][0] for c in needs if c in self._held}
        freed = sum(self._held.pop(c)[1] for c in sources if not needs[c])
        self._taken &= ~freed
        if self.stages:
            self.stages[-1] = self.stages[-1]._replace(fleeting=freed)
        fields, usable = [], (1 << len(moves.fillings)) - 1
        for constraint, bits in needs.items():
            if bits and constraint not in self._held:
                self._held[constraint] = self._take(bits)
            effects, having, allowed, _ = tables[constraint]
            if bits or constraint in sources:
                target = self._held[constraint][0] if bits else sources[constraint]
                source = sources.get(constraint, target)
                fields.append(Field(source, target, effects, having, allowed))
            else:
                usable &= allowed[0]
        fields.append(Field(0, 0, [(0,)], [usable], [usable]))  # For those that remember nothing.
        fields.sort(key=lambda field: field.source)
        self.stages.append(
            Stage(len(moves.fillings), self._words, fields, moves.cells, domains, moves.fillings)
        )

    def _take(self, bits: int) -> tuple[int, int]:
        """The lowest free bits that lie in one word: their offset and their mask."""
        ones = (1 << bits) - 1
        offset = next(i for i in count() if i % WORD + bits <= WORD and not self._taken >> i & ones)
        self._taken |= ones << offset
        self._words = max(self._words, offset // WORD + 1)
        return offset, ones << offset
