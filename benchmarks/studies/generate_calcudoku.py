"""9×9 expert Calcudokus against Simon Tatham's Keen, as whole runs with start-up included."""

import subprocess
import sys

from .tools import STARCAGE, command_line, find_keen, timed


def seconds(command: list[str], boards: int) -> float:
    done, elapsed = timed(subprocess.run, command, capture_output=True, check=True)
    if len(set(done.stdout.splitlines())) != boards:
        sys.exit(f"{command[0]} did not print {boards} different boards.")
    return elapsed


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("numbers", type=int, nargs="*", default=[20, 100, 500], help="boards a run")
    numbers = parser.parse_args().numbers
    keen = find_keen()
    ours = [*STARCAGE, "generate", "calcudoku", "--json", "--seed", "1"]
    ours += ["--size", "9", "--level", "expert", "--number"]
    print("boards  sgt-keen s  starcage s  ratio")
    for number in numbers:
        peer = seconds([keen, "--generate", str(number), "9dn"], number)
        own = seconds([*ours, str(number)], number)
        print(f"{number:6}  {peer:10.2f}  {own:10.2f}  {peer / own:5.1f}", flush=True)


if __name__ == "__main__":
    main()
