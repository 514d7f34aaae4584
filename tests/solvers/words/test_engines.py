"""What is particular to the square-words engines: known answers, long words and 64-bit limits."""

from itertools import permutations
from random import Random

import gmpy2
import pytest
from hypothesis import given
from hypothesis import strategies as st

import starcage
from starcage import Property, Unsupported, Words
from starcage_models.words.check import has_property
from starcage_solvers.engines import backtrack, native
from starcage_solvers.engines.budget import Budget

NATIVE = pytest.param("native", marks=pytest.mark.kernel)
every_engine = pytest.mark.parametrize("engine", ["cpsat", "cpsat-textbook", "backtrack", NATIVE])
LETTERS = str.maketrans("0123456789", "ABCDEFGHIJ")


def listed(puzzle, engine):
    return sorted(map(str, starcage.solutions(puzzle, engine)))


def by_brute_force(puzzle):
    found = []
    for digits in permutations("0123456789", len(puzzle.letters)):
        numbers = " ".join(puzzle.words).translate(str.maketrans(puzzle.letters, "".join(digits)))
        if all(
            has_property(int(number), name) and (puzzle.leading_zeros or number == str(int(number)))
            for number, name in zip(numbers.split(), puzzle.properties, strict=True)
        ):
            found.append(numbers)
    return sorted(found)


def spelled(number, name):
    return Words([str(number).translate(LETTERS)], [name])


@every_engine
@pytest.mark.parametrize(
    ("sentence", "answers"),
    [
        ("MERRY XMAS TO ALL", ["27556 3249 81 400", "34225 7396 81 900"]),
        ("MERRY XMAS TO YA ALL", ["27556 3249 81 64 400"]),
        ("HAPPY XMAS TIMES", ["70225 9604 31684"]),
        ("EEN VIER NEGEN", ["441 3249 14641"]),
        ("ONE FOUR NINE", ["361 2304 6561", "625 8649 2025"]),
        ("BOARD BROAD", ["17689 18769"]),
        ("ARE ANY NOS HERE SQUARE", []),
        ("A", ["0", "1", "4", "9"]),
        ("A B C D E F G H I J", []),
        ("TO :leading-zeros", ["01", "04", "09", "16", "25", "36", "49", "64", "81"]),
        ("ONE:triangular THREE:triangular SIX:triangular TEN:triangular", ["435 17955 820 153"]),
        ("TWO:prime FOUR EIGHT:cube", ["503 1369 42875", "509 1936 42875"]),
    ],
)
def test_sentences_have_their_known_answers(engine, sentence, answers):
    assert listed(starcage.parse(sentence), engine) == answers


@st.composite
def sentences(draw):
    """Words on both sides of 64 bits, whose value may be small after a run of zeros."""
    word = st.builds(
        lambda run, ending: ("A" * run + ending)[-40:],
        st.sampled_from([0, 0, 0, 15, 17, 38]),
        st.text("ABC", min_size=1, max_size=5),
    )
    words = draw(st.lists(word, min_size=1, max_size=2))
    return Words(words, [draw(st.sampled_from(Property)) for _ in words], draw(st.booleans()))


@pytest.mark.parametrize("engine", ["cpsat", "backtrack", NATIVE])
@given(sentences())
def test_long_words_agree_with_brute_force(engine, puzzle):
    assert listed(puzzle, engine) == by_brute_force(puzzle)


@pytest.mark.parametrize(("branching", "propagation"), [("first", "full"), ("fewest", "basic")])
@given(sentences())
def test_the_plainer_backtrackers_agree_with_brute_force(branching, propagation, puzzle):
    strategy = backtrack.USUAL.changed({"branching": branching, "propagation": propagation})
    found = backtrack.solutions(puzzle, Budget(), strategy)
    assert sorted(map(puzzle._solution_text, found)) == by_brute_force(puzzle)


