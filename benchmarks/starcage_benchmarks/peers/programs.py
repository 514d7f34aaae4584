"""Any program that solves a DIMACS or a MiniZinc file. It runs without a shell."""

import re
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from starcage_common.messages import say
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.answers import WrongSolution, fitted
from starcage_solvers.engines.budget import Budget
from starcage_solvers.exchange.exports import FORMATS, Export


class NoAnswer(RuntimeError):
    """The program gave neither a solution, nor the verdict that there is none."""


def solutions(
    puzzle: Puzzle,
    budget: Budget,
    language: str,
    command: Sequence[str],
    encoding: str = "plain",
    seed: int = 0,
) -> Iterator[Values]:
    suffix, read = LANGUAGES[language]
    started = perf_counter()
    export = FORMATS[suffix](puzzle, encoding)
    with TemporaryDirectory() as folder:
        file = Path(folder, f"puzzle.{suffix}")
        template = command if any("{}" in word for word in command) else [*command, "{}"]
        arguments = [
            word.replace("{seed}", str(seed)).replace("{}", str(file)) for word in template
        ]
        while True:
            file.write_text(str(export), "ascii")
            budget.statistics.build_seconds += perf_counter() - started
            done = subprocess.run(
                arguments,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
                errors="replace",
            )
            try:
                values = read(done.stdout, export)
            except NoAnswer:
                said = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
                raise NoAnswer(
                    say("bench.program_ended", program=command[0], code=done.returncode, said=said)
                ) from None
            except ValueError:
                raise WrongSolution(say("bench.unreadable_output")) from None
            if values is None:
                return
            yield (values := fitted(puzzle, values))
            budget.check()
            started = perf_counter()
            export.forbid(values)


def _read_dimacs(printed: str, export: Export) -> Values | None:
    """As in the SAT competitions: a line `s SATISFIABLE`, and the model in lines after `v`."""
    if re.search(r"^s UNSATISFIABLE\s*$", printed, re.M):
        return None
    model = " ".join(re.findall(r"^v (.*)", printed, re.M)).split()
    if not model or not re.search(r"^s SATISFIABLE\s*$", printed, re.M):
        raise NoAnswer
    return export.variables.decode(set(map(int, model)))


def _read_minizinc(printed: str, _: Export) -> Values | None:
    solution, found, _rest = re.sub(r"(?m)^%.*", "", printed).partition("-" * 10)
    if found:
        return tuple(map(int, solution.split()))
    if "=====UNSATISFIABLE=====" not in printed:
        raise NoAnswer
    return None


LANGUAGES: dict[str, tuple[str, Callable[[str, Export], Values | None]]] = {
    "dimacs": ("cnf", _read_dimacs),
    "minizinc": ("mzn", _read_minizinc),
}
