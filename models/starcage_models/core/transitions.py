"""The smallest tables of transitions that check some constraints."""

from collections.abc import Callable, Sequence

from starcage_models.core.automata import MOST_STATES, Automaton, Constraint, TooManyStates

Tick = Callable[[], None]
"""Called often during long work, which it may end by raising."""

Domain = tuple[int, ...]
"""The values that a cell can still take."""

DEAD = -1

Effect = tuple[int, ...]
"""For each state of a constraint, the state that comes next, or DEAD."""

Transitions = list[dict[int, Effect]]
"""For each cell of a constraint in turn, the effects of the values that a solution may have."""


class Impossible(Exception):
    """A constraint can't be kept."""


class Compiler:
    """Minimises automata. Most constraints of a board are alike, and share theirs."""

    def __init__(self, tick: Tick) -> None:
        self.tick = tick
        self._known: dict[object, Transitions] = {}

    def transitions(self, constraint: Constraint, domains: Sequence[Domain]) -> Transitions:
        """For the constraint's cells in the order given."""
        self.tick()
        cells, automaton, _, bounds = constraint
        values = tuple(domains[cell] for cell in cells)
        key = automaton, values, constraint.each_role, bounds and bounds(constraint)
        if key not in self._known:
            self._known[key] = self._smallest(*key)
        return self._known[key]

    def _smallest(
        self,
        automaton: Automaton,
        domains: Sequence[Domain],
        roles: Sequence[int],
        bounds: Sequence[range] | None,
    ) -> Transitions:
        after = automaton.after
        layers = [[automaton.start]]
        for turn, (domain, role) in enumerate(zip(domains, roles, strict=True)):
            self.tick()
            if sum(map(len, layers)) > MOST_STATES:
                raise TooManyStates
            reached = {after(state, value, role) for state in layers[-1] for value in domain}
            layers.append(sorted(filter(bounds[turn].__contains__, reached) if bounds else reached))

        # Backwards: states with the same future get the same number, and those with none get none.
        numbers = {state: 0 for state in layers.pop() if automaton.accepts(state)}
        transitions: Transitions = []
        for domain, role in zip(domains[::-1], roles[::-1], strict=True):
            self.tick()
            later, numbers = numbers, {}
            futures: dict[tuple[int, ...], int] = {}
            for state in layers.pop():
                future = tuple(later.get(after(state, value, role), DEAD) for value in domain)
                if max(future) != DEAD:
                    numbers[state] = futures.setdefault(future, len(futures))
            effects = zip(domain, zip(*futures, strict=True), strict=False)
            transitions.append({value: effect for value, effect in effects if max(effect) != DEAD})
        if not numbers:
            raise Impossible
        return transitions[::-1]


def state_count(effects: dict[int, Effect]) -> int:
    """How many states a constraint can be in just before the cell that has these effects."""
    return len(next(iter(effects.values())))
