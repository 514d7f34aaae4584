"""The report: one page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterable, Mapping, Sequence
from math import isfinite

import numpy as np

from starcage_benchmarks.harness.records import as_dict
from starcage_benchmarks.harness.store import Host
from starcage_benchmarks.report import table
from starcage_benchmarks.report.layout import lay_out, tagged
from starcage_benchmarks.report.summary import Summary
from starcage_common.messages import language, say
from starcage_reading.files import without_folders

LISTED = 100

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: white;
       max-width: 66rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap }
th, td:last-child { white-space: normal; overflow-wrap: normal }
thead th { border-bottom: 1px solid }
tbody th { background: #eef1f4 }
.faults { border-left: 4px solid #b00020; padding-left: 1rem; color: #b00020 }
"""


def page(summary: Summary, plots: Mapping[str, bytes], hosts: Iterable[Host]) -> str:
    return f"""<!doctype html>
<html lang="{language.get()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>starcage benchmark</title>
<style>{STYLE}</style>
<h1>starcage benchmark</h1>
{body(summary, plots)}
<h2>{say("bench.measured_on")}</h2>
{_list(dict.fromkeys(map(_describe, hosts)))}
</html>
"""


def body(summary: Summary, plots: Mapping[str, bytes]) -> str:
    task, method = say(f"bench.task_{summary.settings.task}"), say("bench.median_of_repeats")
    parts = [f"<p>{task}.<br>{_settings(summary)}\n{method}</p>", _faults(summary.faults)]
    if summary.rows:
        hardest = say("bench.hardest")
        parts += [
            table.times(summary, "html"),
            _headed(say("reports.worth"), table.worths(summary, "html") if summary.ablated else ""),
            _headed(say("reports.all_runs"), table.all_runs(summary, "html")),
            _headed(say("reports.statistics"), table.statistics(summary, "html")),
            *(_plot(name, svg) for name, svg in plots.items()),
            f"<details>{tagged('summary', [hardest])}{_hardest(summary)}</details>",
        ]
    return "\n".join(filter(None, parts))


def _settings(summary: Summary) -> str:
    settings = summary.settings
    return say(
        "bench.settings",
        puzzles=len(summary.instances),
        repeats=summary.repeats,
        megabytes=settings.memory_limit >> 20,
        place=say("bench.jobs", jobs=settings.jobs) if settings.jobs else say("bench.on_cluster"),
        **as_dict(settings),
    )


def _faults(faults: Sequence[tuple[str, str]]) -> str:
    if not faults:
        return tagged("p", [say("bench.no_faults")])
    heading = say("bench.failed", faults=len(faults))
    texts = (f"{without_folders(id)}: {text}" for id, text in faults[:LISTED])
    return f'<div class="faults"><h2>{heading}</h2>{_list(texts)}</div>'


def _hardest(summary: Summary) -> str:
    samples = [summary.sample(summary.instances, engine) for engine in summary.engines]
    costs = np.minimum([sample.times for sample in samples], summary.settings.time_limit).sum(0)
    rows = [
        [
            without_folders(summary.instances[number].id),
            *(_outcome(sample.times[number], sample.statuses[number]) for sample in samples),
        ]
        for number in np.argsort(-costs, kind="stable")[:LISTED]
    ]
    return lay_out([say("bench.puzzle"), *summary.engines], [("", rows)], "html")


def _outcome(seconds: float, status: str) -> str:
    return table.duration(seconds) if isfinite(seconds) else table.status_name(status)


def _describe(host: Host) -> str:
    machine = host["machine"] | {"memory": host["machine"]["memory"] / 2**30}
    versions = (f"{name}: {version}" for name, version in host["versions"].items())
    return "; ".join([say("bench.machine", **machine), *versions])


def _list(texts: Iterable[str]) -> str:
    return f"<ul>{tagged('li', texts)}</ul>"


def _headed(title: str, html: str) -> str:
    return html and f"<h2>{title}</h2>\n{html}"


def _plot(name: str, svg: bytes) -> str:
    title, caption = {
        "cactus": (say("bench.cactus"), say("bench.cactus_caption")),
        "scaling": (say("bench.scaling"), say("bench.scaling_caption")),
    }.get(name) or (say(f"reports.plot_{name}"), say(f"reports.caption_{name}"))
    source = f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
    return _headed(
        title, f'<p>{caption}</p>\n<img alt="{title}" style="max-width:100%" src="{source}">'
    )
