"""The human rules for square words: a proof by cases, in steps that each rule out digits."""

from collections.abc import Generator, Iterable, Iterator
from itertools import combinations

from starcage_common.messages import Message, Series
from starcage_models.core.grid import Cell
from starcage_models.words.fits import Key, Word
from starcage_models.words.puzzle import Words
from starcage_solvers.engines.budget import Budget
from starcage_solvers.engines.registry import find_engine
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.steps import (
    NESTED_CASES,
    SUPPOSITION,
    Deduction,
    Mark,
    joined,
    look_at,
    needed,
    sentences,
)
from starcage_solvers.words.ladder import phrases
from starcage_solvers.words.ladder.cases import Case, Listing, Prover, TooLong

Digits = dict[str, set[int]]
"""What letters can be."""


class LetterNotes(Notes):
    """The filled cells, and the proof from there on, which has its own cases and its own search."""

    def __init__(self, puzzle: Words, budget: Budget) -> None:
        self.puzzle, self.budget = puzzle, budget
        self.placed: dict[Cell, int] = {}
        self._proof = _CaseProof(puzzle, {}, budget).steps()
        self._next: Deduction | None = None

    @property
    def solved(self) -> bool:
        cells = self.puzzle.cells
        if len(self.placed) < len(cells):
            return False
        return not self.puzzle._violations(bytes(self.placed[cell] for cell in cells))

    def deduce(self, highest: int) -> Deduction | None:
        self._next = self._next or next(self._proof, None)
        return self._next if self._next and self._next.rung <= highest else None

    def apply(self, deduction: Deduction) -> None:
        self.placed.update(((row, column), digit) for row, column, digit in deduction.place)
        if deduction is not self._next:
            self._proof = _CaseProof(self.puzzle, self.placed, self.budget).steps()
        self._next = None

    def contradiction(self, words: int) -> Deduction | None:
        for broken, letters in _broken_rules(self.puzzle, self.placed):
            cells = [x for letter in letters for x in self.puzzle.cells_of(letter)]
            return Deduction("contradiction", 1, broken, cells=cells, impossible=True)
        steps = (x for x in self._proof if x.technique != "same letter")
        first = next(steps, None)
        return first if first and first.impossible and first.fits(words) else None

    def easiest_entry(self, noted: Iterable[Cell], words: int) -> Deduction | None:
        chain = []
        for deduction in self._proof:
            chain.append(self._only_entries(deduction) if deduction.rung > 1 else deduction)
            if deduction.place:
                return joined(
                    chain if any(x.rung == NESTED_CASES for x in chain) else needed(chain)
                )
        return None

    def _only_entries(self, found: Deduction) -> Deduction:
        """A player has no notes for the rest of what a hint's last link shows."""
        if not found.place:
            return found
        known = {self.puzzle.words[row][column]: digit for row, column, digit in found.place}
        claims = (phrases.claim(letter, [digit], True) for letter, digit in known.items())
        remove = [mark for mark in found.remove if self.puzzle.words[mark[0]][mark[1]] in known]
        return found._replace(remove=remove, conclusion=Series(claims, "; "))

    def claim(self, mark: Mark, holds: bool) -> Message:
        row, column, digit = mark
        return phrases.claim(self.puzzle.words[row][column], [digit], holds)


def _broken_rules(puzzle: Words, placed: dict[Cell, int]) -> Iterator[tuple[Message, list[str]]]:
    """Each with the letters that break it."""
    pairs = sorted({(puzzle.words[row][column], digit) for (row, column), digit in placed.items()})
    for (letter, digit), (other, its_digit) in combinations(pairs, 2):
        if letter == other:
            yield (
                Message("words_hints.two_digits", letter=letter, digits=[digit, its_digit]),
                [letter],
            )
        elif digit == its_digit:
            letters = [letter, other]
            yield Message("words_hints.two_letters", letters=letters, digit=digit), letters


