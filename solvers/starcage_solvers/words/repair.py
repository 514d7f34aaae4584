"""Repairing a sentence by dropping or adding a word."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import islice
from string import ascii_uppercase

from starcage_common.messages import say
from starcage_models.core import limits
from starcage_models.core.puzzle import Solution, Unit
from starcage_models.words.check import has_property
from starcage_models.words.properties import Property
from starcage_models.words.puzzle import Words
from starcage_solvers.diagnosis.repairing import Change, Edit, RepairOptions, Suspect
from starcage_solvers.engines import answers
from starcage_solvers.engines.budget import Budget
from starcage_solvers.words import vocabulary
from starcage_solvers.words.joining import Keys

OFFERED = 100


def edits(
    puzzle: Words, solutions: Sequence[Solution], options: RepairOptions, budget: Budget
) -> list[Edit]:
    """Real words to add, the commonest first. Only if no default one helps, made-up ones."""
    if len(puzzle.words) == limits.WORD_COUNT:
        return []
    [(name, _)] = Counter(puzzle.properties).most_common(1)
    has_default = vocabulary.is_installed()
    words = options.words or (vocabulary.common(options.language) if has_default else ())
    known, found = Keys.of(puzzle, solutions), []
    for word in words:
        budget.check()
        if fewer := known.narrowed(word, name, puzzle.leading_zeros):
            found.append(Edit(len(fewer.keys), partial(_added, puzzle, word, name)))
        if len(found) == OFFERED:
            break
    return found if found or options.words else _made_up(puzzle, solutions, name)


def _made_up(puzzle: Words, solutions: Sequence[Solution], name: Property) -> list[Edit]:
    """The best use no new letters, are short, and can be said aloud."""
    spare = [letter for letter in ascii_uppercase if letter not in puzzle.letters]
    kept: Counter[str] = Counter()
    for solution in solutions:
        known = dict(zip(map(str, solution.values), "".join(puzzle.words), strict=True))
        for number in _numbers(name):
            unknown = (digit for digit in dict.fromkeys(number) if digit not in known)
            letters = known | dict(zip(unknown, spare, strict=False))
            kept["".join(letters[digit] for digit in number)] += 1

    def awkwardness(word: str) -> tuple[int, bool, int, int]:
        vowels = sum(letter in "AEIOU" for letter in word)
        new_letters = len(set(word).intersection(spare))
        return new_letters, len(word) == 1, len(word), abs(2 * vowels - len(word))

    return [
        Edit(kept[word], partial(_added, puzzle, word, name))
        for word in sorted(kept, key=awkwardness)
        if kept[word] != len(solutions)
    ]


def suspects(puzzle: Words, budget: Budget) -> list[Suspect]:
    return []


def rescues(puzzle: Words, budget: Budget) -> Iterator[Words]:
    """Drop one word; failing that, each word that clashes with those before it."""
    for word in dict.fromkeys(puzzle.words):
        if others := [unit for unit in puzzle.units if unit.label != word]:
            yield _keeping(puzzle, others)
    kept: list[Unit] = []
    for unit in puzzle.units:
        if next(answers.stream(_keeping(puzzle, [*kept, unit]), budget.within()), None):
            kept.append(unit)
    if kept:
        yield _keeping(puzzle, kept)


def undos(puzzle: Words, repaired: Words) -> Iterator[Words]:
    for added in (unit for unit in repaired.units if unit.label not in puzzle.words):
        yield _keeping(repaired, [unit for unit in repaired.units if unit != added])


def changes(puzzle: Words, repaired: Words) -> Iterator[Change]:
    before, after = (list(zip(p.words, p.properties, strict=True)) for p in (puzzle, repaired))
    for word, _ in Counter(before) - Counter(after):
        yield Change((), say("repair.drop_word", word=word))
    for asked in Counter(after) - Counter(before):
        added = repaired.units[after.index(asked)]
        yield Change(added.cells, say("repair.add_word", word=added.label))


def _keeping(puzzle: Words, words: Sequence[Unit]) -> Words:
    return puzzle._with_only([*words, *puzzle._added_units]) or puzzle


def _added(puzzle: Words, word: str, name: Property) -> Words:
    return puzzle._with_words((*puzzle.words, word), (*puzzle.properties, name), puzzle._added)


@cache
def _numbers(name: Property) -> list[str]:
    """The smallest numbers with the property, which make the shortest words."""
    return list(map(str, islice((n for n in range(10**5) if has_property(n, name)), 320)))
