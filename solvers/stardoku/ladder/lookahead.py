"""Rung 5: suppose a star, and look a few rounds ahead.

In a *round*, new stars cross out their neighbours, and then all areas apply rungs 1 and 2 at once.
A limit on rounds, unlike one on steps, doesn't depend on the order of the steps.
"""

from collections.abc import Iterator

from starcage.solvers.stardoku.ladder import units
from starcage.solvers.stardoku.ladder.bits import Cells, each
from starcage.solvers.stardoku.ladder.sheet import Finding, Sheet

ROUNDS = 3

Chain = list[Finding]


def briefest_failure(sheet: Sheet) -> tuple[Cells, Chain] | None:
    """The star that fails in the fewest rounds, and then in the fewest links."""
    trials = {cell: _rounds(sheet.copy(), cell) for cell in each(sheet.open)}
    for _ in range(ROUNDS):
        failed = [(cell, chain) for cell, trial in trials.items() if (chain := next(trial, None))]
        if failed:
            return min(failed, key=lambda failure: len(failure[1]))
    return None


def _rounds(sheet: Sheet, star: Cells) -> Iterator[Chain | None]:
    """After each round, the chain to a contradiction if there is one."""
    history: list[Chain] = []
    unseen = sheet.open
    sheet.mark(star, 0)
    while unseen != sheet.open:
        sheet.budget.check()
        chain = _take(sheet, list(units.neighbours(sheet)), history)
        changed, unseen = unseen ^ sheet.open, sheet.open
        yield chain or _take(sheet, list(units.revisit(sheet, changed)), history)


def _take(sheet: Sheet, findings: Chain, history: list[Chain]) -> Chain | None:
    chains = [_trace(finding, history) for finding in findings if finding.impossible]
    if chains:
        return min(chains, key=len)
    history.append([])
    for finding in findings:
        # Where one area wants a star and another a cross, the first wins; the other fails later.
        place, remove = finding.place & sheet.open, finding.remove & sheet.open
        history[-1].append(finding._replace(place=place, remove=remove))
        sheet.mark(place, remove)
    return None


def _trace(contradiction: Finding, history: list[Chain]) -> Chain:
    """The findings that the contradiction rests on, each cut down to the part that matters."""
    chain, read = [contradiction], contradiction.read
    for findings in reversed(history):
        links = [
            finding._replace(place=finding.place & read, remove=finding.remove & read)
            for finding in findings
            if (finding.place | finding.remove) & read
        ]
        chain[:0] = links
        for link in links:
            read |= link.read
    return chain
