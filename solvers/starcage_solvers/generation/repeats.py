"""Telling that a puzzle has come before, also when it is turned or mirrored."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from hashlib import blake2b
from itertools import product
from typing import Any

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Different, Rule, Sum, Table


def fingerprint(puzzle: Puzzle) -> bytes:
    """Short, so that those of millions of puzzles can be kept."""
    return blake2b(repr((puzzle.kind, _form(puzzle))).encode(), digest_size=16).digest()


def _form(puzzle: Puzzle) -> object:
    if puzzle._is_plain:
        return puzzle._canonical_form()
    if isinstance(puzzle, Board):  # Its rules say it all: shape, counts, boxes and givens too.
        rules, clues = list(puzzle._all_rules()), puzzle.clues
        return [*puzzle.domain], min(_told(rules, x.__getitem__, clues) for x in _turns(puzzle))
    return _form(puzzle._with_added(())), _told(puzzle._added_rules(), puzzle._cell_said, {})


def _turns(board: Board) -> Iterator[dict[Cell, tuple[int, ...]]]:
    """Where each cell goes, in the four turns and their mirror images."""
    rows, columns = range(board.height), range(board.width)
    for down, across, order in product((1, -1), repeat=3):
        moved = product(rows[::down], columns[::across])
        yield {cell: to[::order] for cell, to in zip(board.cells, moved, strict=True)}


def _told(
    rules: Iterable[Rule], place: Callable[[Cell], Any], clues: Mapping[Cell, str]
) -> list[str]:
    """What the rules say of these places, whatever their names and order."""

    def meaning(rule: Rule) -> object:
        places = [*map(place, rule.cells)]
        if isinstance(rule, Sum):
            return sorted(zip(places, rule.weights, strict=True)), rule.at_least, rule.at_most
        if isinstance(rule, Table):
            order = sorted(range(len(places)), key=places.__getitem__)
            return sorted(places), sorted([row[x] for x in order] for row in rule.rows)
        clue = None if isinstance(rule, Different) else clues.get(rule.cells[0])
        return type(rule).__name__, sorted(places), clue

    return sorted({repr(meaning(rule)) for rule in rules})
