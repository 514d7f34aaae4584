"""`starcage hint`."""

from functools import partial
from typing import Annotated

from starcage._cli import batch
from starcage._cli.batch import Report, WorkItem
from starcage._cli.options import Input, Json, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument, Option
from starcage._cli.prose import told, told_mistake
from starcage._drawing import terminal, variants
from starcage_common.messages import language, say
from starcage_common.text import printable
from starcage_models.core.errors import PuzzleError
from starcage_reading import read_position, read_text
from starcage_solvers.hints.explaining import hint

_POSITION_HELP = (
    "A file, - for standard input, or the text: a solution with . for what is open and x for a "
    "cross, or a list such as 'r1c1 r2c4' or 'r1c1=5 r1c2={1,2}'. By default, a picture's marks."
)


def command(
    source: Input,
    reading: Reading,
    running: Running,
    position: Annotated[str | None, Argument(metavar="[POSITION]", help=_POSITION_HELP)] = None,
    nudge: Annotated[bool, Option("--nudge", help="Only say where to look.")] = False,
    as_json: Json = False,
) -> Exit:
    """Name the player's mistakes if there are any, else the easiest next step."""
    if source == position == "-":
        raise PuzzleError(say("commands.hint_stdin_twice"))
    text = read_text(position) if position is not None else None
    puzzles = reading.find([source], running, is_played=True, uses_marks=position is None)
    return batch.run(partial(_hint, text, nudge), puzzles, running, as_json)


def _hint(text: str | None, only_nudge: bool, item: WorkItem) -> Report:
    position = read_position(item.puzzle, text or "")
    if item.entry.picture and text is None:
        position = dict(item.entry.picture.position)
    found = hint(item.puzzle, position, item.budget, language.get())
    if item.as_json:
        return Report(item.record(found.to_json()))
    if only_nudge:
        return Report(printable(found.step.nudge if found.step else found.text))
    changed = [mark[:2] for mark in found.step.place or found.step.remove] if found.step else []
    marked = {*found.mistakes, *found.clash, *changed}
    filled = {cell: value for cell, value in position.items() if isinstance(value, int)}
    filled |= {mark[:2]: 0 for mark in found.assumed}
    drawing = terminal.draw(item.puzzle, item.screen, filled or None, marked)
    # A filled board with one set of regions doesn't show their names, which a step may use.
    has_regions = any(unit.rule == "region" for unit in item.puzzle.units)
    hides_names = filled and has_regions and not variants.second_set(item.puzzle)
    key = terminal.figure(item.puzzle, item.screen) if hides_names else ""
    words = told(found.step, item.screen) if found.step else told_mistake(found, item.screen)
    return Report(item.page(key, drawing, words))
