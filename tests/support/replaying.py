"""A referee of steps in English. It shares no code with the ladders.

It reads which units a part names, and asks CP-SAT whether those alone, with the marks so far,
force what the part claims. Each count in the text is checked against the marks at that moment.
"""

import re
from itertools import product

from ortools.sat.python.cp_model import INFEASIBLE, CpModel, CpSolver

from support.calcudoku import cage_ways

LABELS = r"(\w+ to \d+|\w+(?:, \w+\b(?! [=(]))* and (?:[A-Z]|\d+)\b|\w+)"
UNITS = rf"\b([Rr]ow|[Cc]olumn|[Rr]egion)(?:s {LABELS}| (\w+))"


def named(puzzle, text):
    by_name, found = {(unit.rule, unit.label): unit for unit in puzzle.units}, []
    for rule, labels, label in re.findall(UNITS, text):
        labels = re.split(", | and ", labels or label)
        if " to " in labels[0]:
            first, last = map(int, labels[0].split(" to "))
            labels = map(str, range(first, last + 1))
        found += [by_name[rule.lower(), label] for label in labels]
    for first, last in re.findall(r"(?:row|column) (\d+) to (?:row|column) (\d+)", text):
        found += [by_name[found[0].rule, str(n)] for n in range(int(first), int(last))]
    return list(dict.fromkeys(found))


def deductions(step):
    """A long one is cut into parts, of which the last has the marks."""
    text = ""
    for part in step.parts:
        text = f"{text} {part.text}".strip()
        ends = re.search(
            r"too many|touch\.|but |left for|no place|Nothing fits|work out", part.text
        )
        if part.place or part.remove or ends or part is step.parts[-1]:
            yield text, part
            text = ""


class Marks(dict):
    """Whether a cell has a value. Only the cells that are asked for enter the model."""

    def __init__(self, model, options):
        self.model, self.options = model, options

    def __missing__(self, mark):
        cell, options = mark[:2], self.options[mark[:2]]
        if mark[2] not in options:
            return self.model.new_constant(0)
        self.update({(*cell, value): self.model.new_bool_var("") for value in options})
        self.model.add_exactly_one(self[*cell, value] for value in options)
        return self[mark]


class Referee:
    """`options` has the values that each cell can still take."""

    def __init__(self, puzzle):
        self.puzzle = puzzle
        self.options = {cell: set(puzzle.domain) for cell in puzzle.cells}

    def follow(self, step):
        """Check a step, and take in its marks."""
        outside, supposed = None, None
        for text, part in deductions(step) if step.technique != "search" else ():
            assert not re.search(r"\b0 stars|at (least|most) 0\b|the (other )?regions", text), text
            if text.startswith("Suppose"):
                outside, supposed = {c: set(v) for c, v in self.options.items()}, part.place[0]
                self.mark(part.place, ())
            elif text.startswith("So ") and not part.supposed:
                assert part.remove == (supposed,)
            elif not part.place and not part.remove:
                self.check_numbers(text)
                assert self.is_impossible(text, part), text
                self.options = outside or self.options
                self.mark((), [supposed] if outside else [])
                outside = None
            else:
                self.check_numbers(text)
            assert part.supposed == bool(outside) or not (part.place or part.remove)
            if part.place or part.remove:
                assert self.is_forced(text, part), text
                self.mark(part.place, part.remove)
        assert outside is None
        for row, column, value in step.place if step.technique != "search" else ():
            assert self.options[row, column] == {value}
        for row, column, value in step.remove if step.technique != "search" else ():
            assert value not in self.options[row, column]
        self.mark(step.place, step.remove)

    def mark(self, place, remove):
        for row, column, value in place:
            self.options[row, column] &= {value}
        for row, column, value in remove:
            self.options[row, column].discard(value)

    def is_forced(self, text, part):
        model, holds = self.model(text, part)
        wrong = [~holds[mark] for mark in part.place] + [holds[mark] for mark in part.remove]
        model.add_bool_or(wrong)
        return _fails(model)

    def is_impossible(self, text, part):
        return _fails(self.model(text, part)[0])

    def model(self, text, part):
        model = CpModel()
        holds = Marks(model, self.options)
        if not all(self.options.values()):
            model.add_bool_or([])
        self.add_rules(model, holds, text, part)
        return model, holds


