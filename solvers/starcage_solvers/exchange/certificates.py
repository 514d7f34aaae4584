"""Certificates: a proof, which others can check, that a puzzle has one solution or none."""

from collections.abc import Sequence
from contextlib import ExitStack
from math import inf
from pathlib import Path

from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.files import replacing
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget, LimitReached
from starcage_solvers.engines.result import Result
from starcage_solvers.exchange.exports import Dimacs

CONFLICTS = 5000
"""Between two looks at a time limit."""

_README = """\
A certificate that the puzzle in puzzle.txt has {claim}.

puzzle.cnf    The plain rules as clauses; its comments say what the variables mean.{forbids}
proof.drat    A DRAT proof that those clauses can't all hold.

Check the proof with drat-trim (https://github.com/marijnheule/drat-trim), or with any other DRAT
checker. It must print "s VERIFIED":

    drat-trim puzzle.cnf proof.drat

With only Python, after `pip install dratify`; this must print "True":

    python -c "import dratify as d; print(d.check_proof(d.parse_dimacs(open('puzzle.cnf').read()), \
open('proof.drat').read()).ok)"

The proof is about the clauses. That they are the puzzle's rules is for you to read.
"""
_FORBIDS = """
              The last clause forbids the solution.
solution.txt  The solution, which anyone can check against the rules."""


def require_prover() -> None:
    require_extra("certify", "pysat")


def certify(puzzle: Puzzle, folder: Path, budget: Budget) -> Result:
    """Writes nothing if there are several solutions. Raises `LimitReached`."""
    require_prover()
    if (result := answers.solve(puzzle, budget)).stopped:
        raise LimitReached
    if result.exact:
        write_certificate(puzzle, next(iter(result.solutions), None), folder, budget)
    return result


def write_certificate(
    puzzle: Puzzle, solution: Solution | None, folder: Path, budget: Budget
) -> None:
    """For a puzzle with just this solution, or with none. Raises `LimitReached`."""
    cnf = Dimacs(puzzle, "plain")
    claim, forbids = "no solution", ""
    if solution:
        cnf.forbid(solution.values)
        claim, forbids = "exactly one solution", _FORBIDS
    texts = {
        "README.txt": _README.format(claim=claim, forbids=forbids),
        "puzzle.txt": f"{puzzle}\n",
        **({"solution.txt": f"{solution}\n"} if solution else {}),
        "puzzle.cnf": str(cnf),
        "proof.drat": _refutation(cnf.clauses, budget),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as drafts:  # No file is replaced until all are written.
            for name, text in texts.items():
                drafts.enter_context(replacing(folder / name)).write(text.encode())
        if not solution:
            (folder / "solution.txt").unlink(missing_ok=True)
    except OSError as error:
        raise PuzzleError(f"can't write in {folder}: {error.strerror or error}.") from error


def _refutation(clauses: Sequence[Sequence[int]], budget: Budget) -> str:
    import pysolvers
    from pysat.solvers import Cadical195

    solver = Cadical195(with_proof=True)
    for clause in clauses:
        solver.add_clause(clause)
    solvable = None
    while solvable is None:
        budget.check()
        solver.conf_budget(CONFLICTS if budget.deadline < inf else -1)
        try:
            solvable = solver.solve_limited()
        except pysolvers.error:  # It takes Ctrl-C for itself.
            raise KeyboardInterrupt from None
    if solvable:
        raise RuntimeError("CaDiCaL found a solution that our engines had ruled out")
    steps = solver.get_proof()
    solver.delete()
    return "\n".join([*steps, *["0"] * (steps[-1:] != ["0"]), ""])
