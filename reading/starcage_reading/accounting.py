"""Reading one excerpt. Each part of it is the puzzle's, is known to be harmless, or is an error."""

import re
from collections import Counter
from typing import Any

from starcage_common.messages import chained, say
from starcage_models.calcudoku.signs import SIGN
from starcage_models.core import limits
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError
from starcage_models.core.puzzle import Puzzle
from starcage_reading import notations, values
from starcage_reading.calcudoku.clues import is_signed_clue
from starcage_reading.excerpt import Excerpt, Shape
from starcage_reading.givens import listed_cells
from starcage_reading.keys import Meaning, Setting, lacking_rules, plain_key
from starcage_reading.lines import Line, is_added_rule, is_aside, is_undecoded, quoted
from starcage_reading.sides import stated_sides
from starcage_reading.solutions import read_solution

_NAME = limits.RULE_NAME + 2
"""So far from its end, a rule's line has its name."""
_OF_A_BOARD = {Meaning.GIVENS, Meaning.BLOCKED, Meaning.DIGITS, Meaning.BOXES}
_OF_A_BOARD |= {Meaning.NO_REPEATS, Meaning.UNIT_STARS, Meaning.SECOND_REGIONS}
"""If the puzzle's kind has no use for one of these, it was not read as it was meant."""


def read(excerpt: Excerpt) -> Puzzle:
    said = [*excerpt.settings]
    if said:
        _check_names(excerpt, said)
    try:
        puzzle = read_board(excerpt)
    except PuzzleError:  # A byte that is not UTF-8 fits no label, clue or word.
        for line in (line for block in excerpt.blocks for line in block.lines):
            if is_undecoded(re.sub(SIGN, "", line.text)):
                raise line.error("reading.not_utf8") from None
        raise
    if excerpt.has_more:  # A format may have added settings of its own.
        _check_names(excerpt, said)
    if not excerpt.settings:
        return puzzle
    if isinstance(puzzle, Board):
        _check_sides(excerpt, puzzle)
    if excerpt.has(Meaning.ADDED):
        from starcage_reading.rule_lines import with_added_rules

        puzzle = with_added_rules(excerpt, puzzle)
    for setting in excerpt.settings:
        _check_unused(setting, puzzle)
    return puzzle


def read_board(excerpt: Excerpt) -> Puzzle:
    """By the first format that takes the blocks for its own."""
    if excerpt.fault:
        raise excerpt.fault
    options = excerpt.options
    last = excerpt.blocks[-1]
    is_line = last.shape is Shape.WHOLE and len(last.lines) == 1
    for format in notations.formats(options.kind, options.format):
        if format.one_line != is_line:
            continue
        if format.is_marked and not format.is_marked(last.lines[0]) and not options.has_format():
            continue
        if puzzle := format.read(excerpt):
            return puzzle
    if options.kind:
        raise PuzzleError(say("reading.other_kind", kind=options.kind))
    if options.has_format():
        raise PuzzleError(say("reading.other_format", format=options.format))
    if is_line:
        raise PuzzleError(say("reading.not_a_puzzle"))
    shapes = (say(f"reading.shape_{block.shape.name.lower()}") for block in excerpt.blocks)
    raise PuzzleError(say("reading.wrong_shapes", found=chained("grammar.and", shapes)))


def _check_names(excerpt: Excerpt, said: list[Setting]) -> None:
    """Drop what is to be ignored, and refuse what only names a rule. `said` has used ones too."""
    if ignore := excerpt.options.ignore:
        keys = dict.fromkeys(x.key for x in excerpt.settings if plain_key(x.key) in ignore)
        excerpt.settings = [setting for setting in excerpt.settings if setting.key not in keys]
        excerpt.notes += [say("reading.ignored", key=quoted(key)) for key in keys]
    for setting in excerpt.settings:
        meaning, value = setting.meaning, setting.value
        if meaning is Meaning.OTHER and not isinstance(value, (int, float)):
            for word in (word for text in values.leaves(value) for word in lacking_rules(text)):
                if _is_spelled_out(word, value if isinstance(value, str) else "", said):
                    continue
                if plain_key(word) not in ignore:
                    raise _unknown_rule(setting._replace(key=word))
                if (note := say("reading.ignored", key=quoted(word))) not in excerpt.notes:
                    excerpt.notes.append(note)
        elif (meaning is Meaning.LACKING and not values.is_empty(value)) or (
            meaning is Meaning.LACKING_IF_FALSE and values.as_flag(value) is False
        ):
            if not _is_spelled_out(setting.key, "", said):
                raise _unknown_rule(setting)
        elif meaning is Meaning.MISTYPED:
            raise setting.refusal("reading.mistyped_rule", example=value)
        elif meaning is Meaning.CODED_OPERATORS:
            raise setting.refusal("reading.coded_operators")


