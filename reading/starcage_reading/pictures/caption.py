"""The text that goes with a board, and the variant that it may name, in English or Dutch."""

import re
from functools import cached_property
from itertools import takewhile

from starcage_reading.keys import lacking_rules
from starcage_reading.pictures.surroundings import Surroundings

_HEADING = re.compile(r"(?i)(stardoku|calcudoku) ?\d+ ?[x×] ?\d+")
"""As `Puzzle.title` starts."""
_SHORT_TITLE = re.compile(_HEADING.pattern + r"\W*variant")
_NUMBERED = re.compile(r"\d+\. ")
_VARIANT = re.compile(
    r"(?i)(added|extra|additional) ?(rules?|regels?)|\b(no|without|geen|zonder) ?(regions|gebieden)"
    r"|regionless|two ?sets ?of ?\w+|twee ?stellen ?\w+|(boxes ?of|blokken ?van) ?\d+\W?\d*"
    r"|\d ?[x×] ?\d (box|block|blok)"
    r"|\b(no|geen) ?(repeats?|herhaling) ?(with)?in ?(a|een|any)? ?(cages?|kooi)"
    r"|\bkiller\b|\bgaps\b|\bdiagonalen\b|paardensprong"
)
_COUNT = re.compile(
    r"(?i)(\d+) ?(?:stars?|ster|sterren|★)? ?(?:a|per|in each|in every|in elke?) ?"
    r"(?:row|column|region|rij|kolom|gebied)"
)
_LOOKALIKE = re.compile(r"(?<![A-Za-z'])[OolI](?=(?:to|tot|t/m)?(?![A-Za-z']))")
_NUMBER = r"-?\d{1,3}"
_DIGITS = re.compile(
    rf"(?i)(?:(?P<word>digits|cijfers)|numbers|getallen|values|\buse|\{{)[ :]*(?:from|van)? ?"
    rf"(?:(?P<low>{_NUMBER}) ?(?:to|through|t/m|tot ?en ?met|tot|-|\.\.+|…) ?(?P<high>{_NUMBER})"
    rf"|(?P<list>{_NUMBER}(?:(?: ?[,.] ?|,? and |,? en | ){_NUMBER}){{2,}}))"
)


class Caption:
    def __init__(self, surroundings: Surroundings, size: int) -> None:
        self._size = size
        above: list[str] = []
        for paragraph in surroundings.above:
            above.insert(0, paragraph)
            if _HEADING.search(paragraph):  # What lies beyond is about other puzzles too.
                break
        self.has_heading = any(map(_HEADING.search, above))
        # In a booklet the next puzzle may follow closely.
        below = takewhile(
            lambda text: not (self.has_heading and _NUMBERED.match(text)), surroundings.below
        )
        self._paragraphs = [_tidied(text) for text in (*above, *below)]

    @property
    def starts_at_zero(self) -> bool:
        return [*range(self._size)] in self._digit_sets.values()

    def variant(self) -> str | None:
        """The words that name one."""
        for text in self._paragraphs:
            if name := _VARIANT.search(text):
                return name[0]
            # Plain rules say "no repeats" too, of rows and columns.
            if words := [word for word in lacking_rules(text) if "repeat" not in word.lower()]:
                return words[0]
            counts = list(_COUNT.finditer(text))
            if len({count[1] for count in counts}) > 1:
                return text[counts[0].start() : counts[-1].end()]
        plain = [*range(self._size)], [*range(1, self._size + 1)]
        named = [words for words, digits in self._digit_sets.items() if digits not in plain]
        named += [x[0] for x in map(_SHORT_TITLE.search, self._paragraphs) if x]
        return named[0] if named else None

    @cached_property
    def _digit_sets(self) -> dict[str, list[int]]:
        """By their words. Rules for all sizes may give those of another size, as an example."""
        found = {}
        for text in self._paragraphs:
            for said in _DIGITS.finditer(text):
                if said["list"]:
                    digits = sorted(map(int, re.findall(_NUMBER, said["list"])))
                else:
                    digits = [*range(int(said["low"]), int(said["high"]) + 1)]
                is_example = digits == [*range(1, len(digits) + 1)] and not _HEADING.search(text)
                if len(digits) == self._size or (said["word"] and not is_example):
                    found[said[0]] = digits
        return found


def _tidied(text: str) -> str:
    """With one kind of dash, and with digits for the lone letters that look like them."""
    return _LOOKALIKE.sub(lambda x: "0" if x[0] in "Oo" else "1", re.sub("[−–—]", "-", text))
