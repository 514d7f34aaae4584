"""Square words by backtracking, in plain Python.

A letter goes by its first cell, and has *candidates*: the digits that it may still take. A *fit*
gives a word's letters digits that make the word a square, or what else it must be. A word keeps a
*table* of its fits from the moment that they are few enough to list, and strikes the candidates
that none of them has. The search takes one word at a time and tries each of its fits.
"""

from collections.abc import Iterable, Iterator
from functools import partial

from starcage_models.core.puzzle import Values
from starcage_models.words.fits import Key, Word, distinct_words, effort, fits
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
from starcage_solvers.engines.tree_search import Guess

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
        units = dict(
            zip(zip(puzzle.words, puzzle.properties, strict=True), puzzle.units, strict=True)
        )
        self.of_word = [
            Constraint(units[word.text, word.property].cells, partial(self.by_word, number))
            for number, word in enumerate(self.words)
        ]
        constraints = [all_different([*self.cell.values()]), *added_rules(puzzle), *self.of_word]
        super().__init__(puzzle, budget, strategy, constraints)

    def key(self, candidates: Candidates) -> Key:
        cells = self.cell.items()
        return {letter: min(candidates[at]) for letter, at in cells if len(candidates[at]) == 1}

    def fits(self, word: Word, key: Key) -> Iterator[Fit]:
        if all(key.get(letter, 1) for letter in word.nonzero):
            for fit in fits(word, key, self.budget.check):
                yield tuple(key[x] if x in key else fit[x] for x in word.weights)

    def by_word(self, number: int, candidates: Candidates, tables: Tables) -> Narrowing:
        word, letters = self.words[number], self.letters[number]
        found: Iterable[Fit] | None = tables.get(number)
        if found is None:
            key = self.key(candidates)
            is_known = word.weights.keys() <= key.keys()
            if not is_known and (self.propagation == "plain" or effort(word, key) > TABLE_EFFORT):
                return
            found = self.fits(word, key)
        digits = [candidates[letter] for letter in letters]
        table = tables[number] = [x for x in found if all(map(frozenset.__contains__, digits, x))]
        for index, letter in enumerate(letters):
            yield letter, {fit[index] for fit in table}
        # A digit that every fit has, no letter outside the word can have.
        if self.propagation == "full" and (claimed := set(table[0]).intersection(*table)):
            yield from (
                (x, candidates[x] - claimed) for x in self.cell.values() if x not in letters
            )

    def guesses(self, node: Node) -> Iterator[Guess]:
        candidates, seen, tables = node
        key = self.key(seen)
        numbers = [n for n, word in enumerate(self.words) if word.weights.keys() - key.keys()]
        sizes = (len(tables[n]) if n in tables else effort(self.words[n], key) for n in numbers)
        number = numbers[self.choose(sizes, (self.of_word[n].failures for n in numbers))]
        letters = self.letters[number]
        digits = [candidates[letter] for letter in letters]
        for fit in tables.get(number) or self.fits(self.words[number], key):
            if all(map(frozenset.__contains__, digits, fit)):
                yield {x: digit for x, digit in zip(letters, fit, strict=True) if len(seen[x]) > 1}
