"""The forms that list each cage's cells: NekNek's, and cell lists."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from starcage_models.calcudoku.formats.cages import SIGN, cage, read_size
from starcage_models.calcudoku.puzzle import Calcudoku
from starcage_models.core.errors import PuzzleError
from starcage_models.core.grid import Cell
from starcage_models.formats.format import Format, PuzzleText
from starcage_models.formats.lines import Line, quoted

_CELLS = r"(?P<cells>(?: [A-Za-z]\d{1,3})++)"


@dataclass(frozen=True)
class _Dialect:
    header: str
    """A pattern for the line that gives the size."""
    clue: str
    """A pattern for what comes before a cage's cells."""
    letter_is_row: bool
    example: str

    def recognises(self, lines: Sequence[Line]) -> bool:
        return bool(self._size(lines[0])) and any(map(self._cage, lines[1:3]))

    def read(self, text: PuzzleText) -> Calcudoku:
        header, *rest = text.lines
        if not (digits := self._size(header)):
            raise PuzzleError(f"expected the size, and then cages such as '{self.example}'.")
        size = read_size(header, digits[1])
        board = {self._name((r, c)): (r, c) for r in range(size) for c in range(size)}
        cages = []
        for line in rest:
            if not (match := self._cage(line)):
                raise line.error(f"{quoted(line.text)} is not a cage such as '{self.example}'.")
            names = match["cells"].upper().split()
            if outside := [name for name in names if name not in board]:
                raise line.error(f"{outside[0]} is outside the {size}×{size} board.")
            cages.append(cage(line, [board[n] for n in names], match["sign"], match["target"]))
        cover = Counter(cell for cage in cages for cell in cage.cells)
        faults = [(cover[cell], name) for name, cell in board.items() if cover[cell] != 1]
        if faults:
            raise PuzzleError(_cover_fault(faults))
        return Calcudoku(size, cages)

    def _size(self, line: Line) -> re.Match[str] | None:
        return re.fullmatch(self.header, " ".join(line.words))

    def _cage(self, line: Line) -> re.Match[str] | None:
        return re.fullmatch(self.clue + _CELLS, " ".join(line.words))

    def _name(self, cell: Cell) -> str:
        letter, number = cell if self.letter_is_row else cell[::-1]
        return f"{ascii_uppercase[letter]}{number + 1}"


def _cover_fault(faults: list[tuple[int, str]]) -> str:
    amounts = {0: "no cage", 2: "two cages"}
    worst_first = sorted(faults, key=lambda fault: -fault[0])
    named = [f"{name} is in {amounts.get(n, f'{n} cages')}" for n, name in worst_first[:6]]
    return f"{', '.join(named)}{', and so on' * (len(faults) > 6)}: each cell must be in one."


_NEKNEK = _Dialect(r"# ?(\d+)", rf"(?P<sign>{SIGN}) ?(?P<target>\d+)", True, "+ 3 A1 B1")
_CELL_LIST = _Dialect(r"(\d+)", rf"(?P<target>\d+) ??(?P<sign>{SIGN}?)", False, "3 + A1 A2")

NEKNEK = Format("neknek", _NEKNEK.recognises, _NEKNEK.read)
CELLS = Format("cells", _CELL_LIST.recognises, _CELL_LIST.read)
