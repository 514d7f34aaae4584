"""`starcage compare`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from starcage._cli import output
from starcage._cli.commands.bench import Form
from starcage._cli.input_files import InputFiles
from starcage._cli.output import Exit
from starcage._cli.parameters import Argument, Option, UsageError
from starcage_common.messages import say
from starcage_models.core.errors import require_extra


def command(
    old: Annotated[Path, Argument(metavar="OLD", help="A folder that `bench --out` wrote.")],
    new: Annotated[Path, Argument(metavar="NEW", help="Another, with the same settings.")],
    threshold: Annotated[
        float,
        Option(min=1, max=100, metavar="RATIO", help="The smallest slowdown that counts."),
    ] = 1.25,
    table: Annotated[Form | None, Option(help="Print the tables in this form.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print the table's rows as JSON.")] = False,
) -> Exit:
    """Tell a regression from noise between two benchmarks.

    The exit code is 1 if NEW is slower beyond the noise, or if answers differ.
    """
    require_extra("bench", "psutil")
    from starcage_benchmarks.comparison.matching import Matching
    from starcage_benchmarks.comparison.rows import rows_of
    from starcage_benchmarks.comparison.table import contestant, text
    from starcage_benchmarks.comparison.timing import REGRESSIONS, Outcome
    from starcage_benchmarks.harness.store import RESULTS

    if table and as_json:
        raise UsageError(say("bench.table_or_json"))
    InputFiles(str(old / RESULTS), str(new / RESULTS)).refuse_as_streams()
    matching = Matching(old, new)
    rows = rows_of(matching.contests, threshold)
    if as_json:
        for row in rows:
            record = asdict(row)
            del record["settings"]["seed"]  # A row may have runs with several.
            output.write(json.dumps(record))
    else:
        output.write(text(rows, threshold, table))
    faults = [f"{x['id']}: {contestant(row)}: {x['fault']}" for row in rows for x in row.faults]
    unclear = [say("compare.too_few_runs") for row in rows if row.outcome == Outcome.UNCLEAR]
    for remark in dict.fromkeys([*matching.notes, *unclear, *faults]):
        output.complain(remark)
    is_slower = any(row.outcome in REGRESSIONS for row in rows)
    return Exit.FAILED if faults or is_slower else Exit.ANSWERED
