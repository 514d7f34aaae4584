"""What all puzzles have in common.

A puzzle has *cells*, and a solution gives each cell a small *value*: 1 for a star and 0 for none,
or a digit. A sentence counts as a ragged grid, with a row for each word. A *unit* is a group of
cells that one rule speaks of: a row, a column, a region, a box, a cage or a word.
"""

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, Self

from starcage_common.frozen import Frozen
from starcage_common.messages import Message, Series, say
from starcage_common.pickling import PickledInOrder
from starcage_models.core.grid import Cell, cell_name

if TYPE_CHECKING:  # To solve a plain puzzle takes no rule objects, which are slow to import.
    from starcage_models.core.rules import Added, Rule

Values = bytes | tuple[int, ...]
"""One value for each cell, in reading order: bytes, unless the puzzle's digits don't fit those."""


def as_bytes(values: Values) -> bytes:
    """To be hashed in the same way everywhere."""
    return values if isinstance(values, bytes) else repr(values).encode()


class Unit(Frozen):
    """The cells that one rule speaks of."""

    rule: str
    """`row`, `column`, `region`, `box`, `cage` or `word`; in a conflict also `given` or `rule`."""
    label: str
    """How people tell it from the others of its rule: `3` for the third row, `A`, `XMAS`."""
    cells: tuple[Cell, ...]

    def __init__(self, rule: str, label: str, cells: tuple[Cell, ...]) -> None:
        vars(self).update(rule=rule, label=label, cells=cells)

    def __str__(self) -> str:
        if self.rule == "rule" and not self.label.isdecimal():
            return say("unit.named_rule", label=self.label)
        return say(f"unit.{self.rule}", label=self.label)


class Violation(Frozen):
    """One broken rule."""

    rule: str
    cells: tuple[Cell, ...]
    message: str

    def __init__(self, rule: str, cells: tuple[Cell, ...], message: str) -> None:
        vars(self).update(rule=rule, cells=cells, message=message)


