"""A portfolio: several algorithms for one question, which share a thread in time slices.

The main algorithm calls `share_time` every now and then. The others are *tasks*, each of which gets
slices until it has had its share of the time.
"""

from typing import Protocol

from starcage_solvers.engines.budget import Budget


class Task(Protocol):
    seconds: float
    """That its slices have taken. The portfolio adds them up."""

    def is_due(self, main_seconds: float) -> bool:
        """Whether it is short of its share, now that the main algorithm has had so long."""

    def advance(self) -> None:
        """Work for one slice."""


class Portfolio:
    def __init__(self, *tasks: Task) -> None:
        self.tasks = list(tasks)
        self.started = Budget.clock()
        self._task_seconds = 0.0

    @property
    def main_seconds(self) -> float:
        return Budget.clock() - self.started - self._task_seconds

    def share_time(self) -> None:
        for task in self.tasks:
            while task.is_due(self.main_seconds):
                self.give_slice(task)

    def give_slice(self, task: Task) -> None:
        began = Budget.clock()
        task.advance()
        seconds = Budget.clock() - began
        task.seconds += seconds
        self._task_seconds += seconds
