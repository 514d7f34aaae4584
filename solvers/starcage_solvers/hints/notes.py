"""What a kind's ladder must do with a player's notes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from starcage_common.messages import Message
from starcage_models.core.grid import Cell
from starcage_solvers.hints.steps import NESTED_CASES, Deduction, Mark


class Notes(ABC):
    @property
    @abstractmethod
    def solved(self) -> bool:
        """Whether everything is placed, and no rule is broken."""

    @abstractmethod
    def deduce(self, highest: int) -> Deduction | None:
        """A contradiction or some progress, from the lowest rung up to `highest` that has any."""

    @abstractmethod
    def contradiction(self, words: int) -> Deduction | None:
        """For notes that allow no solution: why, if that can be told in so many words."""

    @abstractmethod
    def apply(self, deduction: Deduction) -> None:
        """Take in its `place` and `remove`. A player's entries and suppositions come as `place`."""

    @abstractmethod
    def claim(self, mark: Mark, holds: bool) -> Message:
        """A main clause without a full stop: `r1c2 is 5`, or `r1c2 is not 5`."""

    def suppose(self, words: int) -> Deduction | None:
        """Rung 5: the shortest refutation that a fixed amount of work finds, if it is so short."""
        return None

    def choices(self) -> Iterable[Mark]:
        """Every open mark that a search may settle, the most useful first."""
        return ()

    def rung_of_search(self) -> int:
        """5 if a search only stands in for suppositions that are too long to tell, else 6."""
        return NESTED_CASES

    def take_for_granted(self) -> list[Mark]:
        """Rule out and return what needs no telling, for a player who marks only what is placed."""
        return []

    def next_deduction(self, words: int) -> Deduction | None:
        return self.deduce(NESTED_CASES) or self.suppose(words)

    def easiest_entry(self, noted: Iterable[Cell], words: int) -> Deduction | None:
        """The shortest reasoning that fills a cell or changes a noted one, if it is short.

        Where a cross fills a cell too, any deduction will do.
        """
        return self.next_deduction(words)
