"""A referee of steps in English. It shares no code with the ladders.

It reads which units and added rules a part names, and asks CP-SAT whether those alone, with the
marks so far, force what the part claims. Each count in the text is checked against the marks at
that moment.
"""

import re
from functools import cache
from itertools import compress, product
from math import isqrt, prod

from ortools.sat.python.cp_model import INFEASIBLE, CpModel, CpSolver

from starcage import Different, Part, Step, Sum, Table
from support.calcudoku import makes
from support.ruled import clues_of

RUN = r"(?:[A-Za-z]{1,2}|\d+)\b(?<!so)(?<!\ba(?= [a-z]))'?(?: to (?:[A-Za-z]|\d+)\b'?)?"
LABELS = rf"({RUN}(?:(?:, {RUN})* and (?!as ){RUN})?)"
UNITS = rf"\b([Rr]ow|[Cc]olumn|[Rr]egion|[Bb]ox)(?:e?s {LABELS}| (\w+'?))"
FAILURE = r"too many|touch\.|[Bb]ut (?!makes)|left for (?!the rest)|no place|Nothing fits|work out"
SPAN = r"(?:at (least|most) )?(-?\d+)(?: to (-?\d+))?"


def spelled_out(run):
    """`2 to 5`, `A' to C'`, or one label."""
    if " to " not in run:
        return [run]
    prime, (first, last) = "'" * run.endswith("'"), run.replace("'", "").split(" to ")
    if first.isdigit():
        return [f"{number}{prime}" for number in range(int(first), int(last) + 1)]
    return [chr(letter) + prime for letter in range(ord(first), ord(last) + 1)]


def named(puzzle, text):
    by_name, found = {(unit.rule, unit.label): unit for unit in puzzle.units}, []
    for rule, labels, label in re.findall(UNITS, text):
        labels = [x for run in re.split(", | and ", labels or label) for x in spelled_out(run)]
        found += [by_name[rule.lower(), label] for label in labels]
    for first, last in re.findall(r"(?:row|column|box) (\d+) to \w+ (\d+)", text):
        found += [by_name[found[0].rule, str(n)] for n in range(int(first), int(last))]
    return list(dict.fromkeys(found))


