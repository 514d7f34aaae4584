"""The engines that run CP-SAT. No other module reads its statuses; a model brings its settings."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from threading import Event, Thread
from time import perf_counter
from typing import TYPE_CHECKING, Any

from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError, Unsupported
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.engines.budget import SLICE, Budget, LimitReached
from starcage_solvers.engines.settings import LARGEST_NUMBER, SEED, Strategy, switches

if TYPE_CHECKING:
    from concurrent.futures import Future

    from ortools.sat.python.cp_model import CpModel, CpSolver, CpSolverSolutionCallback

    from starcage_models.core.model import Model

SETTINGS = (
    *switches("pieces", "bands", "cuts", kinds=("stardoku",)),
    *switches("combinations", kinds=("calcudoku",)),
    *switches("tables", kinds=("words",)),
    *switches("lean", "listing"),
    SEED,
)
TEXTBOOK_SETTINGS = (SEED,)
USUAL = Strategy(seed=0)

SAFE_FOR_LISTING = {
    *("enumerate_all_solutions", "num_workers", "random_seed", "use_sat_inprocessing"),
    *("cp_model_presolve", "cp_model_probing_level", "linearization_level", "symmetry_level"),
    *("max_time_in_seconds", "stop_after_first_solution"),
}
"""With some other parameters CP-SAT loses or repeats solutions, and still reports success."""


def tuned(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    return _build_and_solve(puzzle, budget, strategy, tuned=True)


def textbook(puzzle: Puzzle, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    return _build_and_solve(puzzle, budget, strategy, tuned=False)


def takes_parameter(name: str, value: str) -> bool:
    is_one_word = re.fullmatch(r"-?[A-Za-z]\w*|[-0-9.eE]+", value) is not None
    return is_one_word and _is_parameter(name, value)


def check_parameters(parameters: Mapping[str, Any]) -> None:
    for name, value in parameters.items():
        if not _is_parameter(name, value):
            raise PuzzleError(say("solving.no_parameter", name=name, value=value))


def _is_parameter(name: str, value: object) -> bool:
    """CP-SAT's own parser logs each fault to standard error, so users' text comes here first."""
    from google.protobuf import text_format  # type: ignore[import-untyped]
    from ortools.sat.sat_parameters_pb2 import SatParameters

    try:
        text_format.Merge(f"{name}: {value}", SatParameters())
    except text_format.ParseError:
        return False
    return True


def _build_and_solve(
    puzzle: Puzzle, budget: Budget, strategy: Strategy, tuned: bool
) -> Iterator[Values]:
    budget.check()
    from starcage_models.core.cpsat import build  # OR-Tools is slow to import.

    started = perf_counter()
    model = build(puzzle, tuned, strategy.off)
    budget.statistics.build_seconds += perf_counter() - started
    return solutions(model, budget, strategy)


def solutions(model: Model, budget: Budget, strategy: Strategy = USUAL) -> Iterator[Values]:
    """List in one search where that is sound and pays; else solve again for each solution."""
    model = _with_parameters(model, strategy)
    few = budget.wanted is not None and budget.wanted <= 2
    asked = _solver(Budget(), model.parameters).parameters
    prefers_listing = asked.enumerate_all_solutions and asked.num_workers == 1
    # CP-SAT would list a solution once for each value of a helper variable that is left free.
    can_list = not model._has_added_variables and model.parameters.keys() <= SAFE_FOR_LISTING
    if not can_list or (few and not prefers_listing):
        return _solve_and_forbid(model, budget)
    return _list(model, budget)


def _with_parameters(model: Model, strategy: Strategy) -> Model:
    from copy import copy  # Slow to import.

    ours = {setting.name for setting in SETTINGS}
    parameters = {name: value for name, value in strategy.items() if name not in ours}
    if seed := strategy.get("seed"):  # CP-SAT's own default is 1.
        parameters.setdefault("random_seed", (seed + 1) & LARGEST_NUMBER)
    changed = copy(model)  # A new model would not know which variables were added.
    vars(changed).update(parameters={**model.parameters, **parameters})
    return changed


def satisfy(
    cp: CpModel, budget: Budget, parameters: Mapping[str, Any] | None = None
) -> tuple[bool, CpSolver]:
    """Whether the model has a solution, and the solver that holds it or the failed assumptions."""
    from concurrent.futures import wait

    from ortools.sat.python import cp_model

    solver = _solver(budget, {**(parameters or {}), "enumerate_all_solutions": False})
    with _running(solver, cp, budget) as outcome:
        while wait([outcome], SLICE).not_done:
            budget.check()
    if _status(outcome, solver) == cp_model.UNKNOWN:
        raise LimitReached
    return outcome.result() != cp_model.INFEASIBLE, solver


def _solve_and_forbid(model: Model, budget: Budget) -> Iterator[Values]:
    cp = model.cp.clone()  # The caller's model stays as it was.
    cp.clear_objective()  # type: ignore[no-untyped-call]
    variables = [cp.get_int_var_from_proto_index(index) for index in _indices(model)]
    while True:
        solvable, solver = satisfy(cp, budget, model.parameters)
        if not solvable:
            return
        values = model.puzzle._packed(map(solver.value, variables))
        yield values
        deciding = model.puzzle._places(model.puzzle._deciding_cells(values))
        pairs = {variables[i].index: (variables[i], values[i]) for i in deciding}.values()
        if all(variable.is_boolean for variable, _ in pairs):
            cp.add_bool_or(~variable if value else variable for variable, value in pairs)
        else:
            columns, row = zip(*pairs, strict=True)
            cp.add_forbidden_assignments(columns, [row])


def _list(model: Model, budget: Budget) -> Iterator[Values]:
    from queue import Empty, Full, Queue

    from ortools.sat.python import cp_model

    indices = _indices(model)
    found: Queue[Values | None] = Queue(maxsize=256)  # A slow reader holds the search up.
    abandoned = Event()

    def offer(values: Values | None) -> None:
        while not abandoned.is_set():
            with suppress(Full):
                return found.put(values, timeout=SLICE)
        return None

    class Collector(cp_model.CpSolverSolutionCallback):
        left = budget.wanted

        def on_solution_callback(self) -> None:
            solution = list(self.response_proto.solution)
            offer(model.puzzle._packed([solution[index] for index in indices]))
            if self.left is not None:
                self.left -= 1
                if self.left == 0:
                    self.stop_search()

    cp = model.cp
    if cp.has_objective():  # It would skip the solutions that are no better.
        cp = cp.clone()
        cp.clear_objective()  # type: ignore[no-untyped-call]
    # With more workers, CP-SAT loses and repeats solutions, and still reports success.
    listing = {"enumerate_all_solutions": True, "num_workers": 1}
    solver = _solver(budget, {**model.parameters, **listing})
    with _running(solver, cp, budget, Collector(), then=lambda: offer(None)) as outcome:
        try:
            while True:
                budget.check()
                with suppress(Empty):
                    if (values := found.get(timeout=SLICE)) is None:
                        break
                    yield values
        finally:
            abandoned.set()
    # FEASIBLE only says that there may be more.
    if _status(outcome, solver) not in (cp_model.OPTIMAL, cp_model.INFEASIBLE):
        raise LimitReached


def _indices(model: Model) -> list[int]:
    return [model.variables[cell].index for cell in model.puzzle.cells]


def _solver(budget: Budget, parameters: Mapping[str, Any]) -> CpSolver:
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = budget.threads
    solver.parameters.catch_sigint_signal = False  # Ctrl-C is Python's to handle.
    for name, value in parameters.items():
        if not solver.parameters.merge_text_format(f"{name}: {value}"):
            raise PuzzleError(say("solving.no_parameter", name=name, value=value))
    return solver


@contextmanager
def _running(
    solver: CpSolver,
    cp: CpModel,
    budget: Budget,
    callback: CpSolverSolutionCallback | None = None,
    then: Callable[[], None] = lambda: None,
) -> Iterator[Future[Any]]:
    """Solve in a thread, which leaves this one free to see limits and Ctrl-C."""
    from concurrent.futures import Future, wait  # With logging, it would slow every start.

    budget.check()
    outcome: Future[Any] = Future()

    def run() -> None:
        try:
            outcome.set_result(solver.solve(cp, callback))
        except BaseException as error:
            outcome.set_exception(error)
        then()

    Thread(target=run, daemon=True).start()
    try:
        yield outcome
    finally:
        while not outcome.done() and not sys.is_finalizing():
            solver.stop_search()  # A call that comes before the search has begun is lost.
            wait([outcome], 0.002)
        if outcome.done() and not outcome.exception():
            done = solver.response_proto
            budget.statistics.add(
                decisions=done.num_branches,
                conflicts=done.num_conflicts,
                propagations=done.num_binary_propagations + done.num_integer_propagations,
                restarts=done.num_restarts,
                lp_iterations=done.num_lp_iterations,
            )


def _status(outcome: Future[Any], solver: CpSolver) -> Any:
    from ortools.sat.python import cp_model

    if outcome.result() == cp_model.MODEL_INVALID:
        cause = solver.response_proto.solution_info.partition("\n")[0][:200]
        raise Unsupported(say("solving.invalid_model", cause=cause))
    return outcome.result()
