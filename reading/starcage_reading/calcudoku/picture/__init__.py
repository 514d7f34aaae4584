"""A Calcudoku from a picture: the likeliest reading of its walls and clues that has a solution."""

from functools import partial
from time import perf_counter

from starcage_common.messages import chained, say
from starcage_models.calcudoku.cage import Cage
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core import limits
from starcage_models.core.errors import PuzzleError
from starcage_reading.calcudoku.picture.choosing import Choice, solvable_choices
from starcage_reading.calcudoku.picture.transcripts import Transcript, transcripts
from starcage_reading.options import Options
from starcage_reading.pictures.partitions import differences
from starcage_reading.pictures.reading import (
    PictureReading,
    doubt_note,
    ignores_variants,
    listed,
    side_name,
    variant_refusal,
    wall_corrections,
)
from starcage_reading.pictures.view import BoardView
from starcage_reading.trials import may_have_solution

SECONDS = 8.0
"""To look for a reading with a solution."""
CORRECTIONS = 14.0
"""The most that they may cost together, in nats."""
FAINT = 2.5
"""A clue that costs more than this is doubtful, even with no rival."""


def read(view: BoardView, options: Options) -> PictureReading | None:
    found = transcripts(view) if view.size <= limits.CALCUDOKU_SIZE else []
    if not found:
        return None
    first = found[0]
    if first.negative and not ignores_variants(options):
        raise variant_refusal("pictures.negative_clue", cell=first.negative[0])
    if illegible := [x[0] for x in first.partition.members if x[0] not in first.clues]:
        found = [x for x in found if len(x.clues) == x.partition.groups]
        if not found:
            raise PuzzleError(
                say("pictures.illegible_clues", size=view.size, cells=listed(illegible))
            )
    digits = range(view.size) if view.caption.starts_at_zero else range(1, view.size + 1)
    board = partial(Calcudoku, view.size, digits=digits)
    likeliest = board([guesses[0][1] for guesses in found[0].clues.values()])
    if not may_have_solution(likeliest):
        from_zero = likeliest._changed(digits=range(view.size))
        if may_have_solution(from_zero):
            note = say("pictures.digits_from_zero", top=view.size - 1)
            return _reading(found[0], found[0], from_zero, [], note)
    deadline = perf_counter() + SECONDS
    for transcript in found:
        spare = CORRECTIONS - (transcript.cost - found[0].cost)
        guesses = list(transcript.clues.values())
        if choices := solvable_choices(digits, guesses, spare, deadline):
            best, *rivals = choices
            return _reading(found[0], transcript, board(best.cages), rivals)
    return _reading(found[0], found[0], likeliest, None)


def _reading(
    first: Transcript,
    chosen: Transcript,
    puzzle: Calcudoku,
    rivals: list[Choice] | None,
    *said: str,
) -> PictureReading:
    """`rivals` is None if the puzzle has no solution."""
    walls = differences(puzzle.size, first.partition.layout, chosen.partition.layout)
    notes = [*said, *wall_corrections(puzzle.layout, puzzle.size, walls)]
    corrected, doubts = [], {}
    for cage, guesses in zip(puzzle.cages, chosen.clues.values(), strict=True):
        (least, seen), cell = guesses[0], cage.cells[0]
        if cage != seen:
            corrected.append(cell)
            notes.append(say("pictures.corrected_clue", cell=cell, seen=seen.clue, clue=cage.clue))
        others = {x.clue for rival in rivals or () for x in rival.cages if x.cells == cage.cells}
        if others := others - {cage.clue}:
            named = chained("grammar.or", sorted(others))
            doubts[cell] = say("pictures.rival_clues", clue=_place(cage), others=named)
        elif least > FAINT:
            doubts[cell] = _place(cage)
    if rivals is None:
        doubts |= {cage.cells[0]: _place(cage) for cage in chosen.least_sure(3)}
    unclear = sorted({*chosen.partition.doubts} - {*walls})
    strays = [say("pictures.skipped_writing", cell=cell) for cell in chosen.strays]
    notes += doubt_note([*doubts.values(), *map(side_name, unclear), *strays], rivals is not None)
    position = {cell: digit for cell, digit in chosen.entries().items() if digit in puzzle.domain}
    clues = tuple(sorted({*corrected, *doubts}))
    return PictureReading(puzzle, position, tuple(notes), (*walls, *unclear), clues)


def _place(cage: Cage) -> str:
    return say("pictures.clue", clue=cage.clue, cell=cage.cells[0])
