"""Rung 3: some regions against lines that lack as many stars, adjacent or not.

Each missing star matches a region with a line. Given any one such matching, the regions that fill a
set of lines are found by following it, so the sets need not be tried one by one. A second set of
regions is also matched with the first, and without regions the rows are matched with the columns.
"""

from collections.abc import Iterator
from itertools import combinations, permutations, product

from starcage_common.messages import Message
from starcage_solvers.stardoku.ladder import phrases
from starcage_solvers.stardoku.ladder.bits import union
from starcage_solvers.stardoku.ladder.finding import Finding
from starcage_solvers.stardoku.ladder.sheet import Area, Sheet


def confinements(sheet: Sheet) -> Iterator[Finding]:
    """The fewest areas first."""
    regions, lines = sheet.region_sets, (sheet.rows, sheet.columns)
    pairs = [*product(regions, lines), *combinations(regions, 2)] or [lines]
    found = [
        sized
        for pair in pairs
        for inner, outer in permutations(pair)
        for sized in _Matching(sheet, inner, outer).findings()
    ]
    found.sort(key=lambda sized: (not sized[1].impossible, sized[0]))
    return (finding for _, finding in found)


class _Matching:
    """Gives each star that an inner area lacks to an outer area that it has an open cell in."""

    def __init__(self, sheet: Sheet, inner: list[Area], outer: list[Area]) -> None:
        self.sheet = sheet
        self.inner = [area for area in inner if sheet.need(area)]
        self.outer = [area for area in outer if sheet.need(area)]
        self.meets = [
            [o for o, other in enumerate(self.outer) if area.cells & sheet.open & other.cells]
            for area in self.inner
        ]
        self.spare = [sheet.need(area) for area in self.outer]
        self.matched: list[list[int]] = [[] for _ in self.outer]
        """For each outer area, the inner area of each star that it has been given."""

    def findings(self) -> Iterator[tuple[int, Finding]]:
        for i, area in enumerate(self.inner):
            self.sheet.budget.check()
            for _ in range(self.sheet.need(area)):
                if not self._augment(i):
                    yield from self._confined(i)
                    return
        for i in range(len(self.inner)):
            self.sheet.budget.check()
            yield from self._confined(i)

    def _augment(self, start: int) -> bool:
        """Match one more star of `start` by an augmenting path: other stars move on if need be."""
        reached, tried = [start], set[int]()
        moves: dict[int, list[tuple[int, int, int]]] = {start: []}
        for i in reached:
            for o in self.meets[i]:
                if self.spare[o]:
                    self.spare[o] -= 1
                    self.matched[o].append(i)
                    for place, slot, mover in moves[i]:
                        self.matched[place][slot] = mover
                    return True
                for slot, other in enumerate(() if o in tried else self.matched[o]):
                    if other not in moves:
                        moves[other] = [*moves[i], (o, slot, i)]
                        reached.append(other)
                tried.add(o)
        return False

    def _confined(self, start: int) -> Iterator[tuple[int, Finding]]:
        """The outer areas that `start` meets, the inner ones matched to those, and so on."""
        sheet, reached, met = self.sheet, [start], set[int]()
        for i in reached:
            for o in self.meets[i]:
                if o not in met:
                    met.add(o)
                    reached += set(self.matched[o]).difference(reached)
        inner = [self.inner[i] for i in sorted(reached)]
        outer = [self.outer[o] for o in sorted(met)]
        inside, around = union(area.cells for area in inner), union(area.cells for area in outer)
        need, most = sum(map(sheet.need, inner)), sum(map(sheet.need, outer))
        rest = around & ~inside & sheet.open
        if need > most or (need == most and rest):
            about = {
                "inner": phrases.several([area.unit for area in inner]),
                "outer": phrases.several([area.unit for area in outer]),
                "stars": sheet.to_come(need, inside),
            }
            if need > most:
                reason = Message("stardoku_hints.confined_too_many", most=most, **about)
                yield len(inner), Finding("contradiction", 3, reason, inside | around)
            else:
                reason = Message("stardoku_hints.confined", **about)
                summary = Message("stardoku_hints.only_in", **about)
                found = Finding("confinement", 3, reason, inside | around, remove=rest)
                yield len(inner), found._replace(summary=summary)
