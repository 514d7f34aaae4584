"""`starcage engines`."""

import json
from typing import Annotated

from starcage._cli import output
from starcage._cli.parameters import Option
from starcage_common.messages import say
from starcage_solvers.engines.registry import ENGINES, NamedEngine


def command(
    as_json: Annotated[bool, Option("--json", help="Print one JSON object an engine.")] = False,
) -> None:
    """List the engines and their settings."""
    if as_json:
        output.write("\n".join(json.dumps(_record(engine)) for engine in ENGINES.values()))
    else:
        listed = [*map(_text, ENGINES.values()), output.wrapped(say("settings.usage"))]
        output.write("\n\n".join(listed))


def _record(engine: NamedEngine) -> dict[str, object]:
    settings = [
        {"name": x.name, "values": x.values, "default": x.default, "meaning": engine.meaning(x)}
        for x in engine.settings
    ]
    return {"name": engine.name, "meaning": say(f"settings.{engine.name}"), "settings": settings}


def _text(engine: NamedEngine) -> str:
    lines = [output.wrapped(say(f"settings.{engine.name}"), f"{engine.name}: ", indent=2)]
    inherited = ENGINES["native"].settings if engine.name == "auto" else ()
    for setting in engine.settings:
        if setting not in inherited:
            lines.append(f"  +{setting.name}={'|'.join(setting.values or 'N')}")
            lines.append(output.wrapped(engine.meaning(setting), " " * 6))
    return "\n".join(lines)
