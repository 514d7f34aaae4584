"""What a diagnosis shows and says, in a terminal and in a picture alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from starcage._drawing.variants import capitalised, second_set
from starcage_common.messages import Series, chained, say
from starcage_models.core import descriptions
from starcage_models.core.board import Board
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Unit
from starcage_solvers.diagnosis.diagnosing import Diagnosis
from starcage_solvers.engines.result import Verdict

RULES_TOLD = 20
"""Of a conflict."""
SPARE_RULES_TOLD = 3
"""A longer run of rules that can be dropped is told as one."""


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


def sentences(found: Diagnosis, mark: str = "", repair_sought: bool = False) -> Iterator[str]:
    """`mark` is what stands beside the marked cells. Without one, they are shaded."""
    match found.verdict:
        case Verdict.UNIQUE:
            yield say("cli.unique")
        case Verdict.MULTIPLE:
            yield _ambiguity(found, mark)
        case Verdict.NONE:
            yield _conflict(found)
            yield from (f"- {capitalised(note)}" for note in _conflict_notes(found))
        case Verdict.SOLVED:
            yield say("findings.solved")
        case Verdict.UNKNOWN:
            yield say("findings.unknown")
    if found.heat:
        among = "findings.all_solutions" if found.heat.complete else "findings.drawn_solutions"
        code = "findings.heat_digits" if found.puzzle._empty is None else "findings.heat_stars"
        yield say(code, solutions=say(among, count=found.heat.solutions))
    if found.grade:
        code = "findings.grade" if found.score is None else "findings.grade_and_score"
        yield say(code, grade=found.grade, score=found.score)
    if found.droppable:
        yield say("findings.droppable", names=", ".join(_droppable(found)))
    if "droppable" in found.unsettled:
        yield say("findings.no_time_for_droppable")
    yield from _suspects(found)
    for missing in sorted({"grade", "score", "repair", "suspects"}.intersection(found.unsettled)):
        yield say(f"findings.no_time_for_{missing}")
    if found.repair:
        yield say("findings.likeliest_repair" if found.suspects[1:] else "findings.repair")
        yield from (f"- {change.message}" for change in found.changes)
    elif repair_sought and (found.open_cells or found.conflict) and "repair" not in found.unsettled:
        yield say("findings.no_repair")


def _ambiguity(found: Diagnosis, mark: str) -> str:
    if found.open_letters:
        where = say("findings.letters", letters=Series(found.open_letters, ", "))
    else:
        code = "findings.marked_cells" if mark else "findings.shaded_cells"
        where = say(code, cells=len(found.open_cells), mark=mark)
    is_settled = "open_cells" not in found.unsettled
    return say("findings.multiple" if is_settled else "findings.multiple_unsettled", where=where)


def _conflict(found: Diagnosis) -> str:
    labels: dict[str, list[str | Cell]] = {}
    for unit in found.conflict:
        if unit.rule != "rule":
            label = unit.cells[0] if unit.rule == "given" else unit.label
            labels.setdefault(unit.rule, []).append(label)
    for name, count in _rule_counts(found.conflict).items():
        rule = name if name.isdecimal() else say("findings.rule_name", name=name)
        said = rule if count == 1 else say("findings.rule_times", rule=rule, count=count)
        labels.setdefault("rule", []).append(said)
    units = (say(f"findings.units_{rule}", labels=Series(x, ", ")) for rule, x in labels.items())
    how = "alone" if len(found.conflict) == 1 else "minimal" if found.minimal else "unsettled"
    return say(f"findings.conflict_{how}", units="; ".join(units))


def _rule_counts(units: Sequence[Unit]) -> Counter[str]:
    """Many added rules may have one name."""
    return Counter(unit.label for unit in units if unit.rule == "rule")


def _conflict_notes(found: Diagnosis) -> Iterator[str]:
    """What its boxes, second regions and added rules are."""
    puzzle, second = found.puzzle, second_set(found.puzzle)
    for unit in found.conflict:
        if unit.rule == "box":
            yield say("findings.box_place", unit=unit, first=unit.cells[0], last=unit.cells[-1])
    conflict = set(found.conflict)
    if second and (labels := [unit.label for unit in second._groups if unit in conflict]):
        yield say("findings.second_regions", labels=labels)
    rules = [x for x in zip(puzzle._added_units, puzzle._added, strict=True) if x[0] in conflict]
    for unit, rule in rules[:RULES_TOLD]:
        yield say("findings.rule_says", unit=unit, rule=descriptions.description(puzzle, rule))
    if rules[RULES_TOLD:]:
        yield say("findings.more_rules", count=len(rules) - RULES_TOLD)


def _droppable(found: Diagnosis) -> Iterator[str]:
    for unit in found.droppable:
        if unit.rule == "given":
            yield say("findings.given", cell=unit.cells[0])
        elif unit.rule != "rule":
            yield _clue(found, unit.cells[0])
    rules = [unit for unit in found.droppable if unit.rule == "rule"]
    rules.sort(key=lambda unit: "" if unit.label.isdecimal() else unit.label)
    every = _rule_counts(found.puzzle._added_units)
    for _, run in groupby(enumerate(rules), _run_of):
        first, *others = units = [unit for _, unit in run]
        if len(units) > SPARE_RULES_TOLD and first.label.isdecimal():
            yield say("book.rule_numbers", first=first.label, last=others[-1].label)
        elif len(units) > SPARE_RULES_TOLD:
            yield say("findings.rule_in_any", rule=first, count=len(units))
        else:
            for unit in units:
                cells = descriptions.cells_said(found.puzzle, unit.cells)
                is_shared = every[unit.label] > 1
                yield say("findings.rule_on", rule=unit, cells=cells) if is_shared else str(unit)


def _run_of(placed: tuple[int, Unit]) -> str | int:
    """The same for rules with one name, or with numbers that follow each other."""
    place, unit = placed
    return int(unit.label) - place if unit.label.isdecimal() else unit.label


def _suspects(found: Diagnosis) -> Iterator[str]:
    if found.suspects:
        yield say("findings.suspects", suspects=len(found.suspects))
    for suspect in found.suspects:
        clues = suspect.clues
        if len(clues) > 4:
            clues = *clues[:3], say("findings.other_clues", count=len(clues) - 3)
        meant = chained("grammar.or", clues)
        yield "- " + say("findings.suspect", clue=_clue(found, suspect.cells[0]), meant=meant)


def _clue(found: Diagnosis, cell: Cell) -> str:
    """A cage as the setter sees it."""
    assert isinstance(found.puzzle, Board)
    return say("findings.clue", clue=found.puzzle.clues[cell], cell=cell)
