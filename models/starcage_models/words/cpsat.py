"""Square words as CP-SAT models."""

from collections.abc import Mapping
from math import isqrt

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from starcage_models.core.errors import Unsupported
from starcage_models.core.model import Model
from starcage_models.words.fits import Word, distinct_words, effort, fits
from starcage_models.words.puzzle import Property, Words

LONGEST = 18
"""The digits of a number that, doubled, still fits CP-SAT's integers."""
TABLE_EFFORT = 800_000
"""The numbers that may be tried to make all of a sentence's tables."""


def textbook_model(puzzle: Words) -> Model:
    """Different digits for the letters, and a root for each word. A prime comes from a table."""
    words = distinct_words(puzzle)
    return _model(puzzle, [w for w in words if w.property is Property.PRIME], {})


def tuned_model(puzzle: Words) -> Model:
    """A table for each word that needs one, and for as many others as can be afforded."""
    words = sorted(distinct_words(puzzle), key=lambda word: (_has_root(word), effort(word, {})))
    tabled, spent = [], 0
    for word in words:
        spent += effort(word, {})
        if spent <= TABLE_EFFORT or not _has_root(word):
            tabled.append(word)
    parameters = {"linearization_level": 0, "cp_model_probing_level": 0, "symmetry_level": 0}
    return _model(puzzle, tabled, {**parameters, "enumerate_all_solutions": True})


def _model(puzzle: Words, tabled: list[Word], parameters: Mapping[str, object]) -> Model:
    rooted = [word for word in distinct_words(puzzle) if word not in tabled]
    _refuse_excess(rooted, tabled)
    cp = CpModel()
    nonzero = (rooted + tabled)[0].nonzero
    digit = {x: cp.new_int_var(1 if x in nonzero else 0, 9, x) for x in puzzle.letters}
    cp.add_all_different(digit.values())
    for word in rooted:
        _add_root(cp, word, digit)
    for word in tabled:
        rows = [list(fit.values()) for fit in fits(word, {})]
        cp.add_allowed_assignments([digit[letter] for letter in word.weights], rows)
    cells = {(row, column): digit[puzzle.words[row][column]] for row, column in puzzle.cells}
    return Model(puzzle, cp, cells, parameters)


def _has_root(word: Word) -> bool:
    return word.property is not Property.PRIME and len(word.text) <= LONGEST


def _refuse_excess(rooted: list[Word], tabled: list[Word]) -> None:
    for word in rooted:
        if not _has_root(word):
            raise Unsupported(
                f"{word.text} has more than {LONGEST} letters, too many for CP-SAT's 64-bit "
                "integers: use the engine auto."
            )
    if sum(effort(word, {}) for word in tabled) > TABLE_EFFORT:
        worst = max(tabled, key=lambda word: effort(word, {}))
        raise Unsupported(
            f"CP-SAT needs tables for words such as {worst.text}, and they would be too large: "
            "use the engine auto."
        )


def _add_root(cp: CpModel, word: Word, digit: Mapping[str, IntVar]) -> None:
    largest = 10 ** len(word.text) - 1
    number = cp.new_int_var(0, largest, word.text)
    letters = [digit[letter] for letter in word.weights]
    cp.add(number == LinearExpr.weighted_sum(letters, list(word.weights.values())))
    if word.property is Property.SQUARE:
        root = cp.new_int_var(0, isqrt(largest), "root")
        cp.add_multiplication_equality(number, root, root)
    elif word.property is Property.TRIANGULAR:
        side = cp.new_int_var(0, isqrt(2 * largest), "side")
        square = cp.new_int_var(0, 2 * largest, "square")
        cp.add_multiplication_equality(square, side, side)
        cp.add(square + side == 2 * number)  # As side·(side + 1), it would propagate in steps of 1.
    else:
        root = cp.new_int_var(0, round(largest ** (1 / 3)), "root")
        cp.add_multiplication_equality(number, root, root, root)
