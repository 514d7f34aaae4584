"""Rules as data. A puzzle lists its rules, and each type of rule translates itself.

A new type needs only `_constraints`, as the other translations follow from that.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain, islice
from operator import index, itemgetter
from typing import TYPE_CHECKING, Any, Self

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.automata import (
    AnyRow,
    Constraint,
    TooManyStates,
    Total,
    TotalsInReach,
    occurrences,
    unrolled,
)
from starcage_models.core.errors import PuzzleError, Unsupported, whole_number

if TYPE_CHECKING:
    from starcage_models.core.cpsat import CpEncoding
    from starcage_models.core.encoding import Encoding
    from starcage_models.core.grid import Cell
    from starcage_models.core.puzzle import Puzzle, Unit


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Rule(ABC):
    """Something that a solution must keep to. Rules that say the same are equal."""

    cells: tuple[Cell, ...]
    name: str | None = None
    _units: tuple[Unit, ...] = ()
    """What a conflict names for it. It lapses if one of them is left out."""

    def __init__(self, cells: Iterable[Cell], *, name: str | None = None) -> None:
        vars(self).update(cells=_cells(cells), name=_name(name))
        if len({*self.cells}) < len(self.cells):
            raise PuzzleError(say("rule.cell_twice", cell=Counter(self.cells).most_common(1)[0][0]))

    @classmethod
    def _own(cls, cells: tuple[Cell, ...], *units: Unit, **parts: Any) -> Self:
        """One of a kind's own, which needs no checking."""
        rule = cls.__new__(cls)
        vars(rule).update(parts, cells=cells, _units=units)
        return rule

    def _changed(self, **parts: Any) -> Self:
        twin = copy(self)
        vars(twin).update(parts)
        return twin

    def _public_forms(self) -> Iterable[Rule]:
        """What `puzzle.rules` shows of it."""
        return (self,)

    @abstractmethod
    def _constraints(self, puzzle: Puzzle) -> Iterable[Constraint]:
        """As automata, for counting."""

    def _encode(self, encoding: Encoding) -> None:
        """On Booleans, for the exports, the certificates and other people's solvers."""
        puzzle, formula = encoding.puzzle, encoding.formula
        for constraint in self._constraints(puzzle):
            choices = [encoding.choice(puzzle.cells[place]) for place in constraint.cells]
            try:
                layers = unrolled(constraint, choices)
            except TooManyStates:
                raise Unsupported(say("rule.too_many_clauses", units=[*self._units])) from None
            for states in formula.diagram(choices, layers):
                if formula.keeps_sums:  # CP-SAT would list a solution for each spare state.
                    formula.at_most_one(states)

    def _post(self, model: CpEncoding) -> None:
        """To CP-SAT, for solving and for conflicts."""
        self._encode(model)

    @cached_property
    def _meaning(self) -> Hashable:
        return frozenset(self.cells)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._meaning == self._meaning

    def __hash__(self) -> int:
        return hash(self._meaning)

    def __getstate__(self) -> dict[str, Any]:
        return {x.name: vars(self)[x.name] for x in fields(self) if x.name in vars(self)}

    def __repr__(self) -> str:
        parts = (x for x in self.__getstate__().items() if x[0][0] != "_" and x[1] is not None)
        return f"{type(self).__name__}({', '.join(f'{key}={value!r}' for key, value in parts)})"


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Sum(Rule):
    """The cells' values, each times its weight, add up to this. A star is 1."""

    weights: tuple[int, ...] = ()
    at_least: int | None = None
    at_most: int | None = None

    def __init__(
        self,
        cells: Iterable[Cell],
        exactly: int | None = None,
        *,
        at_least: int | None = None,
        at_most: int | None = None,
        weights: Iterable[int] | None = None,
        name: str | None = None,
    ) -> None:
        """A cell that is named twice counts twice."""
        cells = _cells(cells)
        weights = (1,) * len(cells) if weights is None else _numbers(weights, "rule.a_weight")
        if len(weights) != len(cells):
            raise PuzzleError(say("rule.weight_count", weights=weights, cells=cells))
        if (exactly is None) == (at_least is None and at_most is None):
            raise PuzzleError(say("rule.which_total"))
        ends = (at_least, at_most) if exactly is None else (exactly, exactly)
        low, high = (None if x is None else whole_number(x, "rule.a_total") for x in ends)
        merged = dict.fromkeys(cells, 0)
        for cell, weight in zip(cells, weights, strict=True):
            merged[cell] += weight
        if max(map(abs, merged.values())) > limits.WEIGHT:
            raise PuzzleError(say("rule.weight_too_large", most=limits.WEIGHT))
        if max(abs(low or 0), abs(high or 0)) > limits.TOTAL:
            raise PuzzleError(say("rule.total_too_large", most=limits.TOTAL))
        if low is not None and high is not None and low > high:
            raise PuzzleError(say("rule.no_total_between", low=low, high=high))
        vars(self).update(cells=tuple(merged), weights=tuple(merged.values()), name=_name(name))
        vars(self).update(at_least=low, at_most=high)

    @classmethod
    def _between(
        cls, low: int | None, high: int, cells: tuple[Cell, ...], *units: Unit, **parts: Any
    ) -> Self:
        """Like `_own`."""
        parts.setdefault("weights", (1,) * len(cells))
        return cls._own(cells, *units, at_least=low, at_most=high, **parts)

    @property
    def exactly(self) -> int | None:
        return self.at_least if self.at_least == self.at_most else None

    def _totals(self, digits: Sequence[int]) -> tuple[int, int]:
        """The least and the greatest that it allows, or just past what these digits can make."""
        gain = sum(weight for weight in self.weights if weight > 0)
        loss = sum(self.weights) - gain
        least, most = gain * digits[0] + loss * digits[-1], gain * digits[-1] + loss * digits[0]
        low = least if self.at_least is None else min(max(self.at_least, least), most + 1)
        high = most if self.at_most is None else max(min(self.at_most, most), least - 1)
        return low, high

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        digits = puzzle.domain
        low, high = self._totals(digits)
        in_reach = TotalsInReach(low, high, digits[0], digits[-1])
        yield Constraint(puzzle._places(self.cells), Total(low, high), self.weights, in_reach)

    def _encode(self, encoding: Encoding) -> None:
        puzzle, formula = encoding.puzzle, encoding.formula
        low, high = self._totals(puzzle.domain)
        if low > high:
            formula.add([])
        elif len(self.cells) == 1:
            choice = encoding.choice(*self.cells)
            formula.add([x for v, x in choice.items() if low <= self.weights[0] * v <= high])
        elif puzzle._is_binary and {*self.weights} <= {1, -1}:
            marks = zip(encoding.marks(self.cells), self.weights, strict=True)
            negated = self.weights.count(-1)  # -x is one less than "not x".
            formula.between(low + negated, high + negated, [x * sign for x, sign in marks])
        elif formula.keeps_sums:
            terms = zip(map(encoding.choice, self.cells), self.weights, strict=True)
            products = [(x, weight * v) for choice, weight in terms for v, x in choice.items() if v]
            formula.linear([x for x, _ in products], [n for _, n in products], (low, high))
        else:
            super()._encode(encoding)

    def _post(self, model: CpEncoding) -> None:
        low, high = self._totals(model.puzzle.domain)
        if low > high or (model.tuned and model.choices):  # The Booleans are there already.
            self._encode(model)
        else:
            numbers = [number.index + 1 for number in model.numbers(self.cells)]
            model.formula.linear(numbers, self.weights, (low, high))

    @cached_property
    def _meaning(self) -> Hashable:
        return frozenset(zip(self.cells, self.weights, strict=True)), self.at_least, self.at_most


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Different(Rule):
    """No two of the cells are equal."""

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        # With a cell for each value, each value must occur.
        places, least = puzzle._places(self.cells), int(len(self.cells) >= len(puzzle.domain))
        for value in puzzle.domain:
            yield Constraint(places, occurrences(value, puzzle.domain, least, 1))

    def _encode(self, encoding: Encoding) -> None:
        formula, domain = encoding.formula, encoding.puzzle.domain
        if len(self.cells) > len(domain):  # A solver would take for ever to see that.
            formula.add([])
            return
        choices = [encoding.choice(cell) for cell in self.cells]
        state = formula.exactly_one if len(choices) == len(domain) else formula.at_most_one
        for value in domain:
            state([choice[value] for choice in choices if value in choice])

    def _post(self, model: CpEncoding) -> None:
        if model.tuned and model.choices:  # The Booleans are there already.
            self._encode(model)
        else:
            model.cp.add_all_different(model.numbers(self.cells))


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Table(Rule):
    """The cells take one of these rows of values."""

    rows: tuple[tuple[int, ...], ...] = ()

    def __init__(
        self, cells: Iterable[Cell], rows: Iterable[Iterable[int]], *, name: str | None = None
    ) -> None:
        super().__init__(cells, name=name)
        width, most = len(self.cells), limits.RULES_SIZE // len(self.cells) - 1
        listed = [*islice(_each(rows, "rule.rows_no_list"), most + 1)]
        if len(listed) > most:
            raise PuzzleError(say("rule.too_large", most=limits.RULES_SIZE))
        is_plain = {*map(type, listed)} <= {list, tuple}
        if not is_plain or {*map(type, chain.from_iterable(listed))} != {int}:
            listed = [_numbers(row, "rule.a_value") for row in listed]
        for number, row in enumerate(listed, 1):
            if len(row) != width:
                raise PuzzleError(say("rule.row_length", number=number, values=row, cells=width))
        vars(self).update(rows=tuple(dict.fromkeys(map(tuple, listed))))

    def __hash__(self) -> int:
        """Most tables are never compared, and so never need their rows in order."""
        return hash((frozenset(self.cells), len(self.rows)))

    def _constraints(self, puzzle: Puzzle) -> Iterator[Constraint]:
        columns = tuple(range(len(self.cells)))
        yield Constraint(puzzle._places(self.cells), AnyRow(self.rows), columns)

    def _encode(self, encoding: Encoding) -> None:
        choices = [encoding.choice(cell) for cell in self.cells]
        rows = [x for x in self.rows if all(v in c for v, c in zip(x, choices, strict=True))]
        encoding.formula.table(choices, rows)

    def _post(self, model: CpEncoding) -> None:
        # Python would be slow to write out a long one, but only that can be switched off.
        if model.tuned and model.choices and (len(self.rows) <= 1000 or not model.is_whole):
            self._encode(model)
        else:
            model.cp.add_allowed_assignments(model.numbers(self.cells), self.rows)

    @cached_property
    def _meaning(self) -> Hashable:
        in_order = itemgetter(*sorted(range(len(self.cells)), key=self.cells.__getitem__))
        return in_order(self.cells), frozenset(map(in_order, self.rows))


