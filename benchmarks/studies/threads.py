"""Two threads against one, a board at a time."""

import starcage

from .tools import only_argument

ROUNDS = 10


def main() -> None:
    puzzles = starcage.load(only_argument(__doc__, "file"))
    starcage.solve(puzzles[0])
    seconds = {1: 0.0, 2: 0.0}
    for puzzle in puzzles * ROUNDS:
        for threads in seconds:
            seconds[threads] += starcage.solve(puzzle, threads=threads).seconds / ROUNDS
    one, two = seconds.values()
    print(f"one thread {one * 1000:.0f} ms, two threads {two * 1000:.0f} ms: {one / two:.2f} times")


if __name__ == "__main__":
    main()