class Puzzle(Frozen, ABC, uncompared=["_added"]):
    """Immutable, hashable and picklable. `str(puzzle)` is its text form."""

    kind: ClassVar[str]
    _empty: ClassVar[int | None] = None
    """The value of a cell that holds nothing, if there is one. A player crosses such a cell out."""
    _mark: ClassVar[str] = "a 1"
    """What a cell has if it is not empty, in the comments of an export."""
    _has_pencil_marks: ClassVar[bool] = False
    """Whether a position may list the digits that a cell can still have."""
    _added: tuple["Added", ...] = ()
    _added_set: frozenset["Rule"] = frozenset()
    """The same rules, as their order does not count for equality."""

    @cached_property
    @abstractmethod
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""

    @cached_property
    @abstractmethod
    def units(self) -> tuple[Unit, ...]: ...

    @property
    def title(self) -> str:
        """A few words for a heading: `Stardoku 10×10, 2 stars`."""
        more = [Message("puzzle.added_rules", rules=self._added)] if self._added else []
        return str(Series([*self._title_parts(), *more], ", "))

    @abstractmethod
    def _title_parts(self) -> Iterable[object]: ...

    @property
    @abstractmethod
    def domain(self) -> Sequence[int]:
        """The values that a cell can take, in rising order. A range, unless they have gaps."""

    @cached_property
    def rules(self) -> tuple["Rule", ...]:
        """Its own, its givens, and those that were added."""
        own = (
            form._changed(name=" ".join(map(str, rule._units)) or rule.name, _units=())
            for rule in (*self._own_rules(), *self._given_rules())
            for form in rule._public_forms()
        )
        return (*own, *self._added)

    def with_rules(self, *rules: "Rule") -> Self:
        """A new puzzle, whose solutions keep to these rules too."""
        from starcage_models.core import added

        distinct = tuple(dict.fromkeys((*self._added, *added.fitted(self, rules))))
        added.check_limits(distinct)
        return self._with_added(distinct)

    def _with_added(self, rules: Sequence["Added"]) -> Self:
        """These in place of the added rules that it has."""
        return self._replace(_added=tuple(rules), _added_set=frozenset(rules))

    @property
    def _is_plain(self) -> bool:
        """Whether it is no variant, and has no added rules. It may have givens."""
        return not self._added

    @abstractmethod
    def _own_rules(self) -> Iterable["Rule"]:
        """Those of its kind."""

    def _given_rules(self) -> Iterator["Rule"]:
        from starcage_models.core.rules import Sum

        for unit, value in zip(self._given_units, self.givens.values(), strict=True):
            yield Sum._between(value, value, unit.cells, unit)

    def _added_rules(self) -> Iterator["Rule"]:
        """As the engines take them."""
        for rule, unit in zip(self._added, self._added_units, strict=True):
            yield rule._changed(_units=(unit,))

    def _all_rules(self) -> Iterable["Rule"]:
        """Every model, export, count and conflict is made from these."""
        return chain(self._own_rules(), self._given_rules(), self._added_rules())

    def _implied_rules(self, off: Container[str] = ()) -> Iterable["Rule"]:
        """They follow from their units, or from all the rules if they name none."""
        return ()

    def _violations(self, values: Values) -> list[Violation]:
        """The rule check. It shares no code with the rules' translations, or with any engine."""
        found = self._own_violations(values)
        if self._added:
            from starcage_models.core import added

            found += (Violation("rule", x.cells, why) for x, why in added.broken(self, values))
        return found

    @abstractmethod
    def _own_violations(self, values: Values) -> list[Violation]: ...

    def _packed(self, values: Iterable[int]) -> Values:
        return bytes(values) if self._fits_bytes else tuple(values)

    @cached_property
    def _fits_bytes(self) -> bool:
        return self.domain[0] >= 0 and self.domain[-1] < 256

    @property
    def _value_list(self) -> object:
        """For a message: `1 to 6`, or `2, 3, 5 or 7`."""
        values = self.domain
        if isinstance(values, range) and len(values) > 2:
            return Message("rule.between", low=values[0], high=values[-1])
        return Series(values, ", ", "grammar.or")

    def _cell_text(self, cell: Cell) -> str:
        """How a rule's line in the text form names it."""
        return cell_name(cell)

    def _cell_said(self, cell: Cell) -> object:
        """How a message names it."""
        return cell

    def _rule_lines(self) -> list[str]:
        """The end of the text form."""
        if not self._added:
            return []
        from starcage_models.core import added

        return [added.line(self, rule) for rule in self._added]

    @abstractmethod
    def _solution_text(self, values: Values) -> str: ...

    @abstractmethod
    def _solution_json(self, values: Values) -> Any: ...

    @property
    @abstractmethod
    def _instructions(self) -> tuple[str, ...]:
        """Paragraphs of rules, for the front of a booklet."""

    @property
    def givens(self) -> Mapping[Cell, int]:
        """The cells that are filled in advance."""
        return {}

    @cached_property
    def _is_binary(self) -> bool:
        """Whether a cell is either empty or marked, so that one Boolean does for it."""
        return self._empty == 0 and self.domain == range(2)

    @property
    def _given_units(self) -> tuple[Unit, ...]:
        return tuple(Unit("given", cell_name(cell), (cell,)) for cell in self.givens)

    @cached_property
    def _added_units(self) -> tuple[Unit, ...]:
        """An added rule goes by its name, or else by its number."""
        rules = enumerate(self._added, 1)
        return tuple(Unit("rule", rule.name or str(number), rule.cells) for number, rule in rules)

    @property
    def _conditions(self) -> tuple[Unit, ...]:
        """All that a conflict may be made of."""
        return self.units + self._given_units + tuple(dict.fromkeys(self._added_units))

    @property
    def _unknowns(self) -> tuple[Cell, ...]:
        """For each cell, the first one that always has the same value. Rules name only those."""
        return self.cells

    def _with_only(self, units: Iterable[Unit]) -> Self | None:
        """The puzzle that these units make, if its kind has such a puzzle."""
        return None

    def _without_each_clue(self) -> Iterator[tuple[Unit, Self]]:
        """Each clue, given or added rule, and the puzzle without it."""
        for unit in self._given_units:
            yield unit, self._without_given(*unit.cells)
        for unit in dict.fromkeys(self._added_units):
            rules = zip(self._added, self._added_units, strict=True)
            yield unit, self._with_added([rule for rule, own in rules if own != unit])

    def _canonical_form(self) -> object:
        """Its `repr` is the same for plain puzzles that differ only in how they are laid down."""
        return str(self)

    def _has_same(self, other: Self, unit: Unit) -> bool:
        """Whether this unit of the other puzzle is in this one too, unchanged."""
        return any(own.label == unit.label for own in self.units)

    def _without_given(self, cell: Cell) -> Self:
        return self

    def _deciding_cells(self, solution: Values) -> Iterable[Cell]:
        """Every other solution differs from this one in at least one of these cells."""
        return self.cells

    def _letters_in(self, cells: Iterable[Cell]) -> tuple[str, ...]:
        """The letters that stand for these cells' values, in a puzzle that has any."""
        return ()

    @cached_property
    def _cell_of_letter(self) -> dict[str, Cell]:
        """Its first cell, in a puzzle that has letters."""
        firsts = dict.fromkeys(self._unknowns)
        return dict(zip(self._letters_in(firsts), firsts, strict=True))

    @cached_property
    def _index(self) -> dict[Cell, int]:
        return {cell: index for index, cell in enumerate(self.cells)}

    def _places(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return tuple(map(self._index.__getitem__, cells))

    def __getstate__(self) -> dict[str, Any]:
        return self._asdict()  # Cached properties would make a pickle many times as large.


class Solution(Frozen, PickledInOrder):
    """A value for every cell, right or wrong. `str(solution)` is its text form."""

    __slots__ = "puzzle", "values"  # There may be millions.
    puzzle: Puzzle
    values: Values

    def __init__(self, puzzle: Puzzle, values: Values) -> None:
        object.__setattr__(self, "puzzle", puzzle)
        object.__setattr__(self, "values", values)

    def __getitem__(self, cell: Cell) -> int:
        return self.values[self.puzzle._index[cell]]

    def __str__(self) -> str:
        return self.puzzle._solution_text(self.values)

    def __repr__(self) -> str:
        return f"Solution({str(self)!r})"

    def to_json(self) -> Any:
        """Rows of `.` and `*`, rows of integers, or the sentence in digits."""
        return self.puzzle._solution_json(self.values)

    def violations(self) -> list[Violation]:
        """Every rule that this breaks."""
        return self.puzzle._violations(self.values)