Added = Sum | Different | Table
"""The types that a user can add to a puzzle."""


def _each(items: Iterable[Any], complaint: str) -> Iterator[Any]:
    try:
        return iter(items)
    except TypeError:
        raise PuzzleError(say(complaint, value=items)) from None


def _cells(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    plain = []
    for cell in islice(_each(cells, "rule.not_a_cell"), limits.RULES_SIZE + 1):
        try:
            row, column = cell
            plain.append((index(row), index(column)))
        except (TypeError, ValueError):
            raise PuzzleError(say("rule.not_a_cell", value=cell)) from None
    if len(plain) > limits.RULES_SIZE:
        raise PuzzleError(say("rule.too_large", most=limits.RULES_SIZE))
    if not plain:
        raise PuzzleError(say("rule.no_cells"))
    return tuple(plain)


def _numbers(numbers: Iterable[int], what: str) -> tuple[int, ...]:
    return tuple(whole_number(x, what) for x in _each(numbers, "rule.numbers_no_list"))


def _name(name: str | None) -> str | None:
    """It goes into sentences, terminals and the text form as it is."""
    if name is None:
        return None
    if not isinstance(name, str) or not name.isprintable() or len(name) > limits.RULE_NAME:
        raise PuzzleError(say("rule.bad_name", most=limits.RULE_NAME))
    return name.strip() or None
