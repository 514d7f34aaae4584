"""The star count of a board that came without one. docs/formats.md has the table.

A bare 10×10 grid is as often Queens, with one star, as Star Battle, with two. A count is taken only
where no other is as likely to be meant.
"""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from math import inf

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_models.stardoku.puzzle import Stardoku
from starcage_reading.excerpt import Excerpt
from starcage_reading.keys import Meaning, plain_key
from starcage_reading.patterns import pattern
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget

SECONDS = 20.0
"""For the whole choice, where there is no time limit."""
FIRST_TURN = 0.05
"""Seconds for each count. They grow from turn to turn, so that no hard one holds up the rest."""

NONE, UNIQUE, SEVERAL = 0, 1, 2
_VERDICTS = {NONE: "none", UNIQUE: "unique", SEVERAL: "several", None: "unsettled"}
_USUAL = dict.fromkeys(range(1, 10), 1) | {10: 2, 14: 3, 17: 4, 21: 5, 25: 6}
_IN_A_TITLE = pattern(
    r"(?i)\b(?:stars|sterren) ?[:=]? ?(\d\d?)\b(?! ?[x×])"
    r"|\b(\d\d?)[ -]?(?:(?:stars?|ster|sterren)\b(?! ?battle| ?[:=])|[★⭐*])"
)


class _Verdicts(dict[int, int]):
    """For each star count that is settled: NONE, UNIQUE or SEVERAL."""

    def __init__(self, board: Callable[[int], Stardoku], budget: Budget) -> None:
        self._board = board
        self._budget = budget.within(SECONDS if budget.deadline == inf else inf)
        self._budget.threads = 1

    def settle(self, counts: Iterable[int], is_moot: Callable[[], bool] = bool) -> None:
        left = [stars for stars in counts if stars not in self]
        seconds = FIRST_TURN
        while left and not self._budget.spent:
            for stars in left:
                if self._budget.spent:
                    break
                turn = self._budget.within(seconds if left[1:] else inf)
                if not (result := answers.solve(self._board(stars), turn)).stopped:
                    self[stars] = result.count
            left, seconds = [stars for stars in left if stars not in self], 4 * seconds
            if is_moot():
                break

    def unique(self) -> list[int]:
        return [stars for stars, verdict in self.items() if verdict == UNIQUE]


def choose_stars(excerpt: Excerpt, board: Callable[[int], Stardoku], hinted: set[int]) -> Stardoku:
    """`hinted` has the counts that stand near the board, but may mean something else."""
    first = board(1)
    shape = first.height, first.width
    size, is_auto = max(shape), excerpt.options.stars == "auto"
    own, inherited = _titles(excerpt, doubtful=False), _titles(excerpt, doubtful=True)
    hinted = hinted | {int(a or b) for a, b in _IN_A_TITLE.findall(f"{own}\n{inherited}")}
    if _says_queens(f"{own} {excerpt.id}", excerpt) and not hinted - {1} and not is_auto:
        excerpt.notes.append(_note(1, "queens"))
        return first
    usual = _USUAL.get(size)
    is_like_queens = excerpt.is_like_queens or _says_queens(inherited, excerpt)
    if is_like_queens and not re.search("star.?battle", f"{own} {inherited} {excerpt.id}".lower()):
        usual = 1
    counts = range(1, max(size // 4, 1) + 1)
    verdicts = _Verdicts(board, excerpt.options.budget())
    if is_auto:
        stars = _only_unique(verdicts, counts)
    else:
        stars = _by_the_table(verdicts, counts, usual, hinted)
    if stars is None:
        raise PuzzleError(_refusal(verdicts, counts, shape, set() if is_auto else hinted))
    excerpt.notes.append(_note(stars, _VERDICTS[verdicts[stars]]))
    return board(stars)


def _by_the_table(
    verdicts: _Verdicts, counts: range, usual: int | None, hinted: set[int]
) -> int | None:
    likely = [stars for stars in sorted({usual or 0, *hinted}) if stars in counts]
    verdicts.settle(likely)
    unique, is_settled = verdicts.unique(), all(stars in verdicts for stars in likely)
    if is_settled and len(unique) == 1 and unique[0] in (hinted or [usual]):
        return unique[0]
    is_ambiguous = verdicts.get(usual or 0) == SEVERAL
    verdicts.settle(counts, lambda: len(verdicts.unique()) + is_ambiguous > 1)
    if len(verdicts) < len(counts) or hinted - {usual}:
        return None
    if is_ambiguous:
        return None if verdicts.unique() else usual
    if not any(verdicts.values()):
        return usual or 1
    return None if hinted else _only_unique(verdicts, counts)


def _only_unique(verdicts: _Verdicts, counts: range) -> int | None:
    verdicts.settle(counts, lambda: len(verdicts.unique()) > 1)
    unique = verdicts.unique()
    return unique[0] if len(unique) == 1 and len(verdicts) == len(counts) else None


def _titles(excerpt: Excerpt, doubtful: bool) -> str:
    """The board's own, or those that may be meant for it."""
    settings = (x for x in excerpt.settings if x.meaning is Meaning.OTHER)
    own = (x for x in settings if x.is_doubtful == doubtful and isinstance(x.value, str))
    return "\n".join(setting.value[:1000] for setting in own)


def _says_queens(text: str, excerpt: Excerpt) -> bool:
    is_named = re.search("(?<![a-z])queens(?![a-z])", text.lower())
    ignored = "queens" in excerpt.options.ignore
    return bool(is_named) and not ignored and "starbattle" not in plain_key(text)


def _note(stars: int, why: str) -> str:
    return say("reading.assumed_stars", stars=stars, why=say(f"reading.why_{why}"))


def _refusal(verdicts: _Verdicts, counts: range, shape: tuple[int, int], hinted: set[int]) -> str:
    tried = []
    for verdict, alike in groupby(counts, verdicts.get):
        run = list(alike)
        stars = say("reading.star_span" if run[1:] else "reading.stars", low=run[0], high=run[-1])
        tried.append(say(f"reading.tried_{_VERDICTS[verdict]}", stars=stars))
    code = "reading.stars_only_in_title" if hinted else "reading.no_star_count"
    return say(
        code, height=shape[0], width=shape[1], tried="; ".join(tried), hinted=max(hinted, default=0)
    )
