"""The backtrackers' settings, statistics and traces, in every kind."""

from itertools import count, islice, pairwise, product

import pytest

import starcage
from starcage import Cage, Calcudoku, Stardoku, Words
from starcage_solvers.engines import backtrack
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.registry import find_engine
from support import ruled
from support.puzzles import board, brute_force, latin, striped
from support.shading import Shading

pytestmark = pytest.mark.usefixtures("with_shading")

CHOICES = {setting.name: setting.values for setting in backtrack.SETTINGS if setting.values}
ENGINES = [
    f"backtrack+{branching=!s}+{values=!s}+{propagation=!s}"
    for branching, values, propagation in product(*CHOICES.values())
]
STARS = board(1, "AABBBC AABBCC DABECC DDEEEC DDEFFF DDEEFF")
DIGITS = starcage.parse("AABC\nDEBC\nDEFF\nGGHH\n\nA 5+\nB 5+\nC 5+\nD 1-\nE 1-\nF 5+\nG 5+\nH 5+")
LARGER = starcage.parse(
    "AAAABB\nAACADE\nFFCCGE\nHHIIGJ\nHHKKGJ\nLMMNNJ\n\n"
    "A 27+\nB 7+\nC 24*\nD 1\nE 1-\nF 5*\nG 72*\nH 16+\nI 4-\nJ 12*\nK 1-\nL 6\nM 1-\nN 10*"
)
SENTENCE = Words("ONE TIE NOW SON", leading_zeros=True)


def traced(puzzle, engine, most=None):
    """The steps, the solutions with the latest step before each, and the statistics."""
    steps = []
    budget = Budget(trace=steps.append)
    found = [(tuple(x), steps[-1]) for x in islice(find_engine(engine)(puzzle, budget), most)]
    return steps, found, budget.statistics.counts


def small_puzzles(kind):
    """With their solutions."""
    if kind == "shading":
        puzzles = [Shading(text) for text in ("A", "AB/CD", "AB/AC", "AAB/CBB/CCD", "ABC/DEB/DEB")]
        return [(puzzle, [*map(tuple, brute_force(puzzle))]) for puzzle in puzzles]
    most = {"stardoku": 25, "calcudoku": 9, "words": 4}[kind]
    puzzles = (ruled.ruled(kind, seed) for seed in count())
    small = islice((x for x in puzzles if len(x.cells) <= most), 13)
    return [(puzzle, ruled.solutions_of(puzzle)) for puzzle in small]


def assert_true_trace(puzzle, engine, solutions):
    def ranks(values):
        return [puzzle.domain.index(value) for value in values]

    steps, found, counts = traced(puzzle, engine)
    assert sorted(values for values, _ in found) == solutions
    for values, step in found:
        assert step.candidates == [1 << rank for rank in ranks(values)]
    below = {0: [*map(ranks, solutions)]}
    for step in steps:
        left = below[step.level - (step.origin == "guess")]
        if fact := step.decision:
            left = [x for x in left if ([x[at] for at in fact.places] == fact.ranks) == fact.holds]
        below[step.level] = left
        assert not (step.failure and left)
        for solution in left:
            assert all(x >> rank & 1 for x, rank in zip(step.candidates, solution, strict=True))
    for step, later in pairwise([*steps, None]):
        has_child = later and later.level - (later.origin == "guess") == step.level
        assert has_child or step.failure or any(step is leaf for _, leaf in found)
    assert counts["decisions"] == sum(step.origin == "guess" for step in steps)
    assert counts["conflicts"] == sum(bool(step.failure) for step in steps)
    assert counts["restarts"] == 0


@pytest.mark.parametrize("kind", [*ruled.MAKERS, "shading"])
def test_every_combination_finds_every_solution_by_true_steps(kind):
    puzzles = small_puzzles(kind)
    for turn, engine in enumerate(ENGINES * 2):
        puzzle, solutions = puzzles[turn % len(puzzles)]
        assert_true_trace(puzzle, f"{engine}+seed={turn // len(ENGINES)}", solutions)


