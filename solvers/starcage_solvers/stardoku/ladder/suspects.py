"""Which star to suppose: the one whose failure takes the fewest words to tell."""

from collections.abc import Iterator

from starcage_solvers.engines.budget import Budget
from starcage_solvers.stardoku.ladder.bits import Cells
from starcage_solvers.stardoku.ladder.lookahead import DEEPEST, Depth
from starcage_solvers.stardoku.ladder.propagators import BitPosition, Propagator

FIRST_SCANS = {
    Depth(2, False, 2): 25,
    Depth(8, False, 8): 45,
    Depth(1, True, 2): 55,
    Depth(3, True, 8): 70,
    Depth(DEEPEST.rounds, True, 8): 0,
}
"""From the cheapest up, each with the number of words that is short enough to stop at."""
LATER_SCANS = {Depth(6, False): 60, Depth(2, True): 110, Depth(4, True): 160, DEEPEST: 0}
"""Thriftier: for a large board, and for an explanation, which may take a hundred suppositions."""
COMPARED = 48
"""The most failures that one scan measures."""
OFFERED = 8
"""Lengths are only estimated, so the caller may put so many into words."""
WORK = DEEPEST.rounds * 14**3
"""For a scan with bands: its rounds times the cube of the board's size."""
SLACK = 35
"""Words more than the last scan's best, for a failure that is known and needs no scan."""


class Suspects:
    """Failures are remembered, as more marks never take one away."""

    def __init__(self, propagator: Propagator, size: int, budget: Budget) -> None:
        self._propagator, self._budget = propagator, budget
        self._most_rounds = max(WORK // size**3, 1)
        self._scans = FIRST_SCANS if self._most_rounds >= DEEPEST.rounds else LATER_SCANS
        self._known: dict[Cells, tuple[int, Depth]] = {}
        self._enough = 0

    def likeliest(self, position: BitPosition) -> Iterator[tuple[Cells, Depth]]:
        self._known = {star: found for star, found in self._known.items() if star & position[0]}
        for star in self._best(3):
            self._scan(position, star, self._known[star][1])
        if self._shortest() <= self._enough:
            yield from ((star, self._known[star][1]) for star in self._best(1))
        for depth, enough in self._scans.items():
            rounds = min(depth.rounds, self._most_rounds) if depth.bands else depth.rounds
            self._scan(position, position[0], depth._replace(rounds=rounds))
            if self._shortest() <= enough or rounds < depth.rounds:
                break
        self._scans = LATER_SCANS
        self._enough = self._shortest() + SLACK if self._known else 0
        yield from ((star, self._known[star][1]) for star in self._best(OFFERED))

    def _scan(self, position: BitPosition, suspects: Cells, depth: Depth) -> None:
        self._budget.check()
        for star, words in self._propagator.lengths(position, suspects, depth, COMPARED).items():
            self._known[star] = min(self._known.get(star, (words, depth)), (words, depth))

    def _best(self, number: int) -> list[Cells]:
        return sorted(self._known, key=self._known.__getitem__)[:number]

    def _shortest(self) -> int:
        return min((words for words, _ in self._known.values()), default=10**6)
