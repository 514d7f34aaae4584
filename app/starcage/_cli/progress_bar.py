"""How progress looks."""

from collections.abc import Iterator

from rich.console import Console
from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn

from starcage._cli.amounts import roughly, time_span
from starcage_common.messages import say
from starcage_solvers.engines.budget import Statistics


class Bar(Progress):
    def __init__(self) -> None:
        super().__init__(
            SpinnerColumn("line"),
            BarColumn(30),
            TaskProgressColumn(),
            "{task.description}",
            console=Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        self.add_task("", total=None)
        self.start()

    def show(self, seconds: float, done: int, total: int | None, search: Statistics) -> None:
        (task,) = self.tasks
        share = done / total if total else search.progress
        task.total, task.completed = (None, 0) if share is None else (1, share)
        task.description = ", ".join([f"{seconds:.0f} s", *_facts(done, search)])
        self.refresh()


def _facts(done: int, search: Statistics) -> Iterator[str]:
    if done:
        yield say("commands.progress_done", count=done)
    if search.estimate:
        yield say("commands.progress_about", count=roughly(search.estimate, digits=2))
        if search.seconds_to_go:
            yield say("commands.progress_to_go", time=time_span(search.seconds_to_go))
    elif search.found:
        yield say("commands.progress_found", count=search.found)
