"""Steps: the moves that fill the next cells, and what they do to a state.

A state is one number, in which every rule that remembers something has a field of a few bits.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from starcage.solvers.merging.rules import DEAD, Domain, Effect, Tick, state_count

MOST_MOVES = 1024
"""A line that can be filled in more ways takes several steps."""
BOARD_MOVES = 2**18
"""Large boards have many steps, so each gets fewer moves: this many, divided by the cells."""
WORD = 64

Checks = list[dict[int, dict[int, Effect]]]
"""For each rule, its cells in the order of filling, each with the effects of its values."""

Move = dict[int, Effect]
"""The effect on each rule that has a cell in the step."""


class Field(NamedTuple):
    source: int
    """Its lowest bit before the step. It has as many bits as its effects need."""
    target: int
    effects: list[Effect]
    choices: Sequence[int]
    """For each move, which of the effects it has."""


class Step(NamedTuple):
    moves: int
    words: int
    """The length of a state, in words of 64 bits."""
    fields: list[Field]


def make_steps(
    lines: list[list[int]], checks: Checks, domains: Sequence[Domain], tick: Tick
) -> Iterator[Step]:
    rules_at = defaultdict(list)
    for rule, check in enumerate(checks):
        for cell, effects in check.items():
            rules_at[cell].append((rule, effects))
    layout = _Layout(checks)
    most = min(MOST_MOVES, BOARD_MOVES // len(domains))
    for line in lines:
        moves: list[Move] = [{}]
        for cell in line:
            tick()
            longer = list(islice(_extended(moves, domains[cell], rules_at[cell]), most + 1))
            if len(longer) > most:
                yield layout.step(moves)
                longer = list(_extended([{}], domains[cell], rules_at[cell]))
            moves = longer
            for rule, _ in rules_at[cell]:
                layout.needs[rule].pop()
        yield layout.step(moves)


def _extended(
    moves: list[Move], domain: Domain, rules: list[tuple[int, dict[int, Effect]]]
) -> Iterator[Move]:
    """The moves with one more cell, but for those that some rule forbids in all its states."""
    known: dict[tuple[int, Effect | None], dict[int, Effect]] = {}
    for move in moves:
        outcomes = []
        for rule, effects in rules:
            key = rule, move.get(rule)
            if key not in known:
                known[key] = _chained(move[rule], effects) if rule in move else effects
            outcomes.append((rule, known[key]))
        for value in domain:
            if all(value in effects for _, effects in outcomes):
                yield move | {rule: effects[value] for rule, effects in outcomes}


def _chained(first: Effect, effects: dict[int, Effect]) -> dict[int, Effect]:
    chains = {
        value: tuple(DEAD if state == DEAD else then[state] for state in first)
        for value, then in effects.items()
    }
    return {value: chain for value, chain in chains.items() if max(chain) != DEAD}


class _Layout:
    """Gives a rule its bits when it first needs them, and takes them back when it is done."""

    def __init__(self, checks: Checks) -> None:
        self.needs = [_bits_needed(check) for check in checks]
        self._held: dict[int, tuple[int, int]] = {}
        self._taken = 0
        self._words = 1

    def step(self, moves: list[Move]) -> Step:
        rules = list(moves[0]) if moves else []
        sources = {rule: self._held[rule][0] for rule in rules if rule in self._held}
        for rule in sources:
            if not self.needs[rule][-1]:
                self._taken &= ~self._held.pop(rule)[1]
        fields = []
        for rule in rules:
            if self.needs[rule][-1] and rule not in self._held:
                self._held[rule] = self._take(self.needs[rule][-1])
            if rule in sources or rule in self._held:
                target = self._held[rule][0] if rule in self._held else sources[rule]
                numbers: dict[Effect, int] = {}
                choices = array("H", [numbers.setdefault(m[rule], len(numbers)) for m in moves])
                fields.append(Field(sources.get(rule, target), target, list(numbers), choices))
        return Step(len(moves), self._words, sorted(fields, key=lambda field: field.source))

    def _take(self, bits: int) -> tuple[int, int]:
        """The lowest free bits that lie in one word: their offset and their mask."""
        ones = (1 << bits) - 1
        offset = next(i for i in count() if i % WORD + bits <= WORD and not self._taken >> i & ones)
        self._taken |= ones << offset
        self._words = max(self._words, offset // WORD + 1)
        return offset, ones << offset


def _bits_needed(check: dict[int, dict[int, Effect]]) -> list[int]:
    """By the number of cells that a rule has to go: the most bits that it needs from then on."""
    needs = [0]
    for effects in reversed(check.values()):
        needs.append(max(needs[-1], (state_count(effects) - 1).bit_length()))
    return needs