class StarReferee(Referee):
    def add_rules(self, model, holds, text, part):
        for row, column in product(range(self.puzzle.size - 1), repeat=2):
            model.add_at_most_one(
                holds[row + r, column + c, 1] for r, c in product((0, 1), repeat=2)
            )
        for unit in named(self.puzzle, text):
            model.add(sum(holds[*cell, 1] for cell in unit.cells) == self.puzzle.stars)

    def need(self, text):
        units = named(self.puzzle, text)
        placed = sum(self.options[cell] == {1} for unit in units for cell in unit.cells)
        return len(units) * self.puzzle.stars - placed

    def check_numbers(self, text):
        for names, count in re.findall(r"([^.]+) still needs? (\d+) star", text):
            assert self.need(names) == int(count), text
        for count, names in re.findall(r"(\d+) stars? must still go in ([^.,]+)", text):
            assert self.need(names) == int(count), text
        for names, count in re.findall(r"([^.]+) has (\d+) stars?, ", text):
            assert self.puzzle.stars - self.need(names) == int(count), text
        for names in re.findall(r"([^.]+) (?:is|are) now full", text):
            assert all(self.need(str(unit)) == 0 for unit in named(self.puzzle, names)), text
        for names, left in re.findall(
            r"([^.]+) still needs [^.]* has (only [^.]+|no cell) left", text
        ):
            (unit,) = named(self.puzzle, names)
            listed = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", left)}
            assert listed == {cell for cell in unit.cells if len(self.options[cell]) == 2}, text
        bounds = (
            r"go in ([^.,]+)(?:\.|, but) ([^.]+?) (can put at most|can put|must put at least) (\w+)"
        )
        for lines, regions, how, count in re.findall(bounds, text):
            band = {cell for unit in named(self.puzzle, lines) for cell in unit.cells}
            cells = [cell for unit in named(self.puzzle, regions) for cell in unit.cells]
            model, holds = self.model("", None)
            for unit in named(self.puzzle, regions):
                total = sum(holds[*cell, 1] for cell in unit.cells)
                model.add(
                    total == self.puzzle.stars if "must" in how else total <= self.puzzle.stars
                )
            put = sum(holds[*x, 1] for x in cells if x in band and self.options[x] != {1})
            count = 0 if count == "none" else int(count)
            model.add(put < count if "must" in how else put > count)
            assert _fails(model), text


class DigitReferee(Referee):
    def cages(self, text, part):
        places = " ".join(re.findall(r"cage at \w+|cages at [^.]+? give", text))
        firsts = {(int(r) - 1, int(c) - 1) for r, c in re.findall(r"r(\d+)c(\d+)", places)}
        return [cage for cage in self.puzzle.cages if cage.cells[0] in firsts]

    def ways(self, cage):
        return cage_ways(cage, [self.options[cell] for cell in cage.cells])

    def add_rules(self, model, holds, text, part):
        lines = self.puzzle.units[: 2 * self.puzzle.size]
        for line, digit in product(named(self.puzzle, text), self.puzzle.domain):
            model.add_exactly_one(holds[*cell, digit] for cell in line.cells)
        for row, column, digit in part.place:  # A digit leaves its lines without saying.
            for line in lines[row], lines[self.puzzle.size + column]:
                model.add_at_most_one(holds[*cell, digit] for cell in line.cells)
        for cage in self.cages(text, part):
            chosen = {way: model.new_bool_var("") for way in self.ways(cage)}
            model.add_bool_or(chosen.values())
            for way, is_chosen in chosen.items():
                marks = (holds[*cell, digit] for cell, digit in zip(cage.cells, way, strict=True))
                model.add_bool_and(marks).only_enforce_if(is_chosen)

    def mark(self, place, remove):
        super().mark(place, remove)
        for row, column, digit in place:
            for cell in self.puzzle.cells:
                if (cell[0] == row) != (cell[1] == column):
                    self.options[cell].discard(digit)

    def check_numbers(self, text):
        if listing := re.match(r"The (\S+) cage at r(\d+)c(\d+) can only hold ([^.]+)", text):
            clue, row, column, sets = listing.groups()
            (cage,) = (
                x for x in self.puzzle.cages if x.cells[0] == (int(row) - 1, int(column) - 1)
            )
            listed = {tuple(map(int, x.split(", "))) for x in re.findall(r"\{(.*?)\}", sets)}
            assert (clue, listed) == (cage.clue, {tuple(sorted(x)) for x in self.ways(cage)}), text


def referee(puzzle):
    return {"stardoku": StarReferee, "calcudoku": DigitReferee}[puzzle.kind](puzzle)


def _fails(model):
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    return solver.solve(model) == INFEASIBLE
