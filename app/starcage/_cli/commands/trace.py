"""`starcage trace`."""

import json
from contextlib import nullcontext
from typing import Annotated

from starcage._cli import batch, output, verdicts
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Input, OutputFile, Reading, TimeLimit, checked_by
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage._tracing import events, sentences
from starcage._tracing.page import Page
from starcage._tracing.recording import MOST_NODES, USUAL_NODES, Listener, record, traceable
from starcage_common.messages import say
from starcage_models.core.errors import PuzzleError
from starcage_reading.files import replacing, without_folders
from starcage_solvers.engines.result import Verdict


def command(
    source: Input,
    reading: Reading,
    engine: Annotated[
        str,
        Option(
            metavar="NAME",
            callback=checked_by(traceable),
            help="native or backtrack, with any +setting=value. auto is native, if it is there.",
        ),
    ] = "auto",
    path: OutputFile = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object an event.")] = False,
    first: Annotated[bool, Option("--first", help="Stop at the first solution.")] = False,
    every: Annotated[bool, Option("--all", help="Go on past the second solution.")] = False,
    node_limit: Annotated[
        int, Option(min=1, max=MOST_NODES, metavar="N", help="Cut the search off at this size.")
    ] = USUAL_NODES,
    time_limit: TimeLimit = None,
) -> Exit:
    """Draw the tree of a search as one HTML file, or print its events."""
    if first and every:
        raise PuzzleError(say("commands.not_both", first="--first", second="--all"))
    if str(path) == "-" or not (path or as_json):
        raise PuzzleError(say("trace.no_output"))
    if path:
        InputFiles(source).refuse_as_output(path)
    item = batch.only_item(source, reading, as_json, time_limit)
    puzzle, wanted = item.puzzle, None if every else 1 if first else 2
    page = Page(puzzle)
    listeners: list[Listener] = [page] if path else []
    if as_json:
        listeners.append(events.Events(puzzle, lambda event: output.write(json.dumps(event))))
    # A file that can't be written is refused before the search.
    with replacing(path) if path else nullcontext() as file:
        ending = record(puzzle, item.budget, traceable(engine), wanted, node_limit, listeners)
        item.note_if_impossible(ending.result.verdict is Verdict.NONE)
        if file:
            name = "" if item.id == str(puzzle) else without_folders(item.id)
            file.write(page.html(name, ending, item.note_lines()).encode())
    text = item.record(events.closing(ending)) if as_json else item.page(*sentences.outcome(ending))
    status = verdicts.status(ending.result, if_none=Exit.ANSWERED)
    return batch.show(batch.Report(text, status, item.remarks(text)))
