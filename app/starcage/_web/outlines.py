"""A puzzle as the page knows it."""

from collections.abc import Mapping
from typing import Any

import starcage
from starcage_common.messages import LANGUAGES, speaking
from starcage_models.calcudoku import fillings
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import added, descriptions
from starcage_models.core.board import Board
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Added, Different, Sum, Table
from starcage_models.stardoku.puzzle import Stardoku
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget

MOST_COMBINATIONS = 100


def as_written(puzzle: Puzzle) -> Puzzle:
    """The page sends the text back, so steps and conflicts will use the labels that it has."""
    return starcage.parse(str(puzzle), kind=puzzle.kind)


def outline(puzzle: Puzzle) -> dict[str, Any]:
    """What the page needs to draw it: at least a `grid`, with a label for each cell."""
    found: dict[str, Any] = {"kind": puzzle.kind, "text": str(puzzle)}
    puzzle = as_written(puzzle)
    if isinstance(puzzle, Words):
        found |= {"grid": [list(word) for word in puzzle.words], "properties": puzzle.properties}
    if isinstance(puzzle, Board):
        found["grid"] = puzzle._grid
    if puzzle.givens:
        found["givens"] = [[*cell, value] for cell, value in puzzle.givens.items()]
    if isinstance(puzzle, Stardoku):
        found |= _star_keys(puzzle)
    if isinstance(puzzle, Calcudoku):
        found |= _cage_keys(puzzle)
    if puzzle._added:
        found["rules"] = [_rule(puzzle, rule) for rule in puzzle._added]
    return found


def _star_keys(puzzle: Stardoku) -> dict[str, Any]:
    keys = {"stars": puzzle.stars, "second_grid": puzzle._second_grid}
    if not puzzle._has_one_count:
        keys |= {"column_stars": puzzle.column_stars, "region_stars": puzzle.region_stars}
    return _stated(keys)


def _cage_keys(puzzle: Calcudoku) -> dict[str, Any]:
    is_usual = puzzle._has_usual_digits
    return _stated({
        "clues": dict(zip(puzzle.labels, puzzle.clues.values(), strict=True)),
        "first_digit": 0 if is_usual and not puzzle.first_digit else None,
        "digits": None if is_usual else list(puzzle.domain),
        "boxes": puzzle.boxes,
        "repeats": None if puzzle.repeats else False,
    })  # fmt: skip


def _rule(puzzle: Puzzle, rule: Added) -> dict[str, Any]:
    """A saved game outlasts a change of language, so it has the words in each."""
    words = {}
    for language in LANGUAGES:
        with speaking(language):
            words[language] = str(descriptions.description(puzzle, rule))
    keys: dict[str, Any] = {"type": "different", "name": rule.name, "cells": rule.cells}
    if isinstance(rule, Sum):
        keys.update(type="sum", weights=rule.weights, at_least=rule.at_least, at_most=rule.at_most)
    if isinstance(rule, Table):
        keys.update(type="table", rows=rule.rows)
    return _stated(keys | {"line": added.line(puzzle, rule), "words": words})


def _stated(keys: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def cage_combinations(puzzle: Calcudoku, budget: Budget) -> dict[str, Any]:
    cages = {}
    different = [{*rule.cells} for rule in puzzle._added if isinstance(rule, Different)]
    for label, cage in zip(puzzle.labels, puzzle.cages, strict=True):
        budget.check()
        shared = dict.fromkeys(tuple(x for x in cage.cells if x in cells) for cells in different)
        apart = (*puzzle._apart(cage), *(part for part in shared if len(part) > 1))
        # A cage that is too large to work out gets none.
        found = fillings.combinations(cage, puzzle.domain, MOST_COMBINATIONS + 1, apart)
        complete = 0 < len(found) <= MOST_COMBINATIONS
        cages[label] = {"combinations": found[:MOST_COMBINATIONS], "complete": complete}
    return cages
