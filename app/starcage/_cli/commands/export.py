"""`starcage export`."""

from typing import Annotated

from starcage._cli import batch, output
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Input, OutputFile, Reading, checked_by
from starcage._cli.parameters import Option
from starcage_reading.files import replacing
from starcage_solvers.exchange.exports import FORMATS, check_format
from starcage_solvers.exchange.statement import check_encoding


def command(
    source: Input,
    reading: Reading,
    to: Annotated[
        str, Option(metavar="FORMAT", callback=checked_by(check_format), help=", ".join(FORMATS))
    ],
    encoding: Annotated[
        str,
        Option(
            metavar="NAME",
            callback=checked_by(check_encoding),
            help="plain for the rules alone, tuned to add constraints that they imply.",
        ),
    ] = "plain",
    path: OutputFile = None,
) -> None:
    """Write a puzzle for a SAT, pseudo-Boolean, MIP or MiniZinc solver."""
    if path:
        InputFiles(source).refuse_as_output(path)
    item = batch.only_item(source, reading, as_json=False)
    for remark in item.remarks(""):
        output.complain(remark)
    text = str(FORMATS[to](item.puzzle, encoding))
    if path is None:
        output.write(text, end="")
    else:
        with replacing(path) as file:
            file.write(text.encode())
