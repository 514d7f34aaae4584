"""What an added rule leaves of its cells' candidates, for the searches in Python."""

from starcage_models.core.automata import Candidates
from starcage_models.core.rules import Added, Sum, Table


def narrowed(rule: Added, candidates: Candidates) -> Candidates | None:
    """None if the rule can't be kept. That is exact once every cell has one candidate."""
    if isinstance(rule, Sum):
        kept = _by_bounds(rule, candidates)
    elif isinstance(rule, Table):
        rows = [x for x in rule.rows if all(v in c for v, c in zip(x, candidates, strict=True))]
        kept = [{row[column] for row in rows} for column in range(len(candidates))]
    else:
        kept = _by_singles(candidates)
    return kept if all(kept) else None


def _by_bounds(rule: Sum, candidates: Candidates) -> Candidates:
    cells = [*zip(rule.weights, candidates, strict=True)]
    ends = [sorted((weight * min(values), weight * max(values))) for weight, values in cells]
    least, most = map(sum, zip(*ends, strict=True))
    spare = (most if rule.at_most is None else rule.at_most) - least
    excess = most - (least if rule.at_least is None else rule.at_least)
    return [
        [value for value in values if high - excess <= weight * value <= low + spare]
        for (weight, values), (low, high) in zip(cells, ends, strict=True)
    ]


def _by_singles(candidates: Candidates) -> Candidates:
    if len(set[int]().union(*candidates)) < len(candidates):
        return [()]
    owner = {min(values): cell for cell, values in enumerate(candidates) if len(values) == 1}
    return [
        [value for value in values if owner.get(value, cell) == cell]
        for cell, values in enumerate(candidates)
    ]
