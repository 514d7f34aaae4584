"""The report: one page that needs no other file."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import isfinite

from starcage_benchmarks.harness.records import Instance, as_dict
from starcage_benchmarks.harness.store import Host
from starcage_benchmarks.report import plots, table
from starcage_benchmarks.report.summary import Summary
from starcage_common.messages import language, say
from starcage_common.text import printable
from starcage_reading.files import without_folders

LISTED = 100

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: white;
       max-width: 66rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
img { width: 100% }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .15rem .6rem; text-align: right; white-space: nowrap }
th:first-child, td:first-child { text-align: left }
thead th { border-bottom: 1px solid }
tbody th { background: #eef1f4 }
.faults { border-left: 4px solid #b00020; padding-left: 1rem; color: #b00020 }
"""


def page(summary: Summary, scaling: bytes, hosts: Iterable[Host]) -> str:
    return f"""<!doctype html>
<html lang="{language.get()}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>starcage benchmark</title>
<style>{STYLE}</style>
<h1>starcage benchmark</h1>
<p>{say(f"bench.task_{summary.settings.task}")}.<br>{_settings(summary)}</p>
{_faults(summary.faults)}
{_table(table.headings(), _sets(summary))}
<p>{escape(table.legend(summary))} {say("bench.median_of_repeats")}</p>
{_plot(plots.cactus(summary), say("bench.cactus"), say("bench.cactus_caption"))}
{_plot(scaling, say("bench.scaling"), say("bench.scaling_caption"))}
<details><summary>{say("bench.hardest")}</summary>
{_hardest(summary)}
</details>
<h2>{say("bench.measured_on")}</h2>
{_list(dict.fromkeys(map(_describe, hosts)))}
</html>
"""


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


def _sets(summary: Summary) -> Iterator[tuple[str, Sequence[Sequence[str]]]]:
    """Files of one name in different folders are numbered."""
    seen = Counter[str]()
    for path, rows in table.sections(summary):
        seen[name := without_folders(path)] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})", rows


def _faults(faults: Sequence[tuple[str, str]]) -> str:
    if not faults:
        return _tagged("p", [say("bench.no_faults")])
    heading = say("bench.failed", faults=len(faults))
    texts = (f"{without_folders(id)}: {text}" for id, text in faults[:LISTED])
    return f'<div class="faults"><h2>{heading}</h2>{_list(texts)}</div>'


def _hardest(summary: Summary) -> str:
    def cost(instance: Instance) -> float:
        limit = summary.settings.time_limit
        return sum(
            min(summary.score(instance, engine).seconds, limit) for engine in summary.engines
        )

    def cell(instance: Instance, engine: str) -> str:
        score = summary.score(instance, engine)
        solved = isfinite(score.seconds)
        return table.duration(score.seconds) if solved else table.status_name(score.status)

    rows = [
        [without_folders(instance.id), *(cell(instance, engine) for engine in summary.engines)]
        for instance in sorted(summary.instances, key=cost, reverse=True)[:LISTED]
    ]
    return _table([say("bench.puzzle"), *summary.engines], [("", rows)])


def _describe(host: Host) -> str:
    machine = host["machine"] | {"memory": host["machine"]["memory"] / 2**30}
    versions = (f"{name}: {version}" for name, version in host["versions"].items())
    return "; ".join([say("bench.machine", **machine), *versions])


def _table(headings: Sequence[str], sections: Iterable[tuple[str, Sequence[Sequence[str]]]]) -> str:
    body = ""
    for name, rows in sections:
        title = f'<tr><th colspan="{len(headings)}">{escape(name)}</th></tr>' if name else ""
        body += "\n".join([title, *(f"<tr>{_tagged('td', row)}</tr>" for row in rows)])
    head = f"<thead><tr>{_tagged('th', headings)}</tr></thead>"
    return f'<div class="wide"><table>{head}<tbody>{body}</tbody></table></div>'


def _list(texts: Iterable[str]) -> str:
    return f"<ul>{_tagged('li', texts)}</ul>"


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)


def _plot(svg: bytes, title: str, caption: str) -> str:
    image = f'<img alt="{title}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'
    return f"<h2>{title}</h2>\n<p>{caption}</p>\n{image}"
