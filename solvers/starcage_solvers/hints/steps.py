"""Human steps, and how they are joined and put into words.

A *mark* is a value in a cell. *Notes* are a player's pencil marks: what is placed, and what is
still possible. A *deduction* changes the notes; a *step* is a deduction put into words. Only a
search looks at a solution, and nothing assumes that there is only one.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from starcage_common.messages import Message, Series, say, speaking
from starcage_common.pickling import PickledInOrder
from starcage_models.core.grid import Cell

Mark = tuple[int, int, int]
"""(row, column, value). A star is 1."""

SUPPOSITION = 5
NESTED_CASES = 6
PART_WORDS = 30

# A rule's name, in quotes, is the user's text: no sentence ends in it.
_UNQUOTED = "(?![^“]*”)"
# A cell's name, such as r1c2, keeps its small letter.
_SENTENCE_START = re.compile(rf"(?:^|(?<=\. ))[a-z](?!\d){_UNQUOTED}")
_BREAK = re.compile(rf"(?<=[.;]) {_UNQUOTED}")


@dataclass(frozen=True, slots=True)
class Part:
    """One deduction of a step."""

    text: str
    cells: tuple[Cell, ...]
    place: tuple[Mark, ...]
    remove: tuple[Mark, ...]
    supposed: bool
    """Whether its marks hold only under a supposition."""

    def to_json(self) -> dict[str, Any]:
        return {"text": self.text, **_lists(self), "supposed": self.supposed}


@dataclass(frozen=True)
class Step(PickledInOrder):
    technique: str
    """The rule's name, the same in every language."""
    rung: int
    text: str
    """The whole reasoning: the parts, and then the conclusion."""
    place: tuple[Mark, ...]
    remove: tuple[Mark, ...]
    cells: tuple[Cell, ...]
    """The cells that the reasoning is about."""
    nudge: str = ""
    """Where to look."""
    conclusion: str = ""
    parts: tuple[Part, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return {
            "technique": self.technique,
            "rung": self.rung,
            "text": self.text,
            **_lists(self),
            "nudge": self.nudge,
            "conclusion": self.conclusion,
            "parts": [part.to_json() for part in self.parts],
        }


def _lists(told: Step | Part) -> dict[str, Any]:
    return {key: [*map(list, getattr(told, key))] for key in ("place", "remove", "cells")}


class Deduction(NamedTuple):
    technique: str
    rung: int
    reason: Message | Series | None
    """Whole sentences, true of the notes just before it. None if the links say it all."""
    place: Sequence[Mark] = ()
    remove: Sequence[Mark] = ()
    cells: Sequence[Cell] = ()
    """The cells whose notes the reasoning reads."""
    impossible: bool = False
    """Whether this shows that the notes allow no solution."""
    nudge: Message | None = None
    conclusion: Message | Series | None = None
    """One or more main clauses, without a full stop."""
    is_explicit: bool = False
    """Whether the reason itself says what follows."""
    links: Sequence["Deduction"] = ()
    """The deductions that lead up to it."""
    supposed: bool = False
    again: Callable[[Any], Iterable["Deduction"]] | None = None
    """Asks the same rule at the same place, of other notes."""
    reason_for: Callable[[Sequence[Mark]], Message | Series] | None = None
    """Words the reason for the marks that it removes, as a chain may cut those down."""
    assumed: Sequence[Mark] = ()
    """Marks that it takes as ruled out, though the player has not crossed them out."""

    def step(self, language: str) -> Step:
        with speaking(language):
            parts = tuple(self.parts())
            return Step(
                self.technique,
                self.rung,
                self._text(parts),
                tuple(self.place),
                tuple(self.remove),
                tuple(self.cells),
                worded(self.nudge) if self.nudge else "",
                f"{worded(self._claim)}.",
                parts,
            )

    def parts(self, is_link: bool = False) -> Iterator[Part]:
        for link in self.links:
            yield from link.parts(is_link=True)
        told = [self.reason] if self.reason else []
        if is_link and self.conclusion and not self.is_explicit:
            told.append(Message("hints.so", claim=self.conclusion))
        *first, last = _short_pieces(" ".join(map(worded, told)))
        cells = tuple(self.cells)
        yield from (Part(text, cells, (), (), self.supposed) for text in first)
        if last:
            yield Part(last, cells, tuple(self.place), tuple(self.remove), self.supposed)

    def words(self, language: str = "en") -> int:
        with speaking(language):
            return len(self._text(self.parts()).split())

    def fits(self, words: int) -> bool:
        """In both languages. Dutch may take a few more."""
        english = self.words()
        return english < 0.8 * words or max(english, self.words("nl")) <= words

    @property
    def _claim(self) -> object:
        return Message("hints.no_solution") if self.impossible else self.conclusion

    def _text(self, parts: Iterable[Part]) -> str:
        ending = say("hints.so", claim=self._claim)
        return " ".join([*(part.text for part in parts), ending])


def worded(message: object) -> str:
    """With a capital for each sentence, since one may start with a value such as `row 2`."""
    return _SENTENCE_START.sub(lambda letter: letter[0].upper(), str(message))


def _short_pieces(text: str) -> list[str]:
    """Cut between sentences, where that is needed to keep a part short."""
    pieces = [""]
    for sentence in _BREAK.split(text):
        if pieces[-1] and pieces[-1].count(" ") + sentence.count(" ") + 2 > PART_WORDS:
            pieces.append("")
        pieces[-1] = f"{pieces[-1]} {sentence}".lstrip()
    return pieces


def sentences(items: Iterable[object]) -> Series:
    return Series(items, " ")


def look_at(where: object) -> Message:
    return Message("hints.look_at", where=where)


def joined(chain: Sequence[Deduction]) -> Deduction:
    """The last deduction, with the others leading up to it. It takes the name of the hardest."""
    *earlier, last = chain
    if not earlier:
        return last
    hardest = max(reversed(chain), key=lambda link: link.rung)
    return Deduction(
        hardest.technique,
        hardest.rung,
        None,
        [mark for link in chain for mark in link.place],
        list(dict.fromkeys(mark for link in chain for mark in link.remove)),
        sorted({cell for link in chain for cell in link.cells}),
        last.impossible,
        chain[0].nudge,
        last.conclusion,
        links=[*earlier, last._replace(is_explicit=True)],
    )


def refutation(
    said: Message, mark: Mark, gone: Sequence[Mark], links: Iterable[Deduction]
) -> Deduction:
    """Rung 5: suppose the mark, which rules out `gone`. The links end in a contradiction."""
    chain = [Deduction("supposition", SUPPOSITION, said, [mark], gone, [mark[:2]]), *links]
    return Deduction(
        "supposition",
        SUPPOSITION,
        None,
        remove=[mark],
        cells=sorted({cell for link in chain for cell in link.cells}),
        links=[link._replace(supposed=True) for link in chain],
    )


def from_mistake(why: Deduction) -> Deduction:
    """What follows from a wrong entry holds no more than what follows from a supposition."""
    return why._replace(supposed=True, links=[*map(from_mistake, why.links)])


def needed(chain: Sequence[Deduction]) -> list[Deduction]:
    """The last deduction of the chain, after those that change a cell that it rests on."""
    kept = [chain[-1]]
    read = set(chain[-1].cells)
    for link in reversed(chain[:-1]):
        if any(mark[:2] in read for mark in (*link.place, *link.remove)):
            kept.append(link)
            read.update(link.cells)
    return kept[::-1]


def entries(position: Mapping[Cell, int]) -> Deduction:
    """Cells that are filled without a reason: by the setter, or by a player."""
    return Deduction("entries", 1, None, [(*cell, value) for cell, value in position.items()])


def struck_out(marks: Sequence[Mark]) -> Deduction:
    """Marks that are removed without a reason."""
    return Deduction("entries", 1, None, remove=marks)