def cells_in(text):
    return [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", text)]


def named_rules(puzzle, text, part):
    """The added rules with the name that the text starts with, and with the cells that it has."""
    if not (name := re.match(r"Rule (?:(\d+)|“(.*?)”)", text)):
        return []
    rules = enumerate(puzzle._added, 1)
    rules = [x for number, x in rules if (x.name or str(number)) == (name[1] or name[2])]
    told = set(cells_in(text.split(". ")[0]))
    return [x for x in rules if told <= {*x.cells} <= {*part.cells}]


def span(how, first, last):
    """The least and the greatest of `3`, `at least 3` or `3 to 5`; None where it is open."""
    return None if how == "most" else int(first), None if how == "least" else int(last or first)


def deductions(step):
    """A long one is cut into parts, of which the last has the marks."""
    text = ""
    for part in step.parts:
        text = f"{text} {part.text}".strip()
        ends = re.search(FAILURE, part.text)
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
        self.mark([(*cell, value) for cell, value in puzzle.givens.items()], ())

    def follow(self, step):
        """Check a step, and take in its marks."""
        outside, supposed = None, None
        for text, part in deductions(step) if step.technique != "search" else ():
            if text.startswith("Suppose"):
                outside, supposed = {c: set(v) for c, v in self.options.items()}, part.place[0]
                self.mark(part.place, ())
            elif text.startswith("So ") and not part.supposed:
                assert part.remove == (supposed,)
            elif not part.place and not part.remove:
                self.check_text(text, part)
                assert self.is_impossible(text, part), text
                self.options = outside or self.options
                self.mark((), [supposed] if outside else [])
                outside = None
            else:
                self.check_text(text, part)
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
        for rule in named_rules(self.puzzle, text, part):
            self.add_added_rule(model, holds, rule)
        return model, holds

    def add_added_rule(self, model, holds, rule):
        domain = self.puzzle.domain
        if type(rule) is Different:
            for value in domain:
                model.add_at_most_one(holds[*cell, value] for cell in rule.cells)
        elif type(rule) is Table:
            add_choice(model, holds, rule.cells, rule.rows)
        else:
            terms = product(zip(rule.cells, rule.weights, strict=True), domain)
            total = sum(weight * value * holds[*cell, value] for (cell, weight), value in terms)
            model.add(rule.at_least is None or total >= rule.at_least)
            model.add(rule.at_most is None or total <= rule.at_most)

    def check_text(self, text, part):
        text = re.sub(r"−(?=\d)(?!\S* cage)", "-", text)
        if text.startswith("Rule "):
            assert any(self.is_true_of(x, text) for x in named_rules(self.puzzle, text, part)), text
        else:
            self.check_numbers(text)

    def is_true_of(self, rule, text):
        """Whether the text has the numbers of this added rule."""
        options = [self.options[cell] for cell in rule.cells]
        if type(rule) is Sum:
            return all(self.sum_checks(rule, options, text))
        if type(rule) is Table:
            rows = [x for x in rule.rows if all(map(set.__contains__, options, x))]
            if self.puzzle.kind == "stardoku":
                rows = [[f"r{r + 1}c{c + 1}" for r, c in compress(rule.cells, x)] for x in rows]
            if gap := re.search(r"with (\d+) cells? between", text):
                assert all(
                    x.index(1) + int(gap[1]) + 1 == len(x) - 1 - x[::-1].index(1) for x in rule.rows
                )
            if listed := re.search(r"Only (.*) fits?\.", text):
                ways = re.findall(r"\(.*?\)|\{.*?\}|“no star”|-?\d+", listed[1])
                ways = [re.findall(r"r\d+c\d+|-?\d+", way) for way in ways]
                return sorted(ways) == sorted([*map(str, row)] for row in rows)
            return f"the {len(rows)} choices" in text if rows else "no choice fits" in text
        digits = set().union(*options)
        if count := re.search(r"just (\d+) digit", text):
            return int(count[1]) == len(digits) == len(options)
        if listed := re.search(r"have only (.*) between", text):
            return {*map(int, re.findall(r"-?\d+", listed[1]))} == digits
        if fixed := re.search(r"\. (.*) (?:has the|are both) (-?\d+)", text):
            return all(self.options[cell] == {int(fixed[2])} for cell in cells_in(fixed[1]))
        return "differ" in text

    def sum_checks(self, rule, options, text):
        shares = [[w * x for x in own] for w, own in zip(rule.weights, options, strict=True)]
        least, most = sum(map(min, shares)), sum(map(max, shares))
        facts = {
            r"allows at most (\d+)": rule.at_most,
            r"needs (?:at least )?(\d+)": rule.at_least,
            r"there are (\d+)": least,
            r"(?:only|room for at most) (\d+)\b(?! [=(×])": most,
        }
        for pattern, number in facts.items():
            yield from (int(x) == number for x in re.findall(pattern, text))
        for asked in re.findall(rf"^Rule [^.]*says that [^.]*? is {SPAN}", text):
            yield span(*asked) == (rule.at_least, rule.at_most)
        for low, high in (span(*x) for x in re.findall(rf"it comes to {SPAN}", text)):
            yield low in (None, least) and high in (None, most)
        if told := re.search(r"leaves (.*) for (.*), as the rest comes to ([^.]*)\.", text):
            own = shares[rule.cells.index(*cells_in(told[2]))]
            if " or " in told[3]:
                left, rest = ([*map(int, re.findall(r"-?\d+", told[n]))] for n in (1, 3))
                totals = {sum(x) for x in product(*(x for x in shares if x is not own))}
                yield {*rest} == totals and left == [rule.exactly - x for x in rest]
                return
            (floor, ceiling), (low, high) = (
                span(*re.match(SPAN, told[n]).groups()) for n in (1, 3)
            )
            yield low in (None, least - min(own)) and high in (None, most - max(own))
            yield floor is None or floor == rule.at_least - high
            yield ceiling is None or ceiling == rule.at_most - low


def add_choice(model, holds, cells, ways):
    chosen = {way: model.new_bool_var("") for way in ways}
    model.add_bool_or(chosen.values())
    for way, is_chosen in chosen.items():
        marks = (holds[*cell, value] for cell, value in zip(cells, way, strict=True))
        model.add_bool_and(marks).only_enforce_if(is_chosen)


class StarReferee(Referee):
    def __init__(self, puzzle):
        super().__init__(puzzle)
        self.mark((), [(*cell, 1) for cell in puzzle.blocked])

    def add_rules(self, model, holds, text, part):
        for row, column in self.puzzle.cells:
            block = product((row, row + 1), (column, column + 1))
            model.add_at_most_one(holds[*cell, 1] for cell in block if cell in self.options)
        for unit in named(self.puzzle, text):
            model.add(sum(holds[*cell, 1] for cell in unit.cells) == self.stars_in(unit))

    def stars_in(self, unit):
        return getattr(self.puzzle, f"{unit.rule}_stars")

    def need(self, text):
        units = named(self.puzzle, text)
        placed = sum(self.options[cell] == {1} for unit in units for cell in unit.cells)
        return sum(map(self.stars_in, units)) - placed

    def check_numbers(self, text):
        assert not re.search(r"\b0 stars|at (least|most) 0\b|the (other )?regions", text), text
        for names, count in re.findall(r"([^.]+) still needs? (\d+) star", text):
            assert self.need(names) == int(count), text
        for count, names in re.findall(r"(\d+) stars? must still go in ([^.,]+)", text):
            assert self.need(names) == int(count), text
        for names, count in re.findall(r"([^.]+) has (\d+) stars?, ", text):
            (unit,) = named(self.puzzle, names)
            assert self.stars_in(unit) - self.need(names) == int(count), text
        for names in re.findall(r"([^.]+) (?:is|are) now full", text):
            assert all(self.need(str(unit)) == 0 for unit in named(self.puzzle, names)), text
        for names, left in re.findall(
            r"([^.]+) still needs [^.]* has (only [^.]+|no cell) left", text
        ):
            (unit,) = named(self.puzzle, names)
            listed = set(cells_in(left))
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
                stars = self.stars_in(unit)
                model.add(total == stars if "must" in how else total <= stars)
            put = sum(holds[*x, 1] for x in cells if x in band and self.options[x] != {1})
            count = 0 if count == "none" else int(count)
            model.add(put < count if "must" in how else put > count)
            assert _fails(model), text


class DigitReferee(Referee):
    def __init__(self, puzzle):
        groups = [x.cells for x in puzzle.units if x.rule != "cage" or not puzzle.repeats]
        self.rivals = {
            cell: {other for group in groups if cell in group for other in group} - {cell}
            for cell in puzzle.cells
        }
        super().__init__(puzzle)

    def cages(self, text, part):
        places = " ".join(re.findall(r"cage at \w+|cages at [^.]+? give", text))
        firsts = cells_in(places)
        return [cage for cage in self.puzzle.cages if cage.cells[0] in firsts]

    def arrangements(self, cells):
        ways = [()]
        for cell in cells:
            apart = [other in self.rivals[cell] for other in cells]
            digits = self.options[cell]
            ways = [(*way, x) for way in ways for x in digits if x not in compress(way, apart)]
        return ways

    def ways(self, cage):
        ways = self.arrangements(cage.cells)
        if cage.operator in ("^", "|", "?"):
            return [way for way in ways if makes(way, cage.operator, cage.target)]
        return [way for way in ways if cage.target in clues_of(cage.operator, way)]

    def add_rules(self, model, holds, text, part):
        for line, digit in product(named(self.puzzle, text), self.puzzle.domain):
            has_all = len(line.cells) == len(self.puzzle.domain)
            add = model.add_exactly_one if has_all else model.add_at_most_one
            add(holds[*cell, digit] for cell in line.cells)
        for row, column, digit in part.place:  # A digit leaves its rivals without saying.
            for cell in self.rivals[row, column]:
                model.add_at_most_one(holds[row, column, digit], holds[*cell, digit])
        for cage in self.cages(text, part):
            add_choice(model, holds, cage.cells, self.ways(cage))

    def mark(self, place, remove):
        super().mark(place, remove)
        for row, column, digit in place:
            for cell in self.rivals[row, column]:
                self.options[cell].discard(digit)

    def check_numbers(self, text):
        if listing := re.match(r"The (\S+) cage at r(\d+)c(\d+) can only hold ([^.]+)", text):
            clue, row, column, sets = listing.groups()
            (cage,) = (
                x for x in self.puzzle.cages if x.cells[0] == (int(row) - 1, int(column) - 1)
            )
            listed = {tuple(map(int, x.split(", "))) for x in re.findall(r"\{(.*?)\}", sets)}
            assert (clue, listed) == (cage.clue, {tuple(sorted(x)) for x in self.ways(cage)}), text
        for cage in self.cages(text, None)[:1]:
            self.check_trials(cage, text.replace("−", "-"))

    def check_trials(self, cage, text):
        for digits, target in re.findall(r"has no ([^.]+), as [^.]+ divide (\d+)", text):
            assert int(target) == cage.target and all(cage.target % x for x in numbers(digits)), (
                text
            )
        trial = r"With ([^.]+?) in ([^.]+?), the rest of [^.]+? (?:would need|could make) ([^.]+)"
        for digits, cells, needs in re.findall(trial, text) if cage.operator in "+*" else ():
            if not cage.operator or "no longer" in needs:
                continue
            fold = sum if cage.operator == "+" else prod
            totals = numbers(re.split(r", (?:but|which)", needs)[0])
            if bound := re.search(r"makes at (most|least) (-?\d+)", needs):
                nearest = (max if bound[1] == "most" else min)(numbers(digits))
                assert totals == [cage.target - nearest], text
                assert (totals[0] > int(bound[2])) == (bound[1] == "most"), text
            else:
                pairs = zip(numbers(digits), totals, strict=True)
                assert all(fold(pair) == cage.target for pair in pairs), text
            for cell in cells_in(cells):
                rest = [x for x in cage.cells if x != cell]
                if bound:
                    made = [*map(sum, self.arrangements(rest))]
                    sign = 1 if bound[1] == "most" else -1
                    assert all(sign * x <= sign * int(bound[2]) for x in made), text
                elif "can't" in needs:
                    made = map(fold, product(*(self.options[x] for x in rest)))
                    assert set(made).isdisjoint(totals), text
                for other, listed in zip(rest, re.findall(r"\{(.*?)\}", needs), strict=False):
                    assert self.options[other] <= {*numbers(listed)}, text


class LetterReferee:
    """Of square words without added rules. It tries every number for each word that is named."""

    def __init__(self, puzzle):
        self.puzzle, self.key = puzzle, {}

    def mark(self, place, remove):
        self.key |= {self.puzzle.words[row][column]: str(digit) for row, column, digit in place}

    def follow(self, step):
        for word, listed in re.findall(r"As a square, (\w+) can only be ([^.]+)", step.text):
            assert set(re.findall(r"\d+", listed)) == self.squares(word, self.key), step.text
        keys_under = {(): [self.key]}  # A case goes on from what the case above it has shown.
        for supposed, follows in re.findall(r"If (.*?), then ([^.]+)", step.text):
            cases = re.findall(r"([A-Z]+) = ([\d, or]+)", supposed)
            word = cases[-1][0]
            for chosen in product(*(re.findall(r"\d+", listed) for _, listed in cases)):
                keys = keys_under[chosen[:-1]]
                assert all(chosen[-1] in self.squares(word, key) for key in keys), step.text
                keys = [key | dict(zip(word, chosen[-1], strict=True)) for key in keys]
                keys_under[chosen] = self.check_case(keys, follows)
        self.mark(step.place, ())

    def check_case(self, keys, follows):
        """Returns the keys from before its last list, which the cases below it go through."""
        before = keys
        for word, listed in re.findall(r"([A-Z]+) is ([\d, or]+)", follows):
            before, listed = keys, set(re.findall(r"\d+", listed))
            assert all(listed == self.squares(word, key) for key in keys), follows
            keys = [key | dict(zip(word, x, strict=True)) for key in keys for x in listed]
        for word in re.findall(r"no square fits ([A-Z]+)", follows):
            assert not any(self.squares(word, key) for key in keys), follows
        return before

    def squares(self, word, key):
        found = set()
        pattern = "".join(key.get(letter, ".") for letter in word)
        for number in filter(re.compile(pattern).fullmatch, _squares(len(word))):
            pairs = {*key.items(), *zip(word, number, strict=True)}
            letters, digits = zip(*pairs, strict=True)
            starts_well = all((x[0], "0") not in pairs for x in self.puzzle.words if x[1:])
            if starts_well and len(pairs) == len({*letters}) == len({*digits}):
                found.add(number)
        return found


@cache
def _squares(length):
    return [str(root * root) for root in range(isqrt(10**length) + 1)]


def numbers(text):
    return [*map(int, re.findall(r"-?\d+", text))]


def referee(puzzle):
    referees = {"stardoku": StarReferee, "calcudoku": DigitReferee, "words": LetterReferee}
    return referees[puzzle.kind](puzzle)


def judge_hint(puzzle, position, hint):
    """A hint in JSON, for a player with these right entries and the crosses that it assumes."""

    def made(kind, told, **more):
        marks = {key: (*map(tuple, told[key]),) for key in ("place", "remove", "cells")}
        return kind(text=told["text"], **marks, **more)

    parts = [made(Part, part, supposed=part["supposed"]) for part in hint["step"]["parts"]]
    step = made(Step, hint["step"], technique=hint["step"]["technique"], rung=0, parts=parts)
    judge = referee(puzzle)
    judge.mark([(*cell, value) for cell, value in position.items()], ())
    for row, column, star in hint["assumed"]:
        stars = {cell for cell, options in judge.options.items() if options == {star}}
        units = [unit for unit in puzzle.units if (row, column) in unit.cells]
        is_touched = any(max(abs(row - r), abs(column - c)) == 1 for r, c in stars)
        assert is_touched or any(len(stars & {*x.cells}) == judge.stars_in(x) for x in units)
        judge.mark((), [(row, column, star)])
    shown = step.place or step.remove
    assert shown and not any(mark[:2] in position for mark in shown), step.text
    concluded = cells_in(re.sub(r"around \w+", "", hint["step"]["conclusion"]))
    assert position.keys().isdisjoint(concluded), step.text
    judge.follow(step)
    return step


def _fails(model):
    solver = CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    return solver.solve(model) == INFEASIBLE