def _is_spelled_out(word: str, text: str, said: list[Setting]) -> bool:
    """Whether the puzzle's lines state the rule that this word of a title, comment or key names."""
    meanings, word = {setting.meaning for setting in said}, plain_key(word).removesuffix("s")
    if word in ("killer", "norepeat"):
        return Meaning.NO_REPEATS in meanings and (word != "killer" or Meaning.BOXES in meanings)
    rules = (str(setting.value) for setting in said if setting.meaning is Meaning.ADDED)
    is_comment = is_aside(Line(0, text))
    return any(is_comment or word in plain_key(rule[-_NAME:]) for rule in rules)


def _unknown_rule(setting: Setting) -> PuzzleError:
    is_killer = plain_key(setting.key) == "killer"
    return setting.refusal("reading.killer_rule" if is_killer else "reading.lacking_rule")


def _check_sides(excerpt: Excerpt, board: Board) -> None:
    """A run of 36 cells may be 4×9."""
    sides = stated_sides(excerpt)
    if sides and sides[0] * sides[1] == len(board.cells) and max(sides) != board.size:
        shape = {"height": board.height, "width": board.width}
        raise PuzzleError(say("reading.wrong_size", rows=sides[0], columns=sides[1], **shape))


def _check_unused(setting: Setting, puzzle: Puzzle) -> None:
    meaning, value = setting.meaning, setting.value
    if meaning is Meaning.REPEATS and values.as_flag(value) is False and not setting.distance:
        raise setting.refusal("reading.key_of_another_kind", kind=puzzle.kind)
    if setting.is_doubtful or (isinstance(value, int | float) and meaning not in _OF_A_BOARD):
        return
    if meaning in _OF_A_BOARD and not setting.distance and not values.is_empty(value):
        raise setting.refusal("reading.key_of_another_kind", kind=puzzle.kind)
    texts = values.leaves(value) if meaning is Meaning.OTHER and setting.key else ()
    if any("=" in text and is_added_rule(Line(0, text)) for text in texts):
        raise setting.refusal("reading.unused_key", held=say("reading.held_rule"))
    if meaning is Meaning.OTHER and isinstance(puzzle, Board) and (held := _held(value, puzzle)):
        if setting.key:
            raise setting.refusal("reading.unused_key", held=say(held))
        raise setting.error("reading.unused_lines", held=say(held))


def _held(value: Any, board: Board) -> str | None:
    """The message code for what it has that may change the rules of this board."""
    rows = values.in_shape(value, board.height, board.width)
    is_word = isinstance(value, str) and value.replace(" ", "").isalnum() and not value.isdecimal()
    if rows and board.size > 2 and not is_word:
        return None if _tells_nothing(rows, board) else "reading.held_grid"
    if board.kind == "stardoku" and values.is_nested(value):
        texts = list(values.leaves(value))
        if 2 * sum(map(is_signed_clue, texts)) > len(texts):
            return "reading.held_clues"
    groups = [group for group in _groups_of_cells(value) if max(map(max, group)) <= board.size]
    own = {frozenset(unit.cells) for unit in board.units} if groups else set()
    for group in groups:
        shifted = [frozenset((r - first, c - first) for r, c in group) for first in (0, 1)]
        if own.isdisjoint(shifted) and not _are_stars(group, board):
            return "reading.held_cells"
    return None


def _tells_nothing(rows: values.Rows, board: Board) -> bool:
    """A solution, a numbering of the cells, or the regions once more, as colours perhaps."""
    cells = values.flat(rows)
    follows_walls = len({*zip(board.layout, cells, strict=True)}) == len({*board.layout})
    is_plain = len({*cells}) in (1, len(cells)) or (follows_walls and not values.are_marks(rows))
    is_filled = board.height != board.width and _is_solution(rows, board)
    return is_plain or is_filled or values.is_solution(rows) or {*cells} <= values.BLANKS


def _is_solution(rows: values.Rows, board: Board) -> bool:
    """Whether it fills the rows and columns, whatever it makes of the other rules."""
    try:
        solution = read_solution(board, "\n".join(map(" ".join, rows)))
    except PuzzleError:
        return False
    return all(x.rule not in ("row", "column") for x in solution.violations())


def _groups_of_cells(value: Any) -> list[list[tuple[int, int]]]:
    if isinstance(value, str):
        named = values.CELL_NAME.findall(value) or re.findall(r"[(\[](\d\d?), ?(\d\d?)[)\]]", value)
        return [[(int(row), int(column)) for row, column in named]] if named else []
    if not values.is_nested(value):
        return []
    if cells := listed_cells(value):
        return [[cell for cell, _ in cells]]
    if all(isinstance(member, str) for member in values.members(value)):
        return _groups_of_cells(" ".join(values.members(value)))
    return [group for member in values.members(value) for group in _groups_of_cells(member)]


def _are_stars(cells: list[tuple[int, int]], board: Board) -> bool:
    """Whether each row and column has as many of them, as in a solution. A diagonal is none."""
    lines = [Counter(places) for places in zip(*cells, strict=True)]
    is_even = all(len({*counts.values()}) == 1 for counts in lines)
    is_diagonal = any(len({row + sign * column for row, column in cells}) == 1 for sign in (1, -1))
    return is_even and [*map(len, lines)] == [board.height, board.width] and not is_diagonal
