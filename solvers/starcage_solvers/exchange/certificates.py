"""Certificates: a proof, which others can check, that a puzzle has one solution or none."""

import re
from collections.abc import Sequence
from hashlib import sha256

from starcage_models.core.errors import require_extra
from starcage_models.core.puzzle import Puzzle, Solution
from starcage_solvers.engines.budget import Budget
from starcage_solvers.exchange.exports import Dimacs

NAMES = "README.txt", "puzzle.txt", "solution.txt", "puzzle.cnf", "proof.drat"
README, PUZZLE, SOLUTION, CLAUSES, PROOF = NAMES

CONFLICTS = 5000
"""Between two looks at the time limit. Python sees a signal only then, too."""

# Stored certificates are known by these texts, so a new wording must keep the old one beside it.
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
_CHECKSUMS = "\nSHA-256 of the files. starcage replaces them only while they are unchanged.\n\n"


def require_prover() -> None:
    require_extra("certify", "pysat")


def certificate(puzzle: Puzzle, solution: Solution | None, budget: Budget) -> dict[str, bytes]:
    """The files for a puzzle with just this solution, or with none. Raises `LimitReached`."""
    cnf = Dimacs(puzzle, "plain")
    if solution:
        cnf.forbid(solution.values)
    texts = {
        PUZZLE: f"{puzzle}\n",
        **({SOLUTION: f"{solution}\n"} if solution else {}),
        CLAUSES: str(cnf),
        PROOF: _refutation(cnf.clauses, budget),
    }
    files = {name: text.encode() for name, text in texts.items()}
    checksums = "".join(f"{checksum(content)}  {name}\n" for name, content in files.items())
    return {README: (_description(bool(solution)) + _CHECKSUMS + checksums).encode(), **files}


def listed_files(readme: bytes) -> dict[str, str | None]:
    """The files that a README describes, with any checksums. Empty if we did not write it."""
    description, _, rest = readme.decode(errors="replace").partition(_CHECKSUMS)
    line = r"([0-9a-f]{64})  (\S+)\n"
    checksums = {name: digits for digits, name in re.findall(line, rest)}
    for has_solution in True, False:
        if description == _description(has_solution) and not re.sub(line, "", rest):
            return {name: checksums.get(name) for name in NAMES if has_solution or name != SOLUTION}
    return {}


def checksum(content: bytes) -> str:
    return sha256(content).hexdigest()


def _description(has_solution: bool) -> str:
    if has_solution:
        return _README.format(claim="exactly one solution", forbids=_FORBIDS)
    return _README.format(claim="no solution", forbids="")


def _refutation(clauses: Sequence[Sequence[int]], budget: Budget) -> str:
    import pysolvers
    from pysat.solvers import Cadical195

    solver = Cadical195(with_proof=True)
    for clause in clauses:
        solver.add_clause(clause)
    solvable = None
    while solvable is None:
        budget.check()
        solver.conf_budget(CONFLICTS)
        try:
            solvable = solver.solve_limited()
        except pysolvers.error:  # It takes Ctrl-C for itself.
            raise KeyboardInterrupt from None
    if solvable:
        raise RuntimeError("CaDiCaL found a solution that our engines had ruled out")
    steps = solver.get_proof()
    solver.delete()
    return "\n".join([*steps, *["0"] * (steps[-1:] != ["0"]), ""])
