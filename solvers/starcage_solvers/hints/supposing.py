"""Rungs 5 and 6, for every kind: suppose something, and follow it to a contradiction."""

from collections.abc import Iterable, Iterator
from itertools import islice

from starcage_solvers.engines.budget import Budget
from starcage_solvers.hints.steps import NESTED_CASES, SUPPOSITION, Deduction, Mark, Notes, needed
from starcage_solvers.hints.wording import Phrase, Wording, sentences

FOLLOWED_RUNG = 2
"""Under a supposition, only the rules up to this rung are used."""
BRIEF = 10
"""The most deductions between a supposition and its contradiction on rung 5."""
COMPARED = 4
"""Rung 5 tells the shortest of this many chains."""
TOLD = 40
"""Nested cases with more deductions than this are counted, not told."""

_SUPPOSE = Wording("Suppose that {claim}.", "Stel: {claim}.")
_REFUTED = Wording(
    "{chain} So the supposition is wrong: {claim}.", "{chain} De aanname is dus fout: {claim}."
)
_CASE = Wording("Case {number}: {claim}.", "Geval {number}: {claim}.")
_NESTED = Wording(
    "Nested cases. {chain} Every case fails, so {claim}.",
    "Geneste gevallen. {chain} Elk geval loopt vast, dus {claim}.",
)
_LONG = Wording(
    "Nested cases, too long to tell. Suppose that {supposed}. That ends in a contradiction "
    "whatever is tried (cases: {cases}, deductions: {deductions}). So {claim}.",
    "Geneste gevallen, te lang om uit te schrijven. Stel: {supposed}. Dat loopt hoe dan ook vast "
    "(gevallen: {cases}, afleidingen: {deductions}). Dus: {claim}.",
)


def supposition(notes: Notes, budget: Budget) -> Deduction | None:
    """Rung 5: rule out a mark that soon leads to a contradiction."""
    failures = list(islice(_brief_failures(notes, budget), COMPARED))
    if not failures:
        return None
    return refutation(notes, *min(failures, key=lambda failure: len(failure[1])))


def refutation(notes: Notes, mark: Mark, links: Iterable[Deduction]) -> Deduction:
    """The step that tells how these links lead from the mark to a contradiction."""
    chain = [_suppose(notes, mark, True), *links]
    told = sentences(link.reason for link in chain)
    reason = _REFUTED(chain=told, claim=notes.claim(mark, False))
    read = sorted({cell for link in chain for cell in link.cells})
    return Deduction("supposition", SUPPOSITION, reason, remove=[mark], cells=read)


def _brief_failures(notes: Notes, budget: Budget) -> Iterator[tuple[Mark, list[Deduction]]]:
    for mark in notes.suspects():
        chain = _follow(notes.copy(), _suppose(notes, mark, True), budget)
        if chain[-1].impossible and len(links := needed(chain[1:])) <= BRIEF:
            yield mark, links


def _suppose(notes: Notes, mark: Mark, holds: bool) -> Deduction:
    place, remove = ([mark], []) if holds else ([], [mark])
    reason = _SUPPOSE(claim=notes.claim(mark, holds))
    return Deduction("supposition", SUPPOSITION, reason, place, remove, [mark[:2]])


def _follow(notes: Notes, supposed: Deduction, budget: Budget) -> list[Deduction]:
    """Apply the supposition and all that easily follows, up to a contradiction if there is one."""
    chain = [supposed]
    while not chain[-1].impossible:
        budget.check()
        notes.apply(chain[-1])
        if notes.solved or (deduction := notes.deduce(FOLLOWED_RUNG)) is None:
            break
        chain.append(deduction)
    return chain


def nested_cases(notes: Notes, budget: Budget) -> Deduction | None:
    """Rung 6: settle a mark by trying every case. None means that solutions differ on all."""
    marks = list(notes.choices())
    possible: set[tuple[Mark, bool]] = set()
    for holds in True, False:
        for mark in marks:
            if (mark, holds) in possible:
                continue
            search = _CaseSearch(budget)
            placed = search.find_solution(notes, mark, holds)
            if placed is None:
                return search.conclusion(notes, mark, holds)
            possible.update((other, other in placed) for other in marks)
    return None


class _CaseSearch:
    """A search through cases, which writes down why each one fails."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.told: list[Phrase] = []
        self.cases = self.deductions = 0

    def find_solution(self, notes: Notes, mark: Mark, holds: bool) -> set[Mark] | None:
        """The marks placed on the way to a solution, or None if every case fails."""
        pending = [(notes, mark, holds, "", frozenset[Mark]())]
        while pending:
            notes, mark, holds, number, placed = pending.pop()
            notes = notes.copy()
            chain = _follow(notes, _suppose(notes, mark, holds), self.budget)
            self._write(chain, number, notes.claim(mark, holds))
            if chain[-1].impossible:
                self.cases += 1
                continue
            placed = placed.union(*(link.place for link in chain))
            if notes.solved:
                return set(placed)
            mark = next(iter(notes.choices()))
            prefix = f"{number}." if number else ""
            pending.append((notes, mark, False, f"{prefix}2", placed))
            pending.append((notes, mark, True, f"{prefix}1", placed))
        return None

    def _write(self, chain: list[Deduction], number: str, claim: Phrase) -> None:
        links = needed(chain[1:]) if chain[-1].impossible else chain[1:]
        self.deductions += len(links)
        if self.deductions <= TOLD:
            self.told.append(_CASE(number=number, claim=claim) if number else chain[0].reason)
            self.told += (link.reason for link in links)

    def conclusion(self, notes: Notes, mark: Mark, holds: bool) -> Deduction:
        claim = notes.claim(mark, not holds)
        if self.deductions <= TOLD:
            reason = _NESTED(chain=sentences(self.told), claim=claim)
        else:
            counts = {"cases": self.cases, "deductions": self.deductions}
            reason = _LONG(supposed=notes.claim(mark, holds), claim=claim, **counts)
        opposite = _suppose(notes, mark, not holds)
        return opposite._replace(technique="nested cases", rung=NESTED_CASES, reason=reason)
