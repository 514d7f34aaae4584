"""A search's steps, failures and end, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress, pairwise, product
from math import dist

from starcage._drawing.variants import capitalised
from starcage._tracing.recording import Ending
from starcage._wording import counts_said, verdict_said
from starcage_common.messages import Series, either, say
from starcage_common.text import signed
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.descriptions import description
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle, Unit
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.steps import Fact, Failure, Step

MOST_NAMED = 4
"""Of rules or facts in one sentence. More are only lit on the board."""


def outcome(ending: Ending) -> list[str]:
    """How far the search got, what that proves, and the counts of its work."""
    result = ending.result
    extent = f"cut_by_{ending.cut_off}" if ending.cut_off else "whole" if result.exact else "enough"
    counts = counts_said(result)
    return [
        say(f"trace.{extent}", nodes=ending.nodes, count=result.count),
        verdict_said(result),
        f"{result.engine}: {counts}" if counts else result.engine,
    ]


class Narrator:
    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self._rules = dict(zip(puzzle._added_units, puzzle._added, strict=True))
        self._namesakes = Counter(puzzle._added_units)
        self._units_on = defaultdict[frozenset[Cell], list[Unit]](list)
        for unit in puzzle._conditions:
            self._units_on[frozenset(unit.cells)].append(unit)
        for unit in self._rules:  # A search may name a rule's letters by their first cells.
            firsts = frozenset(puzzle._unknowns[place] for place in puzzle._places(unit.cells))
            if unit not in self._units_on[firsts]:
                self._units_on[firsts].append(unit)
        # A search says the same things over and over.
        self._fact_on = lru_cache(2**14)(self._say_fact)
        self._failure_on = lru_cache(2**14)(self._say_failure)

    def step(self, step: Step) -> str:
        if step.decision is None:
            return say(f"trace.{step.origin}")
        return say(f"trace.by_{step.origin}", fact=self._fact(step.decision))

    def failure(self, failure: Failure) -> tuple[str, Sequence[Unit]]:
        """A sentence, and the units that it names."""
        if not failure.places:
            return say("trace.failed_totals" if failure.reason == "cut" else "trace.failed_all"), ()
        if failure.reason == "learned":
            return say("trace.failed_learned"), ()
        if failure.reason == "clash":
            return self._clash(failure.facts)
        return self._failure_on(failure.reason, tuple(failure.places))

    def _cells(self, places: Iterable[int]) -> list[Cell]:
        return [self._puzzle.cells[place] for place in places]

    def _fact(self, fact: Fact) -> str:
        if fact.least:
            first, *_, last = self._cells(fact.places)
            code = "trace.at_least" if fact.holds else "trace.fewer_than"
            return say(code, stars=fact.least, first=first, last=last)
        return self._fact_on(tuple(fact.places), tuple(fact.ranks), fact.holds)

    def _say_fact(self, places: Sequence[int], ranks: Sequence[int], holds: bool) -> str:
        puzzle, cells = self._puzzle, self._cells(places)
        if not puzzle._is_binary:
            values = (signed(puzzle.domain[rank]) for rank in ranks)
            pairs = dict(zip(map(puzzle._cell_said, cells), values, strict=True))
            code = "trace.is" if holds or len(pairs) > 1 else "trace.is_not"
            parts = [say(code, cell=cell, value=value) for cell, value in pairs.items()]
            said = str(Series(parts, ", ", "grammar.and"))
            return said if holds or len(pairs) == 1 else say("trace.not_so", fact=said)
        stars = [*compress(cells, ranks)]
        if len(cells) == 1 or not stars:
            has_star = bool(stars) == holds
            return say("trace.a_star" if has_star else "trace.no_star", cells=either(cells))
        if len(stars) == len(cells):
            said = say("trace.stars", stars=stars)
        elif units := self._own_units_on(places):
            said = say("trace.unit_stars", unit=units[0], stars=stars)
        else:
            said = say("rule.star_table", cells=cells, rows=stars)
        return said if holds else say("trace.not_so", fact=said)

    def _own_units_on(self, places: Sequence[int]) -> list[Unit]:
        units = self._units_on.get(frozenset(self._cells(places)), [])
        return [unit for unit in units if unit.rule not in ("rule", "given")]

    def _say_failure(self, reason: str, places: Sequence[int]) -> tuple[str, Sequence[Unit]]:
        puzzle = self._puzzle
        if reason == "cell":
            return say("trace.failed_cell", cell=puzzle._cell_said(puzzle.cells[places[0]])), ()
        if reason == "touching":
            return say("trace.failed_touching"), ()
        if reason == "cut":
            counted = "stars" if puzzle._is_binary else "digits"
            return say(f"trace.failed_cut_{counted}"), ()
        if reason == "band":
            return self._band(places)
        if reason == "row":
            lines = self._own_units_on(places)[:1]
            return say("trace.failed_row", unit=lines), lines
        cells = frozenset(self._cells(places))
        if reason == "region":
            regions = (unit for unit in puzzle.units if unit.rule == "region")
            return self._broken([unit for unit in regions if cells.issubset(unit.cells)])
        units = self._units_on.get(cells, [])
        # That letters differ is a rule too, but no unit.
        if isinstance(puzzle, Words) and cells == {*puzzle._unknowns}:
            if not units:
                return say("trace.failed_letters"), ()
            if any(unit.rule == "rule" for unit in units):
                return capitalised(say("trace.failed_with_letters", units=units)), units
        return self._broken(units)

    def _band(self, places: Sequence[int]) -> tuple[str, Sequence[Unit]]:
        cells = {*self._cells(places)}
        lines = (unit for unit in self._puzzle.units if unit.rule in ("row", "column"))
        bands = [
            [a, b] for a, b in pairwise(lines) if a.rule == b.rule and cells <= {*a.cells, *b.cells}
        ]
        if len(bands) != 1:
            return say("trace.failed_rule"), ()
        return capitalised(say("trace.failed_band", units=bands[0])), bands[0]

    def _broken(self, units: Sequence[Unit]) -> tuple[str, Sequence[Unit]]:
        """A search tells only a rule's cells. Where rules share those, any may be the one."""
        if not 1 <= len(units) <= MOST_NAMED:
            return say("trace.failed_rule"), ()
        sentences = [*dict.fromkeys(map(self._broken_unit, units))]
        if len(sentences) == 1:
            return capitalised(sentences[0]), units
        names = [*dict.fromkeys(map(str, units))]
        return capitalised(say("trace.failed_units", units=names)), units

    def _broken_unit(self, unit: Unit) -> str:
        puzzle = self._puzzle
        if unit.rule == "rule" and self._namesakes[unit] == 1:
            return say("trace.failed_added", unit=unit, rule=description(puzzle, self._rules[unit]))
        if unit.rule in ("rule", "given"):
            return say("trace.failed_units", units=[unit])
        if isinstance(puzzle, Stardoku):
            return say("trace.failed_stars", unit=unit, stars=puzzle._stars_in(unit))
        if isinstance(puzzle, Words):
            return say(f"trace.failed_{puzzle.properties[unit.cells[0][0]]}", unit=unit)
        if isinstance(puzzle, Calcudoku) and unit.rule == "cage":
            clue = puzzle.cages[puzzle._groups.index(unit)].clue
            return say("trace.failed_cage", unit=f"{unit} ({clue})" if clue else unit)
        return say("trace.failed_digits", unit=unit)

    def _clash(self, facts: Sequence[Fact]) -> tuple[str, Sequence[Unit]]:
        puzzle = self._puzzle
        if len(facts) == 2:
            one, other = (self._cells(fact.places) for fact in facts)
            cells = sorted(one + other)
            is_stars = isinstance(puzzle, Stardoku) and all(map(_needs_a_star, facts))
            if is_stars and all(0 < dist(a, b) < 2 for a, b in product(one, other)):
                code = "trace.failed_touch" if len(cells) == 2 else "trace.failed_touching"
                return say(code, cells=cells), ()
            is_repeat = facts[0][1:] == facts[1][1:] and facts[0].holds and one != other
            if isinstance(puzzle, Calcudoku) and is_repeat and len(cells) == 2:
                value = signed(puzzle.domain[facts[0].ranks[0]])
                for unit in puzzle._distinct_units:
                    if {*cells}.issubset(unit.cells):
                        said = say("trace.failed_twice", unit=unit, value=value, cells=cells)
                        return capitalised(said), [unit]
        if not 1 <= len(facts) <= MOST_NAMED:
            return say("trace.failed_clash"), ()
        return say("trace.failed_facts", facts=Series(map(self._fact, facts), "; ")), ()


def _needs_a_star(fact: Fact) -> bool:
    return fact.holds if fact.least else any(fact.ranks) == fact.holds
