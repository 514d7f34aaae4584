"""Square words by backtracking, in plain Python.

A letter goes by its first cell, and has *candidates*: the digits that it may still take. A *fit*
gives a word's letters digits that make the word a square, or what else it must be. A word keeps a
*table* of its fits from the moment that they are few enough to list, and strikes the candidates
that none of them has. The search takes one word at a time and tries each of its fits.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from starcage_models.core.puzzle import Values
from starcage_models.words.fits import Key, distinct_words, effort, fits
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.candidate_search import (
    Candidates,
    CandidateSearch,
    Constraint,
    Narrowing,
    Node,
    Tables,
    added_rules,
    all_different,
)
from starcage_solvers.engines.settings import Strategy
from starcage_solvers.engines.tree_search import Branch

Fit = tuple[int, ...]
"""From the word's last letter to its first."""

TABLE_EFFORT = 400


def solutions(puzzle: Words, budget: Budget, strategy: Strategy) -> Iterator[Values]:
    return iter(WordSearch(puzzle, budget, strategy))


class WordSearch(CandidateSearch):
    def __init__(self, puzzle: Words, budget: Budget, strategy: Strategy) -> None:
        self.cell = puzzle._cell_of_letter
        self.words = distinct_words(puzzle)
        self.letters = [[self.cell[letter] for letter in word.weights] for word in self.words]
        asked = zip(puzzle.units, puzzle.properties, strict=True)
        cells = {(unit.label, name): unit.cells for unit, name in asked}
        self.of_word = [
            Constraint(cells[word.text, word.property], partial(self.by_word, number))
            for number, word in enumerate(self.words)
        ]
        constraints = [all_different([*self.cell.values()]), *added_rules(puzzle), *self.of_word]
        super().__init__(puzzle, budget, strategy, constraints)
        for letter in self.words[0].nonzero:
            self.start[self.cell[letter]] -= {0}

    def key(self, candidates: Candidates) -> Key:
        """The letters that are known."""
        cells = self.cell.items()
        return {letter: min(candidates[at]) for letter, at in cells if len(candidates[at]) == 1}

    def fits(self, number: int, candidates: Candidates, tables: Tables, key: Key) -> Iterator[Fit]:
        """Those of a word that agree with the candidates."""
        word, digits = self.words[number], [candidates[x] for x in self.letters[number]]
        found: Iterable[Fit] | None = tables.get(number)
        if found is None:
            keys = ({**key, **fit} for fit in fits(word, key, self.budget.check))
            found = (tuple(map(each.__getitem__, word.weights)) for each in keys)
        return (fit for fit in found if all(map(frozenset.__contains__, digits, fit)))

    def by_word(self, number: int, candidates: Candidates, tables: Tables) -> Narrowing:
        word, letters, key = self.words[number], self.letters[number], self.key(candidates)
        is_unlisted = number not in tables and word.weights.keys() - key.keys()
        if is_unlisted and (self.propagation == "plain" or effort(word, key) > TABLE_EFFORT):
            return
        table = tables[number] = list(self.fits(number, candidates, tables, key))
        for index, letter in enumerate(letters):
            yield letter, {fit[index] for fit in table}
        # A digit that every fit has, no letter outside the word can have.
        if self.propagation == "full" and (claimed := set(table[0]).intersection(*table)):
            yield from ((x, candidates[x] - claimed) for x in candidates if x not in letters)

    def branches(self, node: Node) -> Iterator[Branch[Node]]:
        tables, key = node.tables, self.key(node.seen)
        numbers = [n for n, word in enumerate(self.words) if word.weights.keys() - key.keys()]
        sizes = (len(tables[n]) if n in tables else effort(self.words[n], key) for n in numbers)
        number = numbers[self.choose(sizes, (self.of_word[n].failures for n in numbers))]
        letters = self.letters[number]
        guesses = (
            {x: digit for x, digit in zip(letters, fit, strict=True) if len(node.seen[x]) > 1}
            for fit in self.fits(number, node.candidates, tables, key)
        )
        branch = None
        for branch in self.tried(node, guesses):
            yield branch
        if not branch:  # A word without a table shows only now that it has no fit.
            yield "implied", {}, node._replace(tables=tables | {number: []})
