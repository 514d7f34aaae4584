"""What `--help` prints."""

from collections.abc import Callable, Mapping, Sequence
from inspect import getdoc

from starcage._cli.output import wrapped
from starcage._cli.parameters import Parameter

Command = Callable[..., object]
Rows = Sequence[tuple[str, str]]

SUMMARY = "Solve, count, set and benchmark Stardoku, Calcudoku and square-word puzzles."


def of_program(parameters: Sequence[Parameter], commands: Mapping[str, Command]) -> str:
    rows = [(name, _paragraphs(command)[0]) for name, command in commands.items()]
    tables = {"Options": list(map(_row, parameters)), "Commands": rows}
    return _page("[OPTIONS] COMMAND [ARGS]...", [SUMMARY], tables)


def of_command(name: str, command: Command, parameters: Sequence[Parameter]) -> str:
    arguments = [p for p in parameters if p.is_argument]
    tables = {
        "Arguments": list(map(_row, arguments)),
        "Options": [_row(p) for p in parameters if not p.is_argument],
    }
    return _page(" ".join([name, "[OPTIONS]", *map(str, arguments)]), _paragraphs(command), tables)


def _paragraphs(command: Command) -> list[str]:
    return (getdoc(command) or "").split("\n\n")


def _row(p: Parameter) -> tuple[str, str]:
    flags = " / ".join([", ".join(sorted(p.flags, key=len)), *p.negations])
    facts = []
    if p.is_required:
        facts.append("required")
    elif p.negations:
        facts.append(f"default: {p.flags[0] if p.default else p.negations[0]}")
    elif not p.is_switch and p.default not in (None, ""):
        facts.append(f"default: {p.default}")
    match p.declared.min, p.declared.max:
        case None, None:
            pass
        case least, None:
            facts.append(f"at least {least}")
        case None, most:
            facts.append(f"at most {most}")
        case least, most:
            facts.append(f"{least} to {most}")
    term = flags if p.is_switch else f"{flags} {p.metavar}".lstrip()
    return term, f"{p.declared.help}  [{'; '.join(facts)}]" if facts else p.declared.help


def _page(usage: str, paragraphs: Sequence[str], tables: Mapping[str, Rows]) -> str:
    parts = [f"Usage: starcage {usage}", *(wrapped(text, "  ") for text in paragraphs)]
    for heading, rows in tables.items():
        if rows:
            width = max(len(term) for term, _ in rows)
            lines = (wrapped(text, f"  {term:{width}}  ") for term, text in rows)
            parts.append("\n".join([f"{heading}:", *lines]))
    return "\n\n".join(parts)