@pytest.mark.parametrize("propagation", CHOICES["propagation"])
@pytest.mark.parametrize(
    "puzzle",
    [
        Stardoku(1, ["AAAA", "BBBB", "CCCC", "DDDD"], givens={(0, 1): 1, (1, 2): 1}),
        Stardoku(1, ["AAAA", "BBBB", "CCCC", "DDDD"], givens={(0, 0): 1, (0, 2): 1}),
        Stardoku(1, ["....."] * 4, column_stars=1),
        Words("AA"),
        Words("ABAB"),
    ],
    ids=["touching", "crowded", "totals", "short word", "long word"],
)
def test_every_dead_end_has_a_cause(puzzle, propagation):
    assert_true_trace(puzzle, f"backtrack+{propagation=!s}", [])


@pytest.mark.parametrize("propagation", CHOICES["propagation"])
def test_the_line_or_cage_that_is_blamed_cannot_be_filled(propagation):
    cages = {DIGITS._places(cage.cells): cage for cage in DIGITS.cages}
    for step in traced(DIGITS, f"backtrack+{propagation=!s}")[0]:
        if not step.failure:
            continue
        masks = [step.candidates[at] for at in step.failure.places]
        cage = cages.get(step.failure.places)
        for digits in product(*([d for d in DIGITS.domain if x >> d - 1 & 1] for x in masks)):
            breaks_clue = cage and cage.target not in ruled.clues_of(cage.operator, digits)
            assert breaks_clue or len(set(digits)) < len(digits)


@pytest.mark.parametrize(
    ("propagation", "decisions"),
    [("plain", 2 + 4 + 4 + 4), ("forward", 2 + 2 + 2 + 2), ("basic", 2)],
)
def test_the_levels_take_the_textbooks_guesses_on_a_latin_square(propagation, decisions):
    puzzle = Calcudoku(2, [Cage(product(range(2), repeat=2), "?", None)])
    assert traced(puzzle, f"backtrack+{propagation=!s}")[2]["decisions"] == decisions


@pytest.mark.parametrize("puzzle", [STARS, DIGITS, SENTENCE], ids=lambda x: x.kind)
def test_propagations_are_the_candidates_that_the_trace_strikes(puzzle):
    assert traced(puzzle, "backtrack+propagation=plain", most=1)[2]["propagations"] == 0
    for propagation in "full", "basic", "forward":
        steps, _, counts = traced(puzzle, f"backtrack+{propagation=!s}", most=1)
        places = set(puzzle._places(puzzle._unknowns))
        latest, struck = {0: [2 ** len(puzzle.domain) - 1] * len(puzzle.cells)}, 0
        for step in steps:
            before = latest[step.level - (step.origin == "guess")]
            after = latest[step.level] = step.candidates
            others = places.difference(step.decision.places if step.decision else ())
            struck += sum((before[at] ^ after[at]).bit_count() for at in others)
        assert counts["propagations"] == struck > 0


@pytest.mark.parametrize("puzzle", [STARS, LARGER, SENTENCE], ids=lambda x: x.kind)
def test_each_choice_gives_another_search_and_a_seed_repeats_it(puzzle):
    def guesses(settings):
        return str([step.decision for step in traced(puzzle, f"backtrack+{settings}", 2)[0]])

    for name in "branching", "values":
        searches = {guesses(f"propagation=forward+{name}={value}") for value in CHOICES[name]}
        assert len(searches) == len(CHOICES[name])
    assert guesses("values=random+seed=1") == guesses("values=random+seed=1")
    assert len({guesses(f"propagation=forward+{seed=}") for seed in range(4)}) > 1


@pytest.mark.parametrize("values", CHOICES["values"])
@pytest.mark.parametrize(
    "puzzle", [striped(21, 5), latin(9), Words(["ABCDEFGHIJ" * 3])], ids=lambda x: x.kind
)
def test_the_weakest_search_stops_when_its_budget_is_spent(puzzle, values):
    looks = count()
    budget = Budget(cancelled=lambda: next(looks) >= 20)
    engine = find_engine(f"backtrack+propagation=plain+branching=first+{values=!s}")
    with pytest.raises(LimitReached):
        list(engine(puzzle, budget))
    assert budget.statistics.counts["decisions"] <= 20
