"""A Calcudoku from a picture: the likeliest reading of its walls and clues that has a solution."""

from collections.abc import Sequence
from dataclasses import replace

from starcage_common.messages import chained, say
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.operators import Operator
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import limits
from starcage_models.core.grid import Cell
from starcage_reading.calcudoku.picture.choosing import Choice, solvable_choices
from starcage_reading.calcudoku.picture.transcripts import Transcript, transcripts
from starcage_reading.options import Options
from starcage_reading.pictures.doubt import RIVAL, SECONDS, have_same_solutions
from starcage_reading.pictures.partitions import differences, faded_sides
from starcage_reading.pictures.reading import (
    DoubtfulPicture,
    PictureReading,
    ignores_variants,
    listed,
    side_name,
    variant_refusal,
    wall_corrections,
)
from starcage_reading.pictures.view import BoardView
from starcage_solvers.engines.budget import Budget, LimitReached


def read(view: BoardView, options: Options) -> PictureReading | None:
    found = transcripts(view) if view.size <= limits.CALCUDOKU_SIZE else []
    if not found:
        return None
    first = found[0]
    if first.negative and not ignores_variants(options):
        raise variant_refusal("pictures.negative_clue", cell=first.negative[0])
    digits = range(view.size) if view.caption.starts_at_zero else range(1, view.size + 1)
    as_seen = _reading(first, Calcudoku(view.size, first.cages, digits=digits))
    if first.illegible:
        raise _illegible(first, as_seen, first.illegible)
    if first.is_guesswork:
        raise _too_unclear("pictures.too_unclear", found, as_seen)
    budget = options.budget().within(SECONDS)
    try:
        choices = solvable_choices(found, digits, budget)
    except LimitReached:
        raise _too_unclear("pictures.too_unclear", found, as_seen) from None
    if choices and not choices[0].transcript.strays:
        return _chosen(first, digits, choices, budget)
    if first.unclear or first.strays or _unclear_walls(found):
        mended = [choice.puzzle for choice in choices]
        raise _too_unclear("pictures.unclear_without_solution", found, as_seen, mended)
    return replace(as_seen, notes=(say("pictures.no_solution"),))


def _reading(transcript: Transcript, puzzle: Calcudoku) -> PictureReading:
    entries = transcript.entries().items()
    return PictureReading(puzzle, {cell: x for cell, x in entries if x in puzzle.domain})


def _chosen(
    first: Transcript, digits: range, choices: Sequence[Choice], budget: Budget
) -> PictureReading:
    best, *rivals = choices
    reading = _reading(best.transcript, puzzle := best.puzzle)
    corrected = [x for x in zip(best.transcript.cages, puzzle.cages, strict=True) if x[0] != x[1]]
    if blank := [cage.cells[0] for _, cage in corrected if cage.operator is Operator.NO_CLUE]:
        raise _illegible(best.transcript, reading, blank)
    if others := [x.puzzle for x in rivals if not have_same_solutions(puzzle, x.puzzle, budget)]:
        marked, places = _with_rivals(reading, others)
        raise DoubtfulPicture(say("pictures.rivals", places=listed(places)), marked)
    walls = differences(puzzle.size, first.partition.layout, puzzle.layout)
    notes = wall_corrections(puzzle.layout, puzzle.size, walls)
    if puzzle.domain[0] != digits.start:
        notes.append(say("pictures.digits_from_zero", top=puzzle.size - 1))
    notes += [
        say("pictures.corrected_clue", cell=cage.cells[0], seen=seen.clue, clue=cage.clue)
        for seen, cage in corrected
    ]
    marked, places = _with_rivals(reading, [x.puzzle for x in rivals])
    notes += [say("pictures.same_solutions", places=listed(places))] if places else []
    return replace(
        reading,
        notes=tuple(notes),
        doubtful_walls=tuple(
            sorted({*walls, *marked.doubtful_walls, *best.transcript.partition.doubts})
        ),
        doubtful_clues=tuple(sorted({*marked.doubtful_clues, *(x.cells[0] for x, _ in corrected)})),
    )


def _with_rivals(
    reading: PictureReading, rivals: Sequence[Calcudoku]
) -> tuple[PictureReading, list[str]]:
    """Marked where they differ from it, and with those places in words."""
    puzzle, clues = reading.puzzle, dict[Cell, str]()
    assert isinstance(puzzle, Calcudoku)
    for cage in puzzle.cages:
        others = {x.clue for rival in rivals for x in rival.cages if x.cells == cage.cells}
        if named := sorted(others - {cage.clue, "?"}):
            either = chained("grammar.or", named)
            clues[cage.cells[0]] = say("pictures.rival_clues", clue=_place(cage), others=either)
        elif others - {cage.clue}:
            clues[cage.cells[0]] = _place(cage)
    walls = sorted({x for y in rivals for x in differences(puzzle.size, puzzle.layout, y.layout)})
    marked = replace(reading, doubtful_clues=tuple(clues), doubtful_walls=tuple(walls))
    places = [*clues.values(), *map(side_name, walls)]
    if any(rival.domain != puzzle.domain for rival in rivals):
        places.append(say("pictures.first_digit"))
    return marked, places


def _illegible(transcript: Transcript, seen: PictureReading, cells: list[Cell]) -> DoubtfulPicture:
    """The unclear clues are marked too: once the text is mended, it gets a verdict."""
    marked = sorted({*cells, *(cage.cells[0] for cage in transcript.unclear)})
    cause = say("pictures.illegible_clues", size=seen.puzzle.size, cells=listed(cells))
    return DoubtfulPicture(cause, replace(seen, doubtful_clues=tuple(marked)))


def _too_unclear(
    code: str, found: Sequence[Transcript], seen: PictureReading, mended: Sequence[Calcudoku] = ()
) -> DoubtfulPicture:
    """`mended` are readings with a solution, though too far from what is seen."""
    first = found[0]
    marked, places = _with_rivals(seen, mended)
    walls = [x for x in _unclear_walls(found) if x not in marked.doubtful_walls]
    cages = [x for x in first.unclear if x.cells[0] not in marked.doubtful_clues]
    places += [say("pictures.skipped_writing", cell=cell) for cell in first.strays]
    places += [*map(side_name, walls), *map(_place, cages)]
    cells = sorted({*marked.doubtful_clues, *first.strays, *(cage.cells[0] for cage in cages)})
    marked = replace(
        seen, doubtful_clues=tuple(cells), doubtful_walls=(*marked.doubtful_walls, *walls)
    )
    return DoubtfulPicture(say(code, places=listed(places or [say("pictures.all_of_it")])), marked)


def _unclear_walls(found: Sequence[Transcript]) -> list[tuple[Cell, Cell]]:
    first, *others = found
    close = [x.partition for x in others if x.cost < first.cost + RIVAL]
    faded = faded_sides(first.view.scan, first.partition)
    return sorted(first.partition.doubts_beside(close).union(faded))


def _place(cage: Cage) -> str:
    return say("pictures.clue", clue=cage.clue, cell=cage.cells[0])
