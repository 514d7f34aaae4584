"""A puzzle in the formats of other solvers."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from itertools import chain, groupby

from starcage_common.messages import say, speaking
from starcage_models.core.errors import PuzzleError
from starcage_models.core.formula import Formula
from starcage_models.core.linear import LinearFormula
from starcage_models.core.puzzle import Puzzle, Values
from starcage_solvers.exchange.statement import ENCODINGS, encode

_IN_ASCII = str.maketrans("×−", "x-")


class Export(ABC):
    """`str` gives the file."""

    def __init__(self, puzzle: Puzzle, encoding: str, formula: Formula) -> None:
        self.puzzle, self.encoding, self.formula = puzzle, encoding, formula
        self.variables = encode(puzzle, formula, encoding)

    def forbid(self, values: Values) -> None:
        self.formula.add(self.variables.forbidding(values))

    def __str__(self) -> str:
        return "\n".join([*self._lines(), ""])

    @abstractmethod
    def _lines(self) -> Iterator[str]: ...

    def _comments(self, mark: str) -> Iterator[str]:
        """In ASCII, which every solver reads."""
        with speaking("en"):
            lines = [f"{self.puzzle.title}: {ENCODINGS[self.encoding]}.", *self._legend()]
        if self.formula.variable_count > self.variables.last:
            lines.append(f"The variables above {self.variables.last} are helpers.")
        for line in lines:
            yield f"{mark} {line}".translate(_IN_ASCII).encode("ascii", "backslashreplace").decode()

    def _legend(self) -> list[str]:
        puzzle = self.puzzle
        if letters := puzzle._letters_in(puzzle.cells):
            firsts = sorted({choice[0] for choice in self.variables.choices})
            pairs = zip(firsts, letters, strict=True)
            return [f"Variable {x} + d is true if {letter} is the digit d." for x, letter in pairs]
        cell, digits = f"row * {puzzle.cells[-1][1] + 1} + column", puzzle.domain
        if puzzle._is_binary:
            meaning = f"Variable {cell} + 1 is true if that cell has {puzzle._mark}."
            return [meaning, "Rows and columns count from 0."]
        number = f"({cell}) * {len(digits)} + k + 1"
        digit = f"{digits[0]} + k" if isinstance(digits, range) else f"{list(digits)}[k]"
        meaning = f"Variable {number} is true if that cell has the digit {digit}."
        return [meaning, "Rows, columns and k count from 0."]


class Dimacs(Export):
    def __init__(self, puzzle: Puzzle, encoding: str) -> None:
        self.clauses: list[Sequence[int]] = []
        super().__init__(puzzle, encoding, Formula(self.clauses.append))

    def _lines(self) -> Iterator[str]:
        yield from self._comments("c")
        yield f"p cnf {self.formula.variable_count} {len(self.clauses)}"
        forms = {length: "%d " * length + "0" for length in set(map(len, self.clauses))}
        form = "\n".join(map(forms.__getitem__, map(len, self.clauses)))
        yield form % tuple(chain.from_iterable(self.clauses))
        # Without this line, a model counter would tell solutions apart by their helpers too.
        # It comes last, as drat-trim refuses a very long comment among the clauses.
        yield " ".join(["c p show", *map(str, range(1, self.variables.last + 1)), "0"])


class LinearExport(Export):
    formula: LinearFormula

    def __init__(self, puzzle: Puzzle, encoding: str) -> None:
        super().__init__(puzzle, encoding, LinearFormula())


class Opb(LinearExport):
    """The format of the pseudo-Boolean competitions, which has no `<=`."""

    def _lines(self) -> Iterator[str]:
        constraints = self.formula.constraints
        sums = [constraint.linear() for constraint in constraints]
        equalities = sum(constraint.relation == "=" for constraint in constraints)
        largest = max(sum(map(abs, terms.values())) + abs(bound) for terms, bound in sums)
        yield (
            f"* #variable= {self.formula.variable_count} #constraint= {len(constraints)} "
            f"#equal= {equalities} intsize= {largest.bit_length()}"
        )
        yield from self._comments("*")
        for constraint, (terms, bound) in zip(constraints, sums, strict=True):
            sign, relation = (-1, ">=") if constraint.relation == "<=" else (1, constraint.relation)
            total = " ".join(f"{sign * factor:+} x{variable}" for variable, factor in terms.items())
            yield f"{total} {relation} {sign * bound} ;"


class Lp(LinearExport):
    """CPLEX's format, in which a line must not be long."""

    def _lines(self) -> Iterator[str]:
        yield from self._comments("\\")
        yield from ("Minimize", " nothing: 0 x1", "Subject To")
        for number, constraint in enumerate(self.formula.constraints, 1):
            terms, bound = constraint.linear()
            parts = [f"{factor:+} x{variable}" for variable, factor in terms.items()]
            yield from _wrapped([f"c{number}:", *parts, f"{constraint.relation} {bound}"])
        yield "Binary"
        yield from _wrapped([f"x{n + 1}" for n in range(self.formula.variable_count)])
        yield "End"


def _wrapped(parts: Sequence[str]) -> Iterator[str]:
    return (" " + " ".join(parts[start : start + 12]) for start in range(0, len(parts), 12))


class MiniZinc(LinearExport):
    """It prints the cells' values, with a line for each row or word."""

    def _lines(self) -> Iterator[str]:
        yield from self._comments("%")
        # Not Booleans: MiniZinc 2.6 loses some clauses when it simplifies them.
        yield f"array[1..{self.formula.variable_count}] of var 0..1: x;"
        for constraint in self.formula.constraints:
            terms, bound = constraint.linear()
            yield f"constraint {_sum(terms)} {constraint.relation} {bound};"
        yield f"array[1..{len(self.puzzle.cells)}] of var int: cell = ["
        for choice in self.variables.choices:
            yield f"  {_sum({x: value for value, x in choice.items() if x > 0})},"
        yield from ("];", "solve satisfy;", "output [")
        for _, row in groupby(enumerate(self.puzzle.cells, 1), lambda pair: pair[1][0]):
            numbers = [number for number, _ in row]
            yield f'  join(" ", [show(cell[i]) | i in {numbers[0]}..{numbers[-1]}]), "\\n",'
        yield "];"


def _sum(terms: dict[int, int]) -> str:
    return " ".join(f"{factor:+}*x[{variable}]" for variable, factor in terms.items())


FORMATS: dict[str, type[Dimacs | Opb | Lp | MiniZinc]] = {
    "cnf": Dimacs,
    "opb": Opb,
    "lp": Lp,
    "mzn": MiniZinc,
}


def check_format(to: str) -> None:
    if to not in FORMATS:
        raise PuzzleError(say("solving.no_format", to=to, known=", ".join(FORMATS)))
