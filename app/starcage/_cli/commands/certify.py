"""`starcage certify`."""

from pathlib import Path
from typing import Annotated

from starcage._certificate_folders import certify, paths_in
from starcage._cli import batch, verdicts
from starcage._cli.batch import Report
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Input, Json, Reading, TimeLimit
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._drawing import terminal
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_solvers.engines.result import Verdict


def command(
    source: Input,
    reading: Reading,
    folder: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Write in this folder.")],
    time_limit: TimeLimit = None,
    as_json: Json = False,
) -> Exit:
    """Write a proof that anyone can check: the puzzle has exactly one solution, or none."""
    InputFiles(source).refuse_as_output(*paths_in(folder))
    item = batch.only_item(source, reading, as_json, time_limit)
    result = certify(item.puzzle, folder, item.budget)
    item.note_if_impossible(result.verdict is Verdict.NONE)
    if as_json:
        solutions = [solution.to_json() for solution in result.solutions]
        written = str(folder) if result.exact else None
        text = item.record(
            {"verdict": result.verdict, "solutions": solutions, "certificate": written}
        )
    else:
        drawing = terminal.outcome(item.puzzle, result.solutions, item.screen)
        written = say("commands.certificate_written", folder=printable(str(folder)))
        closing = written if result.exact else say("commands.nothing_to_certify")
        text = item.page(drawing, verdicts.sentence(result), closing)
    status = Exit.ANSWERED if result.exact else Exit.FAILED
    return batch.show(Report(text, status, item.remarks(text)))
