"""Square words: `starcage.count` against trying every permutation in Python.

Both go through the whole search, and their counts must agree. `starcage.solve` stops at the second
solution. The baseline drops a permutation at its first failing word.
"""

from itertools import permutations
from statistics import median
from time import perf_counter

import starcage
from starcage_models.words.fits import tester
from starcage_models.words.puzzle import Words

from .tools import command_line, timed

LONG = "ABCDEFGHIJ" * 3 + "BDFHJACEGG"
SENTENCES = (
    "MERRY XMAS TO ALL",
    "ARE ANY NOS HERE SQUARE",
    "A B C D E F G H I J",
    "ABCDEFGHIJ",
    LONG,
    f"{LONG}:cube",
    f"{LONG}:triangular",
    f"{LONG}:prime",
    f"{LONG[:17]}:prime",
    "ABC:prime DEF:prime GHIJA:prime",
)


def try_every_permutation(puzzle: Words) -> int:
    tests = list(zip(puzzle.words, map(tester, puzzle.properties), strict=True))
    letters, count = list(map(ord, puzzle.letters)), 0
    for digits in permutations("0123456789", len(letters)):
        key = dict(zip(letters, digits))  # noqa: B905 - a keyword would slow the baseline.
        for word, holds in tests:
            number = word.translate(key)
            if (number[0] == "0" and len(number) > 1) or not holds(int(number)):
                break
        else:
            count += 1
    return count


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--engine", default="auto")
    engine = parser.parse_args().engine
    print(f"{'sentence':52}{'solutions':>10}{'baseline':>11}{'solve':>11}{'count':>11}")
    for sentence in SENTENCES:
        puzzle = starcage.parse(sentence)
        assert isinstance(puzzle, starcage.Words)
        expected, baseline = timed(try_every_permutation, puzzle)
        solve = median(starcage.solve(puzzle, engine, threads=1).seconds for _ in range(3))
        counted = starcage.count(puzzle, engine=engine, threads=1)
        if counted.count != expected:
            raise RuntimeError(f"{sentence}: counted {counted.count}, not {expected}")
        ratios = f"{baseline / solve:10.1f}×{baseline / counted.seconds:10.1f}×"
        print(f"{sentence:52}{expected:10}{baseline:9.2f} s{ratios}", flush=True)
    starcage.generate("words", seed=-1)  # Reads the word list.
    for asked in (), ("NEW", "YEAR"):
        started = perf_counter()
        made = [starcage.generate("words", seed=n, with_words=asked or None) for n in range(20)]
        cost = (perf_counter() - started) / len(made)
        fullest = max((x for x in made if isinstance(x, Words)), key=lambda x: len(x.letters))
        share = cost / timed(try_every_permutation, fullest)[1]
        print(f"A new sentence such as {fullest}: {cost:.3f} s, {share:.3f} of the baseline")


if __name__ == "__main__":
    main()
