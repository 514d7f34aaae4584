"""The public function that diagnoses."""

from collections.abc import Iterable

from starcage._arguments import PuzzleLike, in_language, puzzle_of, word_list
from starcage._pickles import publish
from starcage._solving import warn_if_none
from starcage_solvers.diagnosis import diagnosing
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.diagnosis.heat import Heat
from starcage_solvers.diagnosis.repairing import Change, RepairOptions, Suspect
from starcage_solvers.engines.budget import Budget

publish(Change, Diagnosis, Heat, Suspect)


def diagnose(
    puzzle: PuzzleLike,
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

    A repair leaves alone the regions, cages, words or added rules whose labels are in `keep`. To a
    sentence it adds some of `words`, or else common words of the `language`, which is also that of
    the text.
    """
    puzzle = puzzle_of(puzzle)
    with in_language(language):
        budget = Budget.start(time_limit)
        options = RepairOptions(tuple(keep), word_list(words), language)
        wanted = {"repair": repair, "grade": grade, "droppable": droppable, "heat": heat}
        found = diagnosing.diagnose(puzzle, budget, **wanted, options=options, on_repair=None)
        warn_if_none(puzzle, found.verdict, budget)
    return found
