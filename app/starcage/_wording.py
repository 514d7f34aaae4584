"""A result's verdict and statistics in words."""

from starcage_common.messages import say
from starcage_solvers.engines.result import Result


def verdict_said(result: Result) -> str:
    verdict = "at_least" if result.count > 1 and not result.exact else result.verdict
    return say(f"cli.{verdict}", count=result.count)


def counts_said(result: Result) -> str:
    """Empty if the engine kept none."""
    known = ((name, count) for name, count in result.statistics.items() if count is not None)
    said = ", ".join(say(f"cli.counted_{name}", count=count) for name, count in known)
    return said and f"{said}."
