"""The public function that diagnoses."""

from collections.abc import Iterable

from starcage._arguments import require_puzzle, word_list
from starcage._solving import warn_if_none
from starcage_models.core.puzzle import Puzzle
from starcage_solvers.diagnosis import diagnosing
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.diagnosis.repairing import Wishes
from starcage_solvers.engines.budget import Budget


def diagnose(
    puzzle: Puzzle,
    *,
    repair: bool = True,
    grade: bool = True,
    time_limit: float | None = None,
    droppable: bool = True,
    keep: Iterable[str] = (),
    words: Iterable[str] | None = None,
    language: str = "en",
    heat: bool = True,
) -> Diagnosis:
    """The setter's report. What the time limit cuts short is named in its `unsettled`.

    A repair leaves alone the regions, cages or words whose labels are in `keep`. To a sentence it
    adds some of `words`, or else common words of the `language`.
    """
    require_puzzle(puzzle)
    budget = Budget.start(time_limit)
    wishes = Wishes(tuple(keep), word_list(words), language)
    found = diagnosing.diagnose(
        puzzle, budget, repair=repair, grade=grade, droppable=droppable, heat=heat, wishes=wishes
    )
    warn_if_none(puzzle, found.verdict, budget)
    return found
