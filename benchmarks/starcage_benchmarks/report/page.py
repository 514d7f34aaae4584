"""The report: one page that needs no other file."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import isfinite

from starcage_benchmarks.harness.records import Instance, Task
from starcage_benchmarks.harness.store import Host
from starcage_benchmarks.report import plots, table
from starcage_benchmarks.report.summary import Summary
from starcage_common.text import printable
from starcage_reading.files import without_folders

LISTED = 100

TASKS: dict[str, str] = {
    Task.FIRST: "Find one solution",
    Task.UNIQUE: "Solve, and settle whether the solution is unique",
    Task.COUNT: "Count all solutions",
}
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
    settings = summary.settings
    place = "on a cluster" if settings.jobs is None else f"jobs: {settings.jobs}"
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>starcage benchmark</title>
<style>{STYLE}</style>
<h1>starcage benchmark</h1>
<p>{TASKS[settings.task]}.<br>Puzzles: {len(summary.instances):,}; repeats: {summary.repeats};
time limit: {settings.time_limit:g} s; memory limit: {settings.memory_limit >> 20:,} MB;
threads: {settings.threads}; {place}; seed: {settings.seed}.</p>
{_faults(summary.faults)}
{_table(table.HEADINGS, _sets(summary))}
<p>{escape(table.legend(summary))} A puzzle's time is the median of its repeats.</p>
<h2>Cactus plot</h2>
<p>Each contestant's times, from its quickest puzzle to its slowest. Lower and further right is
better. The dashed line is the time limit.</p>
{_image(plots.cactus(summary), "Cactus plot")}
<h2>Time against size</h2>
<p>The median at each size. A hollow mark on the time limit means that half or more went
unsolved.</p>
{_image(scaling, "Time against size")}
<details><summary>The hardest puzzles</summary>
{_hardest(summary)}
</details>
<h2>Measured on</h2>
{_list(dict.fromkeys(map(_describe, hosts)))}
</html>
"""


def _sets(summary: Summary) -> Iterator[tuple[str, Sequence[Sequence[str]]]]:
    """Files of one name in different folders are numbered."""
    seen = Counter[str]()
    for path, rows in table.sections(summary):
        seen[name := without_folders(path)] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})", rows


def _faults(faults: Sequence[tuple[str, str]]) -> str:
    if not faults:
        return "<p>No answers conflict.</p>"
    heading = f"<h2>This benchmark failed. Faults: {len(faults):,}</h2>"
    texts = (f"{without_folders(id)}: {text}" for id, text in faults[:LISTED])
    return f'<div class="faults">{heading}{_list(texts)}</div>'


def _hardest(summary: Summary) -> str:
    def cost(instance: Instance) -> float:
        limit = summary.settings.time_limit
        return sum(
            min(summary.score(instance, engine).seconds, limit) for engine in summary.engines
        )

    def cells(instance: Instance) -> list[str]:
        scores = [summary.score(instance, engine) for engine in summary.engines]
        times = [table.duration(s.seconds) if isfinite(s.seconds) else s.status for s in scores]
        return [without_folders(instance.id), *times]

    hardest = sorted(summary.instances, key=cost, reverse=True)[:LISTED]
    return _table(["puzzle", *summary.engines], [("", [cells(instance) for instance in hardest])])


def _describe(host: Host) -> str:
    machine = host["machine"] | {"memory": f"{host['machine']['memory'] / 2**30:.0f} GB"}
    return "; ".join(f"{name}: {value}" for name, value in (machine | host["versions"]).items())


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


def _image(svg: bytes, description: str) -> str:
    return f'<img alt="{description}" src="data:image/svg+xml;base64,{b64encode(svg).decode()}">'
