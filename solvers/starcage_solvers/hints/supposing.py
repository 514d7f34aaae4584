"""Rung 5, as every kind tells it: suppose something, and follow it to a contradiction."""

from collections.abc import Sequence

from starcage_solvers.hints.steps import SUPPOSITION, Deduction, Mark
from starcage_solvers.hints.wording import Phrase


def refutation(
    mark: Mark, chain: Sequence[Deduction], conclusion: Phrase, nudge: Phrase
) -> Deduction:
    """The chain starts with the supposition, and ends in a contradiction."""
    return Deduction(
        "supposition",
        SUPPOSITION,
        None,
        remove=[mark],
        cells=sorted({cell for link in chain for cell in link.cells}),
        nudge=nudge,
        conclusion=conclusion,
        links=[link._replace(supposed=True) for link in chain],
    )
