"""The star count of a board that came without one. The board itself decides.

A bare 10×10 grid is as often Queens, with one star, as Star Battle, with two.
"""

import re
from collections.abc import Callable
from functools import partial
from time import perf_counter

from starcage_models.core.errors import PuzzleError
from starcage_models.formats.format import PuzzleText
from starcage_models.formats.lines import counted
from starcage_models.stardoku.puzzle import Stardoku

QUICK, PATIENT = 0.3, 10.0
"""Seconds for one count: at first, and again for one on which the choice depends."""

WithStars = Callable[[int], Stardoku]
"""Gives the board with a star count."""

_USUAL = dict.fromkeys(range(1, 10), 1) | {10: 2, 14: 3, 17: 4, 21: 5, 25: 6}
_NAMED = (
    r"(?i)\b(?:stars|sterren) ?[:=]? ?(\d\d?)\b(?! ?[x×])"
    r"|\b(\d\d?)[ -]?(?:(?:stars?|ster|sterren)\b(?! ?battle| ?[:=])|[★⭐*])"
)
_ASK = "give it with --stars"


def with_unstated_stars(text: PuzzleText, board: WithStars, like_queens: bool) -> Stardoku:
    """A line such as `2 stars` states it. Else this leaves the choice to `text.settle`."""
    title = [" ".join(line.words).lstrip("# ") for line in text.title] + [*text.options.around]
    for line in title:
        if count := re.fullmatch(_NAMED, line):
            return board(int(count[1] or count[2]))
    words = " ".join(title).lower()
    is_star_battle = bool(re.search(r"star.?battle", words))
    is_queens = "queens" in words and not is_star_battle
    usual = 1 if is_queens or (like_queens and not is_star_battle) else _USUAL.get(board(1).size)
    named = {int(a or b) for a, b in re.findall(_NAMED, " ".join(title[: len(text.title)]))}
    text.settle = partial(_decide, text, board, usual, named, is_queens and not named)
    return board(usual or 1)


def _decide(
    text: PuzzleText, board: WithStars, usual: int | None, named: set[int], is_queens: bool
) -> Stardoku:
    size = board(1).size
    stars, counts = _choose(text, board, usual, is_queens)
    is_unique = stars is not None and counts[stars] == 1
    # Amid other words, a number of stars may be a rating.
    if stars is None or (named and stars not in named):
        doubt = f"its title speaks of {counted(max(named), 'star')}, but " if named else ""
        ask = _ASK + ", or on a line above the grid" * bool(text.lines)
        raise PuzzleError(f"{doubt}this {size}×{size} board has no star count: {ask}.")
    why = "which gives exactly one solution" if is_unique else "as is usual for such a board"
    note = f"no star count, so assuming {counted(stars, 'star')}, {why}"
    for other, count in counts.items():
        if other != stars and count != 0 and not is_unique:
            has = {1: "has one solution", 2: "has several solutions", None: "is not settled"}[count]
            note += f"; with {counted(other, 'star')} it {has}"
    text.notes.append(f"{note}. --stars gives another count.")
    return board(stars)


def _choose(
    text: PuzzleText, board: WithStars, usual: int | None, is_queens: bool
) -> tuple[int | None, dict[int, int | None]]:
    """The usual count if it gives one solution; else the only other that does; else the usual."""

    def solve(stars: int, seconds: float) -> int | None:
        return text.options.count_up_to_two(board(stars), seconds)

    counts = {usual: solve(usual, QUICK)} if usual else {}
    if usual and (counts[usual] == 1 or (is_queens and counts[usual])):  # Queens may be ambiguous.
        return usual, counts
    # Where the size has no usual count of its own, or the form overrules it, any may be meant.
    seconds = QUICK if usual == _USUAL.get(board(1).size, 0) else PATIENT
    others = [stars for stars in range(1, max(board(1).size // 4, 1) + 1) if stars != usual]
    deadline = perf_counter() + 3 * seconds
    counts |= {s: solve(s, max(min(seconds, deadline - perf_counter()), 0.01)) for s in others}
    unique = [stars for stars in others if counts[stars] == 1]
    if usual and unique and counts[usual] is None:
        counts[usual] = solve(usual, PATIENT)
    if len(unique) == 1 and (usual is None or counts[usual] in (0, 2)):
        return unique[0], counts
    return usual, counts
