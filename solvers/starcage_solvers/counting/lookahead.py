"""What each constraint can learn from the fact that not every move can follow another.

On its own, a region of a Stardoku doesn't know that stars never touch, or that a line has only so
many. The moves know. So, from the last stage back, a move is *allowed* in a state of a constraint
only if some move can follow it that is allowed in the state that it leads to. Then, from the first
stage on, the states that no allowed move leads to are left out, which saves bits.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from starcage_models.core.transitions import DEAD, Effect, Impossible, Tick
from starcage_solvers.counting.moves import Effects, Moves, MoveSet, chosen, move_set

ANY_MOVE = -1

_Allowed = dict[int, list[MoveSet]]
"""For each constraint of a stage, by its state."""


class Table(NamedTuple):
    """What one stage does to one constraint."""

    effects: list[Effect]
    moves: list[MoveSet]
    allowed: list[MoveSet]
    states_after: int


def tables(stages: Sequence[Moves], tick: Tick) -> Iterator[dict[int, Table]]:
    """For each stage, by constraint."""
    backwards: list[tuple[Moves, _Allowed, list[MoveSet]]] = []
    allowed: _Allowed = {}
    for moves in reversed(stages):
        followers = _followers(moves, allowed)
        allowed = _allowed(moves, followers, allowed, tick)
        backwards.append((moves, allowed, followers))

    kept: dict[int, range] = defaultdict(lambda: range(1))
    offered: dict[int, dict[int, MoveSet]] = {}
    for moves, allowed, followers in reversed(backwards):
        following, before = _following(followers), offered
        by_constraint, offered = {}, {}
        for constraint, effects in moves.effects.items():
            tick()
            by_state, offer = allowed[constraint], before.get(constraint)
            taken = {x: by_state[x] & (offer.get(x, 0) if offer else -1) for x in kept[constraint]}
            by_constraint[constraint], kept[constraint], arrivals = _trimmed(effects, taken)
            offered[constraint] = {state: following(moves) for state, moves in arrivals.items()}
        yield by_constraint


def _followers(moves: Moves, later: _Allowed) -> list[MoveSet]:
    """For each move, those of the next stage that can follow it, from whatever state."""
    usable = ANY_MOVE
    for by_state in later.values():
        usable &= reduce(or_, by_state)
    followers = [usable] * len(moves.fillings)
    for constraint in later.keys() & moves.effects.keys():
        for effect, having in moves.effects[constraint].items():
            possible = reduce(or_, [later[constraint][x] for x in effect if x != DEAD])
            if usable & ~possible:
                for move in chosen(range(len(followers)), having):
                    followers[move] &= possible
    return followers


def _allowed(moves: Moves, followers: list[MoveSet], later: _Allowed, tick: Tick) -> _Allowed:
    @cache
    def leading_to(next_moves: MoveSet) -> MoveSet:
        return move_set(map(bool, map(next_moves.__and__, followers)))

    allowed: _Allowed = {}
    for constraint, effects in moves.effects.items():
        tick()
        by_state = allowed[constraint] = [0] * len(next(iter(effects)))
        then = later.get(constraint)
        for effect, having in effects.items():
            for state, outcome in enumerate(effect):
                if outcome != DEAD:
                    by_state[state] |= having & leading_to(then[outcome] if then else ANY_MOVE)
    return allowed


def _following(followers: list[MoveSet]) -> Callable[[MoveSet], MoveSet]:
    return cache(lambda moves: reduce(or_, chosen(followers, moves)))


def _trimmed(
    effects: Effects, taken: dict[int, MoveSet]
) -> tuple[Table, range, dict[int, MoveSet]]:
    """The table for the states in `taken`, the states that it keeps, and the moves to each.

    They are kept in a range, so that an effect that added a constant still does.
    """
    arrivals: dict[int, MoveSet] = defaultdict(int)
    for effect, having in effects.items():
        for state, moves in taken.items():
            if both := moves & having:
                arrivals[effect[state]] |= both
    if not arrivals:
        raise Impossible
    kept = range(low := min(arrivals), max(arrivals) + 1)
    shifted = [
        tuple([effect[state] - low if moves & having else DEAD for state, moves in taken.items()])
        for effect, having in effects.items()
    ]
    return Table(shifted, [*effects.values()], [*taken.values()], len(kept)), kept, arrivals
