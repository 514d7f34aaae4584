"""`starcage audit`."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from starcage._certificate_folders import check_folder, paths_in, write_certificate
from starcage._cli import batch, output
from starcage._cli.audit_table import AuditTable
from starcage._cli.batch import Report, WorkItem
from starcage._cli.input_files import InputFiles
from starcage._cli.options import Inputs, Json, Reading, Running
from starcage._cli.output import Exit
from starcage._cli.parameters import Option
from starcage_common.messages import say
from starcage_common.text import printable
from starcage_models.core.board import Board
from starcage_models.core.errors import PuzzleError, require_extra
from starcage_models.core.puzzle import Solution
from starcage_reading import read_solution
from starcage_reading.files import without_folders
from starcage_solvers.engines.budget import Engine
from starcage_solvers.engines.registry import ENGINES, named_engine
from starcage_solvers.engines.result import Verdict
from starcage_solvers.exchange import certificates
from starcage_solvers.generation import auditing
from starcage_solvers.generation.repeats import fingerprint

_ENGINES_HELP = (
    "Two engines, or contestants of bench. "
    f"By default, the first two of {', '.join(auditing.ENGINES)} that take the puzzle."
)


def command(
    inputs: Inputs,
    reading: Reading,
    running: Running,
    engines: Annotated[str | None, Option(metavar="A,B", help=_ENGINES_HELP)] = None,
    certify: Annotated[
        Path | None, Option(metavar="DIR", help="Write a certificate for each, in a folder here.")
    ] = None,
    as_json: Json = False,
) -> Exit:
    """Check with two engines that each puzzle has one solution, find repeats, and tally them."""
    if certify:
        certificates.require_prover()
    pair = auditing.ENGINES if engines is None else _pair(engines)
    certifier = partial(_certify, certify, InputFiles(*inputs)) if certify else None
    job = partial(_audit, pair, certifier)
    table = AuditTable()
    seen: dict[bytes, str] = {}

    def tally(report: Report) -> Report:
        report = _with_repeat(seen, as_json, report)
        table.add(report.product)
        return report

    try:
        return batch.run(job, reading.find(inputs, running), running, as_json, tally)
    finally:
        if table.total and not as_json:
            output.write(str(table))


def _pair(text: str) -> tuple[str | Engine, ...]:
    names = [name.strip() for name in text.split(",")]
    bases = [name.partition("+")[0] for name in names]
    if len(names) != 2 or names[0] == names[1] or "auto" in bases:
        known = ", ".join(name for name in ENGINES if name != "auto")
        raise PuzzleError(say("commands.audit_two_engines", known=known))
    return tuple(map(_contestant, names))


def _contestant(name: str) -> str | Engine:
    if name.partition("+")[0] in ENGINES:
        return named_engine(name).name
    require_extra("bench", "psutil")
    from starcage_benchmarks.harness.isolated import isolated

    return isolated(name)


def _audit(
    engines: Sequence[str | Engine], certify: Callable[..., Report] | None, item: WorkItem
) -> Report:
    audit = auditing.audit(item.puzzle, item.budget, engines)
    status, failure = _failure(audit, item.entry.record.get("solution"))
    level = item.entry.record.get("level")
    findings = {
        "title": item.puzzle.title,
        "size": item.puzzle.size if isinstance(item.puzzle, Board) else None,
        "level": str(level) if isinstance(level, str | int) else None,
        "verdict": audit.verdict,
        "engines": {result.engine: result.verdict for result in audit.results},
        "failure": failure,
        **audit.statistics,
    }
    certified = Report("")
    if certify:
        certified = batch.attempt(partial(certify, audit, item), item.id, as_json=False)
        findings["certificate"] = certified.product
    line = printable(f"{item.id}: {failure}") if failure else ""
    text = item.record(findings) if item.as_json else line
    known_as = {"id": item.id, "kind": item.puzzle.kind, "fingerprint": fingerprint(item.puzzle)}
    return Report(text, max(status, certified.status), certified.complaints, known_as | findings)


def _certify(parent: Path, inputs: InputFiles, audit: auditing.Audit, item: WorkItem) -> Report:
    if audit.verdict not in (Verdict.UNIQUE, Verdict.NONE):
        return Report("")
    # An id may be any text, and two puzzles may share one.
    name = re.sub(r"[^A-Za-z0-9]+", "-", without_folders(item.id))[-60:].strip("-") or "puzzle"
    folder = parent / f"{name}-{sha256(str(item.puzzle).encode()).hexdigest()[:8]}"
    inputs.refuse_as_output(*paths_in(folder))
    check_folder(folder)
    solution = next(iter(audit.results[0].solutions), None)
    write_certificate(item.puzzle, solution, folder, item.budget)
    return Report("", product=str(folder))


def _with_repeat(seen: dict[bytes, str], as_json: bool, report: Report) -> Report:
    if not (found := report.product):
        return report
    earlier = seen.get(found["fingerprint"])
    seen.setdefault(found["fingerprint"], found["id"])
    lines = [report.text]
    if as_json:
        lines = [json.dumps(json.loads(report.text) | {"same_as": earlier})]
    elif earlier is not None:
        lines.append(printable(say("commands.audit_repeat", id=found["id"], earlier=earlier)))
    text = "\n".join(filter(None, lines))
    return report._replace(text=text, product=found | {"same_as": earlier})


def _failure(audit: auditing.Audit, stored: object) -> tuple[Exit, str | None]:
    said = ", ".join(say(f"commands.says_{x.verdict}", engine=x.engine) for x in audit.results)
    if not audit.agree:
        return Exit.FAILED, say("commands.audit_disagree", verdicts=said)
    match audit.verdict:
        case Verdict.MULTIPLE:
            return Exit.FAILED, say("commands.audit_multiple")
        case Verdict.NONE:
            return Exit.FAILED, say("commands.audit_none")
        case Verdict.SOLVED | Verdict.UNKNOWN:
            return Exit.LIMIT, say("commands.audit_unsettled", verdicts=said)
    if _contradicts(stored, audit.results[0].solutions[0]):
        return Exit.FAILED, say("commands.audit_other_solution")
    return Exit.ANSWERED, None


def _contradicts(stored: object, solution: Solution) -> bool:
    """A `solution` key that can't be read as one is somebody else's, and is left alone."""
    text = json.dumps({"solution": stored})
    try:
        return stored is not None and read_solution(solution.puzzle, text) != solution
    except PuzzleError:
        return False
