"""Putting a certificate in a folder, where it replaces nothing but an earlier one."""

import re
import warnings
from pathlib import Path

from starcage._reading import parse
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, ReadingNote
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_reading.files import replace_together, require_own
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Result
from starcage_solvers.exchange import certificates
from starcage_solvers.exchange.certificates import CLAUSES, NAMES, PROOF, PUZZLE, README, SOLUTION

RECHECK_SECONDS = 30


def certify(puzzle: Puzzle, folder: Path, budget: Budget) -> Result:
    """Writes nothing if there are several solutions. Raises `LimitReached`."""
    certificates.require_prover()
    check_folder(folder)
    if (result := answers.solve(puzzle, budget)).stopped:
        raise LimitReached
    if result.exact:
        write_certificate(puzzle, next(iter(result.solutions), None), folder, budget)
    return result


def write_certificate(
    puzzle: Puzzle, solution: Solution | None, folder: Path, budget: Budget
) -> None:
    """For a puzzle with just this solution, or with none. Raises `LimitReached`."""
    contents = certificates.certificate(puzzle, solution, budget)
    check_folder(folder)  # A proof can take hours, in which the folder may have changed.
    replace_together(folder, {name: contents.get(name) for name in NAMES})


def paths_in(folder: Path) -> list[Path]:
    return [folder / name for name in NAMES]


def check_folder(folder: Path) -> None:
    require_own(paths_in(folder), _is_own, say("commands.part_of_certificate"))


def _is_own(path: Path) -> bool:
    readme = path.with_name(README)
    listed = certificates.listed_files(readme.read_bytes()) if readme.is_file() else {}
    if path.name not in listed or path.name == README:
        return path.name in listed
    if checksum := listed[path.name]:
        return certificates.checksum(path.read_bytes()) == checksum
    return _fits_its_description(path, has_solution=SOLUTION in listed)


def _fits_its_description(path: Path, has_solution: bool) -> bool:
    """The certificates of starcage 1.0 have no checksums."""
    text = path.read_bytes().decode(errors="replace")
    if path.name == CLAUSES:
        return bool(re.match(r"c .*: the plain rules\.\n", text))
    if path.name == PROOF:
        return bool(re.fullmatch(r"[-d\d \n]*0\n", text))
    try:
        written = path.with_name(PUZZLE).read_bytes().decode(errors="replace")
        with warnings.catch_warnings(action="ignore", category=ReadingNote):
            puzzle = parse(written)
    except (PuzzleError, FileNotFoundError):
        return False
    result = answers.solve(puzzle, Budget.start(RECHECK_SECONDS))
    is_as_claimed = result.exact and result.count == has_solution
    return is_as_claimed and text == f"{puzzle if path.name == PUZZLE else result.solutions[0]}\n"
