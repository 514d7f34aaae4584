"""Public models, and the ways in which CP-SAT could give a wrong answer."""

import pickle
import threading

import pytest

import starcage
from starcage_solvers.engines import answers, cpsat
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.settings import Strategy
from support.puzzles import brute_force, latin, striped

both_models = pytest.mark.parametrize("textbook", [False, True])


@both_models
def test_an_added_constraint_holds_and_the_model_can_be_used_again(textbook):
    puzzle = striped(6, 1)
    model = starcage.model(puzzle, textbook=textbook)
    model.cp.add(model.variables[0, 0] == 1)
    assert starcage.solve(model).solutions[1][0, 0] == 1
    assert starcage.count(model).count == sum(values[0] for values in brute_force(puzzle))


@both_models
def test_listing_with_many_workers_loses_and_repeats_nothing(textbook):
    found = list(starcage.solutions(starcage.model(striped(7, 1), textbook=textbook), threads=8))
    assert len(found) == len(set(found)) == 646


@pytest.mark.parametrize(("puzzle", "count"), [(striped(5, 1), 14), (latin(3), 12)])
def test_a_free_helper_variable_does_not_multiply_the_count(puzzle, count):
    model = starcage.model(puzzle)
    model.cp.new_int_var(0, 3, "free")
    assert starcage.count(model).count == count


def test_an_objective_hides_no_solution():
    model = starcage.model(striped(5, 1))
    model.cp.maximize(model.variables[0, 0])
    assert starcage.count(model).count == 14


def test_feasible_is_only_a_lower_bound():
    def engine(puzzle, budget):
        return cpsat.textbook(puzzle, budget, Strategy(stop_after_first_solution=True))

    result = answers.solve(striped(8, 1), Budget(), engine, wanted=None)
    assert result.count > 0
    assert not result.exact


@pytest.mark.parametrize("wanted", [2, None])
def test_unknown_is_not_impossible(wanted):
    def engine(puzzle, budget):
        return cpsat.textbook(puzzle, budget, Strategy(max_time_in_seconds=0))

    assert answers.solve(striped(12, 3), Budget(), engine, wanted).verdict == "unknown"


@both_models
def test_an_invalid_model_is_an_error_and_not_a_verdict(textbook):
    model = starcage.model(striped(4, 1), textbook=textbook)
    model.cp.add(sum(2**62 * star for star in model.variables.values()) >= 1)
    with pytest.raises(starcage.Unsupported, match="can't hold"):
        starcage.solve(model)


@both_models
def test_no_values_are_read_from_an_infeasible_model(textbook):
    result = starcage.solve(starcage.model(striped(3, 1), textbook=textbook))
    assert (result.verdict, result.solutions) == ("none", [])


@pytest.mark.parametrize("checks", range(2, 6))
def test_a_stop_just_after_the_start_is_not_lost(checks):
    answers_given = iter([False] * checks)
    budget = Budget(cancelled=lambda: next(answers_given, True))
    before = set(threading.enumerate())
    assert answers.solve(striped(14, 2), budget, "cpsat-textbook", wanted=None).stopped
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()


def test_an_unknown_parameter_is_refused():
    with pytest.raises(starcage.PuzzleError, match="no parameter"):
        next(cpsat.tuned(striped(4, 1), Budget(), Strategy(speed=11)))


@pytest.mark.parametrize("puzzle", [striped(4, 1), latin(3), starcage.Words("TO BE")], ids=str)
def test_a_puzzle_still_pickles_after_it_was_modelled(puzzle):
    starcage.model(puzzle)
    assert {pickle.loads(pickle.dumps(puzzle))} == {puzzle}
