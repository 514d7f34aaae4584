"""A Calcudoku's next step: of the deductions at hand, the one that takes the fewest words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, takewhile

from starcage_common.messages import Message, Series
from starcage_models.calcudoku.goals import goals
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.grid import Cell
from starcage_solvers.calcudoku.ladder import rungs
from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.calcudoku.ladder.proofs import replayed, trimmed, trimmed_by_digit
from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints import added
from starcage_solvers.hints.notes import Notes
from starcage_solvers.hints.steps import SUPPOSITION, Deduction, Mark, joined, needed, refutation

COMPARED = 8
SHORT = 45
"""A reason of so few words ends the hunt for a shorter one."""
LONGEST_FOR_A_CAGE = 60
FOLLOWED = 40
"""The most deductions under one supposition, before they are trimmed."""
WORK = 2000
"""Deductions under all the suppositions for one step."""
AHEAD = 6
"""How many of the next entries are compared, for a player without pencil marks."""


class DigitNotes(PencilMarks, Notes):
    def __init__(self, puzzle: Calcudoku, budget: Budget) -> None:
        super().__init__(puzzle, budget)
        self._in_vain: Counter[Mark] = Counter()

    def deduce(self, highest: int) -> Deduction | None:
        found = rungs.at_hand(self, highest)
        if (first := next(found, None)) is None or first.impossible or first.is_explicit:
            return first and self.concluded(first)
        # A cage that fills a cell is worth more than one that only rules out digits.
        rivals = [first, *islice(_of_rung(found, first), COMPARED)]
        best = min(map(self.concluded, rivals), key=lambda x: (not x.place, x.words()))
        # A cage has a reason for each digit, so a long step is split: the rest comes next.
        return (best.reason_for and _cut_short(best, self, LONGEST_FOR_A_CAGE)) or best

    def suppose(self, words: int) -> Deduction | None:
        best = None
        for number, (mark, chain) in enumerate(self._failures(), 1):
            is_hopeful = not best or len(needed(chain)) < 3 * len(best.links)
            if is_hopeful and (links := trimmed(rungs.supposing(self, mark), chain)):
                found = _refutation(mark, links, self)
                best = found if not best or found.words() < best.words() else best
            if best and best.words() <= (SHORT if number < rungs.COMPARED else words):
                break
        return best if best and best.fits(words) else None

    def _failures(self) -> Iterator[tuple[Mark, list[Deduction]]]:
        """Those suspects come last that have come to nothing before."""
        work = WORK
        for mark in sorted(self.choices(), key=self._in_vain.__getitem__):
            chain = list(islice(rungs.following(rungs.supposing(self, mark)), FOLLOWED))
            if chain and chain[-1].impossible:
                yield mark, chain
            else:
                self._in_vain[mark] += 1
            if (work := work - len(chain) - 1) < 0:
                return

    def contradiction(self, words: int) -> Deduction | None:
        for broken, cells in self._broken_rules():
            return Deduction("contradiction", 1, broken, cells=cells, impossible=True)
        chain = list(islice(rungs.following(self.copy()), 150))
        links = trimmed(self, chain) if chain and chain[-1].impossible else []
        return why if links and (why := joined(links)).fits(words) else None

    def _broken_rules(self) -> Iterator[tuple[Message | Series | None, Sequence[Cell]]]:
        for house in self.houses.all:
            for pair in combinations(filter(self.placed.__contains__, house.cells), 2):
                if (digit := self.placed[pair[0]]) == self.placed[pair[1]]:
                    symbol = self.puzzle.symbol(digit)
                    said = Message(
                        "calcudoku_hints.twice", house=house, digit=symbol, cells=[*pair]
                    )
                    yield said, pair
        for number, cage in enumerate(self.puzzle.cages):
            digits = [self.placed[cell] for cell in cage.cells if cell in self.placed]
            if len(digits) == len(cage.cells) and not any(
                x.met_by(digits) for x in goals(cage, self.puzzle.domain)
            ):
                name = self.cage_name(number)
                said = Message(
                    "calcudoku_hints.cage_broken", digits=self.symbols(digits), cage=name
                )
                yield said, cage.cells
        for number, rule in enumerate(self.puzzle._added):
            digits = [self.placed[cell] for cell in rule.cells if cell in self.placed]
            if len(digits) == len(rule.cells):
                broken = added.deductions(self.puzzle, number, [*zip(digits)])
                yield from ((x.reason, x.cells) for x in broken)

    def easiest_entry(self, noted: Iterable[Cell], words: int) -> Deduction | None:
        noted = set(noted)
        if len(noted) + len(self.placed) == len(self.candidates):
            if not (found := self.deduce(SUPPOSITION - 1)):
                return self.suppose(words)
            return _cut_short(found, self, words)
        chains = (trimmed(self, chain) for chain in self._ways_to_show(noted, words))
        links = min(filter(None, chains), key=lambda links: joined(links).words(), default=None)
        if not links:
            return None
        best = joined(links)
        if links[1:] and best.words() > SHORT and (fewer := trimmed_by_digit(self, links)):
            best = min(best, joined(fewer), key=Deduction.words)
        return best if best.fits(words) else None

    def _ways_to_show(self, noted: set[Cell], words: int) -> Iterator[list[Deduction]]:
        """Chains that end by filling a cell, or by changing one that has the player's notes."""

        def shown(found: Deduction) -> Deduction | None:
            remove = [mark for mark in found.remove if mark[:2] in noted]
            return found._replace(remove=remove) if found.place or remove else None

        direct = [*filter(None, map(shown, rungs.at_hand(self, 1)))]
        yield from ([found] for found in direct[:COMPARED])
        marks, chain, ends, suppositions = self.copy(), list[Deduction](), 0, 0
        while not direct and ends < AHEAD and not marks.solved:
            found = next(rungs.at_hand(marks, 2 if ends else 4), None)
            if not found and not ends and (suppositions := suppositions + 1) <= 3:
                found = marks.suppose(words)
            if not found or found.impossible:
                return
            if end := shown(found):
                ends += 1
                yield [*chain, end]
            chain.append(marks.with_rivals(found))
            marks.apply(found)

    def choices(self) -> list[Mark]:
        return rungs.suspects(self)


