"""What a cage can hold when it has too many fillings to work out."""

from collections.abc import Collection

from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.goals import goals, span, weighted_sums
from starcage_models.core.automata import Candidates, WeightedSum


def within_bounds(cage: Cage, candidates: Candidates) -> list[set[int]]:
    """The candidates that the other cells' least and greatest digits don't rule out.

    This is quick for a cage of any size, and exact once every cell has one candidate.
    """
    kept: list[set[int]] = [set() for _ in candidates]
    if not all(candidates):
        return kept
    for goal in goals(cage, possible := span(candidates)):
        narrowed = candidates
        for weighted in weighted_sums(goal, len(candidates), possible):
            if all(narrowed):
                narrowed = _within(weighted, cage, narrowed)
        if all(narrowed):
            kept = [digits.union(more) for digits, more in zip(kept, narrowed, strict=True)]
    return kept


def _within(weighted: WeightedSum, cage: Cage, candidates: Candidates) -> Candidates:
    weights, low, high = weighted
    for axis in 0, 1:  # The cells of one line have different digits.
        lines: dict[int, list[Collection[int]]] = {}
        for cell, digits in zip(cage.cells, candidates, strict=True):
            lines.setdefault(cell[axis], []).append(digits)
        ranked = [
            (sorted(weights[d] for d in set().union(*line)), len(line)) for line in lines.values()
        ]
        if sum(sum(w[:n]) for w, n in ranked) > high or sum(sum(w[-n:]) for w, n in ranked) < low:
            return [()] * len(candidates)
    least = [min(weights[digit] for digit in digits) for digits in candidates]
    most = [max(weights[digit] for digit in digits) for digits in candidates]
    spare, excess = high - sum(least), sum(most) - low
    return [
        [digit for digit in digits if heaviest - excess <= weights[digit] <= lightest + spare]
        for digits, lightest, heaviest in zip(candidates, least, most, strict=True)
    ]
