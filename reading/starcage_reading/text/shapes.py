"""What a line looks like on its own."""

import re

from starcage_models.calcudoku.signs import operator_of
from starcage_models.core import limits
from starcage_reading import notations, values
from starcage_reading.calcudoku.cage_lines import scan
from starcage_reading.calcudoku.clues import clues_in, is_row_of_clues
from starcage_reading.calcudoku.lists import cages_in
from starcage_reading.excerpt import Document, Shape
from starcage_reading.keys import NO_RULE, Meaning, Setting, meaning_of
from starcage_reading.lines import ID_MARK, Line, is_added_rule, is_aside, is_rule
from starcage_reading.patterns import pattern
from starcage_reading.stardoku.task import is_task
from starcage_reading.words.sentence import has_marked_words

LETTER = pattern(r"[^\W\d]\d*")
"""A label that is no word."""

_LONGEST_CAGE_LIST = 9000
_WORD = pattern(r"[^\W\d_]{3,}")
_CAPTION = pattern(r"\W*[^\W\d_][a-z]{3,}\W+|[A-Z]{4,}:|</?\w+>|\w+://.*|www\..*")
_FAULTY_CLUE = pattern(r"[a-zA-Z]\d{0,3}:? (?=\S*\d)(?=\S*[^\w\s,.#])[^\s,]{2,9}")
_NUMBERED = pattern(r"(?i)[a-z]{2,} ?[:=.] ?[\d,.]+|v\d+\.[\d.]+")
"""Such as `id: 17`."""
_DIGIT = pattern(r"[\d?]")
_DATE = pattern(r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{4}")
_PAIRS = pattern(r"(?i)\br\d+c\d+|[(\[] ?\d+[, ] ?\d+ ?[)\]]|(?<![\d,])\d+,\d+[ |]+\d+,\d+(?!,)")
_KEY_AND_VALUE = pattern(r"([^\W\d][\w -]{1,30}?) ?[:=] ?(.*)")
_KEY_AND_NUMBER = pattern(r"([^\W\d]{2,}(?: per \w+)?) ((?:r ?\d|[(\[{]?[-−]?\d|[a-z]+=).*)")
_STAR_COUNT = pattern(r"(?i)(\d\d?)[ -]?(?:stars?|ster|sterren|[★⭐*])(?: (?:per|in each) .*)?")
_NO_REPEATS = pattern(r"(?i)no[ _-]repeats?(?: in (?:a cage|cages))?\.?")
_UNIT_STARS = pattern(r"(?i)stars ?:? ?([^\W\d]+ ?=.*|(?:row|col|region)\w* ?:? ?\d.*)")
_SPAN_FROM_ZERO = pattern(r"(?!(?i:digits) )\S{4,7}(?= 0-\d\d?$)")
"""A mistyped `digits 0-5`."""
_EXAMPLES = {
    "sum": "sum r1c1 r2c2 = 1",
    "different": "different r1c1 r2c2",
    "table": "table r1c1 r1c2 = 0 1, 1 0",
    "digits": "digits 1,2,3,5",
    "boxes": "boxes 2x3",
}
_OFF_IN_A_COMMENT = (
    Meaning.GIVENS,
    Meaning.BLOCKED,
    Meaning.DIGITS,
    Meaning.UNIT_STARS,
    Meaning.BOXES,
)


def shape_of(line: Line) -> Shape:
    """GRID for whatever has no sign of being something else. Its neighbours may say more."""
    text = line.text
    if isinstance(line, Document):
        return Shape.WHOLE if line.excerpts else Shape.RULE
    if text.isalnum():
        return Shape.GRID
    if text.startswith(ID_MARK):
        return Shape.ID
    if is_added_rule(line):
        return Shape.RULE
    if text != "no repeats" and says_no_repeats(line):  # A sentence, unless it follows cages.
        return Shape.PROSE
    if text.isupper() and line.is_letters:
        return Shape.PROSE if is_prose(line) else Shape.GRID
    if ":" in text and has_marked_words(line):  # As `HOLES:prime`, which is no key.
        return Shape.PROSE
    if is_aside(line) or is_rule(line):
        return Shape.RULE if setting_of(line).meaning is Meaning.STARS else Shape.COMMENT
    if notations.is_marked(line):
        return Shape.WHOLE
    if (_WORD.search(text) or not text.isascii()) and setting_of(line).meaning not in NO_RULE:
        return Shape.RULE
    if not _DIGIT.search(text):
        return Shape.PROSE if is_prose(line) else Shape.GRID
    if _DATE.fullmatch(text) or _NUMBERED.fullmatch(text):
        return Shape.PROSE
    if is_task(line):  # Or a row of a large grid.
        return Shape.WHOLE if len(line.cells) > limits.STARDOKU_SIZE else Shape.GRID
    if _are_clues(line):
        return Shape.CLUES
    if _is_cage(line):
        return Shape.WHOLE if cages_in(line)[3:] else Shape.CAGES
    return Shape.PROSE if is_prose(line) else Shape.GRID


def says_no_repeats(line: Line) -> bool:
    return line.text[:2].lower() == "no" and bool(_NO_REPEATS.fullmatch(" ".join(line.words)))


def is_whole_board(line: Line) -> bool:
    """A link, an ID, or all the labels on one line."""
    return notations.is_marked(line) or is_task(line)


def has_word(line: Line) -> bool:
    """One that is no operator."""
    return any(operator_of(word) is None for word in _WORD.findall(line.text))


def is_prose(line: Line) -> bool:
    """A row may have words for labels too, but then they repeat."""
    words = line.words
    if len(words) == 1:
        return bool(_CAPTION.fullmatch(line.text))
    if values.has_runs("".join(words)):  # A row with a stray space.
        return False
    return bool(_WORD.search(line.text)) and not (len(words) > 2 and values.has_patches([words]))


def _are_clues(line: Line) -> bool:
    """With a sign, or in a row with dots where there is none."""
    if is_row_of_clues(line) and sum(not word.isalnum() for word in line.words) > 1:
        return any(map(str.isdecimal, line.text))
    if _FAULTY_CLUE.fullmatch(line.text):
        return True
    clues = clues_in(line)
    signed = sum(
        bool(clue.sign.strip("xX") or (clue.joint.strip() and LETTER.fullmatch(clue.label)))
        for clue in clues
    )
    return signed > 1 or (signed == 1 and (len(clues) == 1 or bool(clues[0].label)))


def _is_cage(line: Line) -> bool:
    """Whether it has more than a row of a grid, or a title with a number, has."""
    if len(line.text) > _LONGEST_CAGE_LIST:
        return False
    if _PAIRS.search(line.text):
        return True
    cage = scan(line)
    parts = len(cage.numbers) + len(cage.names)
    if has_word(line):
        return parts > 3 and bool({*cage.operators} - {"x", "-"}) and not _DATE.search(line.text)
    is_marked = cage.operators or {"-", ":", "=", "!"} & {*cage.others}
    has_names = len(cage.numbers) == 1 and len({*cage.names}) == len(cage.names)
    return parts > 1 and bool(cage.numbers) and bool(is_marked or has_names)


def setting_of(line: Line) -> Setting:
    """Such as `2 stars`, `given r1c2=*` or `Author: me`. Any other line is a title."""
    if is_added_rule(line):
        return Setting(re.split(r"\W", line.text[:10])[0], line.text, Meaning.ADDED, line.number)
    if says_no_repeats(line):
        return Setting("no repeats", True, Meaning.NO_REPEATS, line.number)
    is_comment = is_aside(line)
    text = " ".join(line.words).lstrip("#/ ")
    if count := _STAR_COUNT.fullmatch(text):
        return Setting("stars", count[1], Meaning.STARS, line.number)
    if not is_comment and (counts := _UNIT_STARS.fullmatch(text)):
        return Setting("stars", counts[1], Meaning.UNIT_STARS, line.number)
    if not is_comment and (word := _SPAN_FROM_ZERO.match(text)):
        return Setting(word[0], "digits 0-5", Meaning.MISTYPED, line.number)
    keyed = _KEY_AND_NUMBER.fullmatch(text)
    keyed = keyed if keyed and _takes(*keyed.groups()) else _KEY_AND_VALUE.fullmatch(text)
    key, value = keyed.groups() if keyed else ("", "")
    meaning = meaning_of(key)
    if meaning is Meaning.STARS and value[:1].isalpha() and "=" in value:
        meaning = Meaning.UNIT_STARS
    is_title = key.lower() in ("queens", "star") or (meaning is Meaning.LACKING and " " in key)
    is_off = is_comment and meaning in _OFF_IN_A_COMMENT
    if meaning is Meaning.OTHER or is_title or is_off:
        return Setting(key, line.text, Meaning.OTHER, line.number)
    return Setting(key, value, meaning, line.number)


def mistyped_rule(line: Line) -> Setting | None:
    """For prose below a board: what it is nearly the line of. Its value is an example."""
    from difflib import get_close_matches

    word, _, rest = line.text[:200].lower().partition(" ")
    if get_close_matches(f"{word} {rest}", ["no repeats"], cutoff=0.85):
        return Setting(line.text, "no repeats", Meaning.MISTYPED, line.number)
    numbers, is_wordy = len(re.findall(r"\d+", rest)), len(_WORD.findall(rest)) > 1
    for meant in get_close_matches(word, _EXAMPLES, 1, cutoff=0.75):
        is_bare = meant in ("digits", "boxes", "different") and line.text.startswith(meant)
        is_title = is_wordy or (meant in ("sum", "table") and line.text[0].isupper())
        if "=" in rest or (not is_title and (is_bare or numbers > 1)):
            return Setting(word, _EXAMPLES[meant], Meaning.MISTYPED, line.number)
    return None


def _takes(key: str, value: str) -> bool:
    """Without a colon, `Given 3` may be a cage, and `Holes 18` a title."""
    meaning = meaning_of(key)
    if meaning in (Meaning.GIVENS, Meaning.BLOCKED):
        return not value[0].isdecimal()
    return meaning in (Meaning.STARS, Meaning.DIGITS, Meaning.BOXES)
