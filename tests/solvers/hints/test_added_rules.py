"""What one added rule shows, against all the ways to fill its cells."""

from itertools import product
from random import Random

import pytest

from starcage_common.messages import LANGUAGES, speaking
from starcage_solvers.hints import added
from support.ruled import keeps, ruled


@pytest.mark.parametrize("kind", ["stardoku", "calcudoku"])
def test_a_rule_strikes_out_only_what_breaks_it_and_judges_full_cells_exactly(kind):
    rng = Random(1)
    for puzzle in (ruled(kind, seed) for seed in range(30)):
        for (number, rule), most in product(enumerate(puzzle._added), [1, 1, 2, 2, 2, 3, 3]):
            sizes = [rng.randint(1, min(most, len(puzzle.domain))) for _ in rule.cells]
            candidates = [sorted(rng.sample(puzzle.domain, size)) for size in sizes]
            ways = [dict(zip(rule.cells, way, strict=True)) for way in product(*candidates)]
            kept = [way for way in ways if keeps(rule, way)]
            found = list(added.deductions(puzzle, number, candidates))
            assert ways[1:] or bool(found) != bool(kept)
            for step in found:
                assert not kept if step.impossible else step.place or step.remove
                assert all(way[r, c] == x for way in kept for r, c, x in step.place)
                assert all(way[r, c] != x for way in kept for r, c, x in step.remove)
                for language in LANGUAGES:
                    with speaking(language):
                        assert str(step.reason).startswith(str(puzzle._added_units[number]))
