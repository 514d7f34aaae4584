"""The rules of rungs 1 to 4, in the order in which they are tried."""

from starcage_solvers.stardoku.ladder import bands, confinement, units
from starcage_solvers.stardoku.ladder.sheet import Finding, Rule, Sheet

RULES: tuple[tuple[int, Rule], ...] = (
    (1, units.neighbours),
    (1, units.counts),
    (2, units.placements),
    (3, confinement.confinements),
    (4, bands.squeezes),
    (4, bands.last_stars),
    (4, bands.debts),
)


def easiest(sheet: Sheet, highest: int) -> Finding | None:
    for rung, rule in RULES:
        if rung <= highest and (finding := next(rule(sheet), None)):
            return finding
    return None