@pytest.mark.parametrize("engine", ["cpsat", "backtrack", NATIVE])
@pytest.mark.parametrize(
    ("number", "name"),
    [
        ((10**20 - 1) ** 2, "square"),
        ((10**13 + 1) ** 3, "cube"),
        (10**20 * (10**20 + 1) // 2, "triangular"),
        (10**39 + 3, "prime"),
    ],
)
def test_a_word_of_forty_letters_is_exact(engine, number, name):
    puzzle = spelled(number, name)
    assert str(number) in (found := listed(puzzle, engine))
    assert found == by_brute_force(puzzle)


@pytest.mark.parametrize("engine", ["cpsat", "backtrack", NATIVE])
def test_a_small_prime_behind_many_zeros_survives_the_sieves(engine):
    found = listed(Words(["A" * 39 + "B"], ["prime"], leading_zeros=True), engine)
    assert [int(number) for number in found[:4]] == [2, 3, 5, 7]


@every_engine
def test_a_thousand_words_are_taken(engine):
    assert listed(Words(["BOARD", "BROAD"] * 500), engine) == [" ".join(["17689 18769"] * 500)]


@pytest.mark.parametrize("name", ["square", "cube", "triangular"])
def test_the_textbook_model_holds_18_letters_and_refuses_19(name):
    model = starcage.model(Words(["AB" * 9], [name]), textbook=True)
    assert model.cp.validate() == ""
    with pytest.raises(Unsupported, match="64-bit"):
        starcage.model(Words(["AB" * 9 + "A"], [name]), textbook=True)


@pytest.mark.parametrize(
    ("number", "name"),
    [(999999999**2, "square"), (999999**3, "cube"), (10**9 * (10**9 + 1) // 2, "triangular")],
)
def test_the_textbook_model_does_not_wrap_at_18_letters(number, name):
    model = starcage.model(spelled(number, name), textbook=True)
    for variable, digit in zip(model.variables.values(), str(number), strict=True):
        model.cp.add(variable == int(digit))
    assert [str(solution) for solution in starcage.solutions(model)] == [str(number)]


def test_cpsat_refuses_a_prime_of_ten_distinct_letters_and_auto_answers():
    puzzle = Words(["ABCDEFGHIJB"], ["prime"])
    with pytest.raises(Unsupported, match="too large"):
        starcage.solve(puzzle, "cpsat")
    assert starcage.solve(puzzle).verdict == "multiple"


@pytest.mark.kernel
class TestKernel:
    def test_it_finds_the_87_squares_that_have_each_digit_once(self):
        assert starcage.count(Words(["ABCDEFGHIJ"]), engine="native").count == 87

    @pytest.mark.parametrize("length", [18, 19, 40])
    def test_it_finds_a_planted_number_among_all_permutations(self, length):
        rough = Random(length).randrange(2 * 10 ** (length - 1), 10**length)
        side = gmpy2.isqrt(2 * rough)
        for number, name in [
            (gmpy2.isqrt(rough) ** 2, "square"),
            (gmpy2.iroot(rough, 3)[0] ** 3, "cube"),
            (side * (side + 1) // 2, "triangular"),
        ]:
            assert str(number) in listed(spelled(number, name), "native")

    @pytest.mark.parametrize("pseudoprime", [2047, 1373653, 25326001, 3215031751, 341550071728321])
    def test_composites_that_fool_the_first_bases_are_not_primes(self, pseudoprime):
        found = native.start(spelled(pseudoprime, "prime"), Budget()).find(10**6, 600)
        assert found
        assert bytes(map(int, str(pseudoprime))) not in found

    def test_skipping_confirms_long_words_too(self):
        puzzle = Words(["ABCD" * 9 + "BAD"], ["prime"])
        search = native.start(puzzle, Budget())
        assert search.skip(3, 600) == 3
        assert 3 + search.skip(10**6, 600) == len(by_brute_force(puzzle))
        assert search.done

    @pytest.mark.parametrize(
        ("words", "properties"),
        [([], []), (["0"], []), (["0"], ["odd"]), (None, None)]
        + [([word], ["square"]) for word in ("", "A", "0:", "/", "0\0", "é", 7)],
    )
    def test_bad_arguments_are_refused(self, words, properties):
        from starcage_solvers.kernel.words.search import Search

        assert Search(["0"], ["square"], False, ((), 0)).skip(9, 1) == 4
        with pytest.raises((ValueError, TypeError)):
            Search(words, properties, False, ((), 0))