def _of_rung(found: Iterator[Deduction], first: Deduction) -> Iterator[Deduction]:
    return takewhile(lambda other: other.rung == first.rung and not other.impossible, found)


def _cut_short(found: Deduction, marks: PencilMarks, words: int) -> Deduction | None:
    """If it is too long: with what follows for one cell only, or else for one digit there."""
    if found.fits(words):
        return found
    cell = (found.place or found.remove)[0][:2]
    place, remove = ([x for x in some if x[:2] == cell] for some in (found.place, found.remove))
    cuts = found._replace(place=place, remove=remove), found._replace(place=[], remove=remove[:1])
    told = (
        marks.concluded(cut._replace(conclusion=None)) for cut in cuts if cut.remove or cut.place
    )
    return next((cut for cut in told if cut.fits(words)), None)


def _refutation(mark: Mark, links: Sequence[Deduction], marks: PencilMarks) -> Deduction:
    said = Message("calcudoku_hints.suppose", claim=marks.claim(mark, True))
    return refutation(said, mark, marks.rivals([mark]), links)._replace(
        nudge=Message("calcudoku_hints.try_digits", cell=mark[:2]),
        conclusion=marks.claim(mark, False),
        again=partial(_refuted_again, mark, links),
    )


def _refuted_again(
    mark: Mark, links: Sequence[Deduction], marks: PencilMarks
) -> Iterator[Deduction]:
    if marks.has(mark) and (told := replayed(rungs.supposing(marks, mark), links, worded=True)):
        yield _refutation(mark, told, marks)
