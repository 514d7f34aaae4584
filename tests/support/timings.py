"""Made-up benchmark times with heavy tails, for the error rates of `compare`.

python -m support.timings
"""

import numpy as np

from starcage_benchmarks.comparison.timing import REGRESSIONS, Times, judge

LIMIT = 10.0
ROWS = 12


def times(rng, puzzles=36, repeats=3, slowdown=1.0, slowed=None, luck=0.0, same_search=True):
    """`luck` is the spread of a search's logarithm that the two folders don't share."""
    shape = puzzles, repeats
    work = rng.normal(np.log(0.05), 2, (puzzles, 1)) + rng.normal(0, 1, shape)

    def measured(factor):
        noise = 0.05 * rng.standard_t(3, shape) + rng.normal(0, 0.04)  # With the machine's drift.
        stalls = np.where(rng.random(shape) < 0.03, 1 + rng.pareto(1.5, shape), 1)
        seconds = np.exp(work + noise + luck * rng.normal(0, 1, shape)) * stalls * factor
        return np.where(seconds < LIMIT, seconds, np.inf)

    factors = np.ones((puzzles, 1))
    factors[:slowed] = slowdown
    return Times(measured(1), measured(factors), np.full(puzzles, same_search), LIMIT)


def failures(trials, rows=ROWS, **case):
    """The share of trials in which one row of a comparison fails."""
    rng = np.random.default_rng(1)
    outcomes = (judge(times(rng, **case), 1.25, rows).outcome for _ in range(trials))
    return sum(outcome in REGRESSIONS for outcome in outcomes) / trials


CASES = {
    "the same code": {},
    "the same code, 3 puzzles": {"puzzles": 3},
    "the same code, 300 puzzles": {"puzzles": 300},
    "the same code, other seeds": {"luck": 1, "same_search": False},
    "the same code, with its own randomness": {"luck": 1},
    "1.5 times as slow": {"slowdown": 1.5},
    "1.5 times as slow, with another search": {"slowdown": 1.5, "luck": 1},
    "2 times as slow, with another search": {"slowdown": 2, "luck": 1},
    "1 puzzle hangs": {"slowdown": 1e9, "slowed": 1},
    "3 puzzles hang": {"slowdown": 1e9, "slowed": 3},
    "3 puzzles hang, with another search": {"slowdown": 1e9, "slowed": 3, "luck": 1},
}

if __name__ == "__main__":
    for name, case in CASES.items():
        print(f"{name:42}", *(f"{failures(1000, repeats=n, **case):7.2%}" for n in (1, 3)))
