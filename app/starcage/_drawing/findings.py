"""What a diagnosis shows and says, in a terminal and in a picture alike."""

from collections.abc import Iterable, Iterator

from starcage_models.core.board import Board
from starcage_models.core.grid import Cell, cell_name
from starcage_models.core.puzzle import Puzzle, Unit
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Verdict


def marked(found: Diagnosis) -> set[Cell]:
    """The open cells, or the conflict's. Its lines would hide its regions, so they come second."""
    groups = [unit for unit in found.conflict if unit.rule not in ("row", "column")]
    return {*found.open_cells, *(cell for unit in groups or found.conflict for cell in unit.cells)}


def filled(found: Diagnosis) -> dict[Cell, int]:
    """The stars or digits that are known to be in every solution."""
    if not found.solutions or {"verdict", "open_cells"}.intersection(found.unsettled):
        return {}
    solution, puzzle = found.solutions[0], found.puzzle
    fixed = set(puzzle.cells).difference(found.open_cells)
    return {cell: solution[cell] for cell in fixed if solution[cell] != puzzle._empty}


def heat(found: Diagnosis) -> dict[Cell, float]:
    """The shares of the cells that are known not to be fixed."""
    shares = zip(found.puzzle.cells, found.heat.shares, strict=True) if found.heat else ()
    unfixed = set(found.open_cells)
    return {cell: share for cell, share in shares if cell in unfixed or 0 < share < 1}


def sentences(found: Diagnosis, marking: str, repair_sought: bool = False) -> Iterator[str]:
    """`marking` tells how the marked cells look."""
    match found.verdict:
        case Verdict.UNIQUE:
            yield "Unique: there is exactly 1 solution."
        case Verdict.MULTIPLE:
            yield f"Multiple solutions. {_ambiguity(found, marking)}"
        case Verdict.NONE:
            yield f"No solution. {_conflict(found)}"
        case Verdict.SOLVED:
            yield "There is a solution; the time limit left it unsettled whether there are more."
        case Verdict.UNKNOWN:
            yield "The time limit left it unsettled whether there is a solution."
    if found.heat:
        held = "its commonest digit" if found.puzzle._empty is None else "a star"
        among = f"{found.heat.solutions:,} solutions"
        among = f"all {among}" if found.heat.complete else f"{among} drawn at random"
        yield f"The heat map gives the percentage of {among} in which a cell holds {held}."
    if found.grade:
        yield f"Grade: {found.grade} of 6." + f" Score: {found.score}." * (found.score is not None)
    if found.droppable:
        names = _named(found.droppable, found.puzzle)
        yield f"Any one of these can be dropped, and it stays unique: {names}."
    if "droppable" in found.unsettled:
        yield "The time limit came before every clue was tried for being needed."
    yield from _suspects(found)
    for missing in sorted({"grade", "score", "repair", "suspects"}.intersection(found.unsettled)):
        yield f"The time limit came before the {missing}."
    if found.repair:
        which = "The likeliest repair" if found.suspects[1:] else "Repair"
        yield f"{which}, which leaves exactly 1 solution:"
        yield from (f"- {change.message}" for change in found.changes)
    elif repair_sought and (found.open_cells or found.conflict) and "repair" not in found.unsettled:
        yield "No repair was found."


def _suspects(found: Diagnosis) -> Iterator[str]:
    if not found.suspects or not isinstance(found.puzzle, Board):
        return
    if found.suspects[1:]:
        yield f"Any of {len(found.suspects)} clues may be the slip, so check them with your source:"
    else:
        yield "Just one clue can be the slip:"
    for suspect in found.suspects:
        cell, clues = suspect.cells[0], suspect.clues
        meant = " or ".join([*clues[:3], f"{len(clues) - 3} others"] if clues[4:] else clues)
        yield f"- {found.puzzle.clues[cell]} at {cell_name(cell)} may have been {meant}."


def _ambiguity(found: Diagnosis, marking: str) -> str:
    letters = found.open_letters
    if letters:
        which = f"the letter{'s' * (len(letters) > 1)} {', '.join(letters)}"
    else:
        which = f"the {len(found.open_cells)} cells {marking}"
    if "open_cells" in found.unsettled:
        return f"They differ in {which}; the time limit left the others unsettled."
    return f"They differ in {which}, and nowhere else."


def _named(units: Iterable[Unit], puzzle: Puzzle) -> str:
    """As the setter sees them."""
    clues = puzzle.clues if isinstance(puzzle, Board) else {}
    return ", ".join(
        f"the given {unit.label}"
        if unit.rule == "given"
        else f"{clues[unit.cells[0]]} at {cell_name(unit.cells[0])}"
        for unit in units
    )


def _conflict(found: Diagnosis) -> str:
    labels: dict[str, list[str]] = {}
    for unit in found.conflict:
        labels.setdefault(unit.rule, []).append(unit.label)
    names = "; ".join(f"{rule}{'s' * (len(x) > 1)} {', '.join(x)}" for rule, x in labels.items())
    if len(found.conflict) == 1:
        return f"Even on its own, {names} can't be satisfied."
    if found.minimal:
        return f"A minimal conflict: {names}. Drop any one, and the rest can hold."
    return f"These conflict, but the time limit left it unsettled whether fewer do: {names}."
