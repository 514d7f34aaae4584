"""Square words by backtracking, in plain Python.

A *fit* gives a word's open letters digits that make the word a square, or what else it must be.
The search takes one word at a time and tries each of its fits. Words with few enough fits keep a
list of them, from which every choice strikes those that disagree.
"""

from collections.abc import Iterator

from starcage_models.core.puzzle import Values
from starcage_models.words.fits import Key, Word, distinct_words, effort, fits
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.narrowing import narrowed
from starcage_solvers.engines.settings import Strategy

Pending = list[tuple[Word, list[Key] | None]]
"""The words that are not yet settled, with their fits where those are listed."""

LIST_EFFORT = 400


def solutions(puzzle: Words, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    """Without full propagation, a word is looked at only in its turn, or once it is all known."""
    spelling = "".join(puzzle.words)
    rules = [(rule, [*map(puzzle._cell_said, rule.cells)]) for rule in puzzle._added]

    def propagate(key: Key, pending: Pending) -> Pending | None:
        for rule, letters in rules:
            if not narrowed(rule, [(key[x],) if x in key else puzzle.domain for x in letters]):
                return None
        unsettled: Pending = []
        for word, listed in pending:
            known = word.weights.keys() <= key.keys()
            if listed is not None:
                budget.check()
                listed = [fit for fit in listed if _agree(fit, key)]
            elif known or (strategy["propagation"] == "full" and effort(word, key) <= LIST_EFFORT):
                listed = list(fits(word, key, budget.check))
            if listed == []:
                return None
            if not known:
                unsettled.append((word, listed))
        return unsettled

    def search(key: Key, pending: Pending | None) -> Iterator[Values]:
        if pending is None:
            return
        if not pending:
            yield bytes(map(key.__getitem__, spelling))
            return
        if strategy["branching"] == "fewest":
            pending.sort(key=lambda each: len(each[1]) if each[1] else effort(each[0], key))
        (word, listed), *rest = pending
        for fit in listed or fits(word, key, budget.check):
            budget.statistics.add(decisions=1)
            budget.check()
            extended = {**key, **fit}
            yield from search(extended, propagate(extended, rest))

    yield from search({}, propagate({}, [(word, None) for word in distinct_words(puzzle)]))


def _agree(fit: Key, key: Key) -> bool:
    return all(
        key[letter] == digit if letter in key else digit not in key.values()
        for letter, digit in fit.items()
    )