class _CaseProof:
    def __init__(self, puzzle: Words, placed: dict[Cell, int], budget: Budget) -> None:
        self.puzzle, self.placed, self.budget = puzzle, dict(placed), budget
        self.key = {puzzle.words[row][column]: digit for (row, column), digit in placed.items()}
        self.digits = {letter: set(puzzle.domain) for letter in puzzle.letters}
        self.digits |= {letter: {digit} for letter, digit in self.key.items()}
        self.prover = Prover(puzzle, budget)

    def steps(self) -> Iterator[Deduction]:
        for letter, digit in self.key.items():
            cells = self.puzzle.cells_of(letter)
            if place := [(*cell, digit) for cell in cells if cell not in self.placed]:
                reason = Message("words_hints.same_letter")
                same = Deduction("same letter", 1, reason, place, (), cells)
                conclusion = Message("words_hints.every_letter", letter=letter, digit=digit)
                yield same._replace(nudge=look_at(letter), conclusion=conclusion)
        try:
            while (yield from self._added_rules()) and (listing := self.prover.fewest(self.key)):
                yield from self._candidates(listing)
                if len(listing.candidates) > 1:
                    cases = [self.prover.case(*each) for each in listing.candidates.items()]
                    yield from self._cases(listing.word, cases)
                if not listing.candidates or listing.word.weights.keys() - self.key.keys():
                    return
        except TooLong:
            yield from self._search()

    def _added_rules(self) -> Generator[Deduction, None, bool]:
        """The letters that one rule settles by itself. Returns whether the rules can be kept."""
        while True:
            self.budget.check()
            at_hand = [found for _, found in self.prover.rules.deductions(self.key)]
            if broken := next((found for found in at_hand if found.impossible), None):
                yield broken
                return False
            if not (found := next((found for found in at_hand if found.place), None)):
                return True
            # Of two letters that it gives one digit, the second fails in the next round.
            letters = {digit: self.puzzle.words[row][column] for row, column, digit in found.place}
            kept = {letter: {digit} for digit, letter in letters.items()}
            yield from self._narrow(found, kept)

    def _candidates(self, listing: Listing) -> Iterator[Deduction]:
        word, candidates, rules = listing
        cells = self.puzzle.units[self.puzzle.words.index(word.text)].cells
        ruled = (cell for number in sorted(rules) for cell in self.puzzle._added[number].cells)
        cells = tuple(dict.fromkeys((*cells, *ruled)))
        reason = phrases.listing(self.puzzle, listing)
        rung = 2 if len(candidates) > 1 else 1
        basis = Deduction("candidates", rung, reason, cells=cells, nudge=look_at(word.text))
        basis = basis._replace(is_explicit=True)  # The list shows what each letter can be.
        if not candidates:
            yield basis._replace(impossible=True)
        else:
            yield from self._narrow(basis, _digits(candidates.values()))

    def _cases(self, word: Word, cases: list[Case]) -> Iterator[Deduction]:
        """The cases that fail come first, in a step of their own if both steps then have news."""
        holding = [case for case in cases if any(case.solutions())]
        failing = [case for case in cases if not any(case.solutions())]
        left = _digits(case.key for case in holding)
        solved = _digits(key for case in holding for key in case.solutions())
        if len(holding) == 1:
            yield from self._tell(word, failing, left)
        elif any(left[x] != self.digits[x] for x in left) and solved != self.digits | left:
            yield from self._tell(word, failing, left)
            yield from self._tell(word, holding, solved)
        else:
            yield from self._tell(word, failing + holding, solved)

    def _tell(self, word: Word, cases: list[Case], kept: Digits) -> Iterator[Deduction]:
        nested = any(case.nested for case in cases)
        technique, rung = ("nested cases", NESTED_CASES) if nested else ("cases", SUPPOSITION)
        reason = phrases.cases(self.puzzle, word, cases)
        cells, nudge = self.puzzle.cells, look_at(word.text)
        return self._narrow(Deduction(technique, rung, reason, cells=cells, nudge=nudge), kept)

    def _search(self) -> Iterator[Deduction]:
        spelling = "".join(self.puzzle.words)
        places = {letter: spelling.index(letter) for letter in self.puzzle.letters}
        count, pairs = 0, set[tuple[str, int]]()
        for values in find_engine("auto")(self.puzzle, self.budget.within()):
            if all(values[places[letter]] == digit for letter, digit in self.key.items()):
                count += 1
                pairs.update((letter, values[place]) for letter, place in places.items())
        kept = _digits({letter: digit} for letter, digit in pairs)
        reason = Message("words_hints.searched", count=count)
        cells, nudge = self.puzzle.cells, look_at(Message("words_hints.whole_sentence"))
        basis = Deduction("nested cases", NESTED_CASES, reason, cells=cells, nudge=nudge)
        return self._narrow(basis, kept)

    def _narrow(self, basis: Deduction, kept: Digits) -> Iterator[Deduction]:
        """The step by which letters keep only these digits, if that is news. None kept: failure."""
        lost = {x: gone for x in self.digits if x in kept and (gone := self.digits[x] - kept[x])}
        self.digits |= {letter: self.digits[letter] - gone for letter, gone in lost.items()}
        if not kept:
            reason = sentences([basis.reason, Message("words_hints.all_cases_fail")])
            yield basis._replace(reason=reason, impossible=True)
        elif lost:
            known = {x: min(self.digits[x]) for x in lost if len(self.digits[x]) == 1}
            self.key |= known
            place = self._marks({letter: {digit} for letter, digit in known.items()})
            conclusion = phrases.conclusion(self.digits, lost)
            yield basis._replace(place=place, remove=self._marks(lost), conclusion=conclusion)

    def _marks(self, digits: Digits) -> list[Mark]:
        return [
            (*cell, digit)
            for letter in digits
            for cell in self.puzzle.cells_of(letter)
            for digit in sorted(digits[letter])
        ]


def _digits(keys: Iterable[Key]) -> Digits:
    """For each letter, the digits that it has in any of these keys."""
    digits: Digits = {}
    for key in keys:
        for letter, digit in key.items():
            digits.setdefault(letter, set()).add(digit)
    return digits
