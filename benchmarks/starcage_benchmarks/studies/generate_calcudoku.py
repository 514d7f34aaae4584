"""9×9 expert Calcudokus against Simon Tatham's Keen, as whole runs with start-up included."""

import argparse
import shutil
import subprocess
import sys
from time import perf_counter


def seconds(command: list[str], boards: int) -> float:
    started = perf_counter()
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    elapsed = perf_counter() - started
    if len(set(printed.splitlines())) != boards:
        sys.exit(f"{command[0]} did not print {boards} different boards.")
    return elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("numbers", type=int, nargs="*", default=[20, 100, 500], help="boards a run")
    numbers = parser.parse_args().numbers
    keen = shutil.which("sgt-keen") or shutil.which("sgt-keen", path="/usr/games")
    if keen is None:
        sys.exit("sgt-keen is missing: install Debian's sgt-puzzles.")
    ours = [sys.executable, "-m", "starcage", "generate", "calcudoku", "--json", "--seed", "1"]
    ours += ["--size", "9", "--level", "expert", "--number"]
    print("boards  sgt-keen s  starcage s  ratio")
    for number in numbers:
        peer = seconds([keen, "--generate", str(number), "9dn"], number)
        own = seconds([*ours, str(number)], number)
        print(f"{number:6}  {peer:10.2f}  {own:10.2f}  {peer / own:5.1f}", flush=True)


if __name__ == "__main__":
    main()
