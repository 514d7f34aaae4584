"""Searching a document for the parts that have the shape of a puzzle."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from starcage_models.core.errors import PuzzleError
from starcage_models.formats.data import NULL, STARS_KEY, Context, Group, plain_key
from starcage_models.formats.format import Found, Options, PuzzleText
from starcage_models.formats.lines import Line, quoted
from starcage_models.formats.pieces import Piece

_ANSWER = re.compile("sol(ution|ved|n)?s?$|^sol(ution|ved)|answer")
_SETTINGS = re.compile("(?i)meta|option|setting|variant|config|rule|info|param")
_FACT = re.compile("star|queen|^k$|digit|sign|op|zero|min|hid")
_GIVENS = re.compile("(?i)given|prefill|preset|fixed|initial|blocked")
_RECORD_KEYS = 12
"""A mapping with more keys is a collection."""


class Searcher:
    def __init__(
        self,
        lines: Sequence[Line],
        options: Options,
        in_text: Callable[[str, str | None], list[Piece]],
    ) -> None:
        """`in_text` reads a string, with the star count that stands beside it."""
        self._line, self._options, self._in_text = lines[0], options, in_text
        # The top of a document may name the game.
        self._title = [Line(lines[0].number, " ".join(line.raw[:2000] for line in lines[:40]))]
        # Cages first: their labels alone may have the shape of regions.
        self._readers = [f.from_data for f in reversed(options.formats()) if f.from_data]

    def pieces(self, value: Group | str, context: Context) -> Iterator[Piece]:
        if _ANSWER.search(plain_key(context.key)):
            return
        if isinstance(value, str):
            yield from self._in_string(value, context)
            return
        context = context._replace(facts=_facts(value, context.facts))
        if piece := self._as_puzzle(value, context):
            yield piece
            return
        is_record = any(value.keys) and len(value.keys) <= _RECORD_KEYS
        seen = set()
        for key, inner in value.items():
            found = list(self.pieces(inner, Context(key or context.key, context.facts)))
            if is_record and len(found) == 1 and isinstance(found[0].outcome, Found):
                if (puzzle := found[0].outcome.puzzle) in seen:  # As labels and as colours, say.
                    continue
                seen.add(puzzle)
                found[0].notes += _notes_on_givens(value)
            yield from found

    def _as_puzzle(self, group: Group, context: Context) -> Piece | None:
        for read in self._readers if len(group.values) > 1 else ():
            text = PuzzleText([self._line], self._options, self._title)
            try:
                if puzzle := read(group, context, text):
                    return Piece(self._line.number, Found(puzzle, text))
            except PuzzleError as fault:
                where = f"in {quoted(context.key)}, " if context.key else ""
                return Piece(self._line.number, PuzzleError(f"{where}{fault}"))
        return None

    def _in_string(self, text: str, context: Context) -> list[Piece]:
        """Any word is a sentence, so only its key can make it one."""
        is_named = plain_key(context.key) in ("puzzle", "sentence") and " " in text.strip()
        if not is_named and len(text) < 8:
            return []
        pieces = self._in_text(text, context.fact(STARS_KEY))
        return [piece for piece in pieces if is_named or piece.board_size > 3]


def _facts(group: Group, above: Mapping[str, str]) -> Mapping[str, str]:
    """The nearest come first. In a program with several boards, a name may have several values."""
    own: dict[str, set[str]] = {}
    for key, value in _plain_values(group):
        if _FACT.search(key):
            own.setdefault(key, set()).add(value)
    facts = {key: min(values) for key, values in own.items() if len(values) == 1}
    return facts | {key: value for key, value in above.items() if key not in own} if own else above


def _plain_values(group: Group) -> Iterator[tuple[str, str]]:
    """With those of its settings."""
    for key, value in group.items():
        if key and isinstance(value, str):
            yield plain_key(key), value
        elif isinstance(value, Group) and _SETTINGS.search(key):
            yield from _plain_values(value)


def _notes_on_givens(record: Group) -> list[str]:
    """They have no common shape."""
    return [
        f"{quoted(key)} was skipped: if it fills cells in advance, the puzzle is another."
        for key, value in record.items()
        if _GIVENS.search(key) and isinstance(value, Group)
        if set(value.leaves()) - {"0", "", ".", NULL, "False"}
    ]
