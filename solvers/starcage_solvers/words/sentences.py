"""Every sentence that a list of words can make: with one solution, and no word to spare.

A word with new letters may add solutions, so the search can't stop at a sentence that has one.
It stops where there is none, or where a word is *implied*: the others have all its letters, and
the same solutions without it. Such a word could be dropped from every longer sentence too.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from starcage_models.core import limits
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.words.joining import Keys


class _Draft(NamedTuple):
    added: tuple[str, ...]
    known: Keys
    without: tuple[Keys, ...]
    """What would be known without each of the added words."""

    def longer(self, word: str) -> "_Draft | None":
        """None if no sentence has all these words."""
        known = self.known.joined(word)
        if not known.keys or _are_same(known, self.known):
            return None
        without = [keys.joined(word) for keys in self.without]
        if any(_are_same(known, keys) for keys in without):
            return None
        return _Draft((*self.added, word), known, (*without, self.known))

    @property
    def is_finished(self) -> bool:
        return self.known.is_unique and not any(keys.is_unique for keys in self.without)


def _are_same(known: Keys, looser: Keys) -> bool:
    return len(known.letters) == len(looser.letters) and len(known.keys) == len(looser.keys)


def additions(
    asked: Sequence[str], words: Sequence[str], budget: Budget
) -> Iterator[tuple[str, ...]]:
    """Each choice of words that finishes the asked ones. One word alone is a last resort."""

    def grown(draft: _Draft, words: Sequence[str]) -> Iterator[tuple[str, ...]]:
        if len(asked) + len(draft.added) == limits.WORD_COUNT:
            return
        fitting: list[str] = []
        for word in words:
            budget.check()
            if longer := draft.longer(word):
                if longer.is_finished:
                    yield longer.added
                yield from grown(longer, fitting)  # So the commonest words come first.
                fitting.append(word)

    start = _Draft((), Keys.solving(Words(asked), budget) if asked else Keys("", [b""]), ())
    if start.is_finished:
        yield ()
    alone, has_longer = [], False
    for added in grown(start, words):
        if asked or added[1:]:
            has_longer = True
            yield added
        else:
            alone.append(added)
    if not has_longer:
        yield from alone
