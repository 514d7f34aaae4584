"""`starcage check`."""

from typing import Annotated

from starcage._cli import batch
from starcage._cli.batch import Report
from starcage._cli.options import Input, Json, Reading
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument
from starcage._drawing import terminal
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading import read_solution, read_text


def command(
    source: Input,
    answer: Annotated[
        str, Argument(metavar="SOLUTION", help="A file, - for standard input, or the solution.")
    ],
    reading: Reading,
    as_json: Json = False,
) -> Exit:
    """Say whether a proposed solution is right, and name every broken rule."""
    item = batch.only_item(source, reading, as_json)
    text = read_text(answer)
    try:
        solution = read_solution(item.puzzle, text)
    except PuzzleError as error:
        names = {"-": say("commands.stdin"), text: say("commands.the_solution")}
        place = names.get(answer, answer)
        raise PuzzleError(f"{place}: {error}") from None
    broken = solution.violations()
    if as_json:
        shown = item.record({"valid": not broken, "violations": [x._asdict() for x in broken]})
    else:
        # Marking a whole row would hide the cells that are at fault.
        cells = {
            cell for v in broken if v.rule not in ("row", "column", "region") for cell in v.cells
        }
        drawing = terminal.draw(item.puzzle, item.screen, solution, cells)
        verdict = say("commands.check_wrong" if broken else "commands.check_right")
        shown = item.page(drawing, verdict, *(f"- {v.message}" for v in broken))
    status = Exit.FAILED if broken else Exit.ANSWERED
    return batch.show(Report(shown.removesuffix("\n"), status, item.remarks(shown)))
