"""What one added rule shows, from the values that its cells can still take. For every kind."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from starcage_common.messages import Message, Series, either
from starcage_common.text import signed
from starcage_models.core.automata import Candidates
from starcage_models.core.descriptions import amount, cells_said, description, terms
from starcage_models.core.grid import Cell
from starcage_models.core.puzzle import Puzzle
from starcage_models.core.rules import Added, Different, Sum, Table
from starcage_solvers.hints.steps import Deduction, Mark, look_at, sentences

RUNG = 1
"""To read one rule is as simple as to read one cage."""
NAMED = 5
"""The most cells of a rule that a sentence names one by one."""
TOLD = 10
"""The most values, or stars, that a sentence lists."""


class _Finding(NamedTuple):
    reason: Message | Series
    kept: Mapping[int, Collection[int]] | None = None
    """What is left for the cells that lose a value, by their place. None: the rule is broken."""


class _Room(NamedTuple):
    """What the rest of a sum leaves for one term, if that rules something out."""

    shares: list[int]
    """The values of the term that fit."""
    left: object
    rest: object
    """In words: what is left for the term, and what the rest comes to."""


def deduction(puzzle: Puzzle, number: int, candidates: Candidates) -> Deduction | None:
    """A contradiction or some progress. With one value for each cell, None means it is kept."""
    return next(deductions(puzzle, number, candidates), None)


def deductions(puzzle: Puzzle, number: int, candidates: Candidates) -> Iterator[Deduction]:
    """All that are at hand. The ladder adds the conclusion, and the marks that follow."""
    rule = puzzle._added[number]
    for reason, kept in _findings(puzzle, rule, puzzle._added_units[number], candidates):
        place, remove = list[Mark](), list[Mark]()
        for at, values in (kept or {}).items():
            cell = rule.cells[at]
            place += [(*cell, x) for x in values if len(values) == 1 and x != puzzle._empty]
            gone = sorted(x for x in candidates[at] if x not in values and x != puzzle._empty)
            remove += [(*cell, x) for x in gone]
        where = _where(puzzle, rule)
        nudge = look_at(
            Message("added_hints.rule_on", rule=puzzle._added_units[number], cells=where)
        )
        yield Deduction("added rule", RUNG, reason, place, remove, rule.cells, kept is None, nudge)


def _findings(
    puzzle: Puzzle, rule: Added, name: object, candidates: Candidates
) -> Iterator[_Finding]:
    if not all(candidates):
        cell = next(x for x, values in zip(rule.cells, candidates, strict=True) if not values)
        yield _Finding(Message("added_hints.nothing_left", cell=puzzle._cell_said(cell)))
    elif isinstance(rule, Table):
        yield from _table(puzzle, rule, name, candidates)
    elif isinstance(rule, Different):
        yield from _different(puzzle, rule, name, candidates)
    elif puzzle._is_binary and {*rule.weights} == {1} and (rule.at_most or 0) >= 0:
        yield from _star_count(puzzle, rule, name, candidates)
    else:
        yield from _total(puzzle, rule, name, candidates)


def _where(puzzle: Puzzle, rule: Added) -> object:
    """Many rules may share a name, so a sentence tells them apart by their cells."""
    said = cells_said(puzzle, rule.cells)
    if isinstance(said, Message) or len(said) <= NAMED:
        return said
    first, second, *_, last = said
    return Message("added_hints.many", count=len(rule.cells), first=first, second=second, last=last)


def _star_count(
    puzzle: Puzzle, rule: Sum, name: object, candidates: Candidates
) -> Iterator[_Finding]:
    open_ = [at for at, values in enumerate(candidates) if len(values) > 1]
    room = sum(1 in values for values in candidates)
    stars, low, high = room - len(open_), rule.at_least, rule.at_most

    def said(code: str, **values: object) -> Message:
        return Message(f"added_hints.{code}", rule=name, cells=_where(puzzle, rule), **values)

    if high is not None and stars > high:
        yield _Finding(said("overfull" if high else "forbidden_star", most=high, count=stars))
    elif low is not None and room < low:
        yield _Finding(said("too_little_room" if room else "no_room", least=low, count=room))
    elif open_ and stars == high:
        yield _Finding(said("full" if high else "no_stars", most=high), dict.fromkeys(open_, (0,)))
    elif open_ and room == low:
        code = "last_cells" if room < len(candidates) else "all_stars"
        yield _Finding(said(code, least=low), dict.fromkeys(open_, (1,)))


def _total(puzzle: Puzzle, rule: Sum, name: object, candidates: Candidates) -> Iterator[_Finding]:
    """By the least and the greatest that the terms can make."""
    shares = [[w * x for x in values] for w, values in zip(rule.weights, candidates, strict=True)]
    least, most = sum(map(min, shares)), sum(map(max, shares))
    is_over = rule.at_most is not None and least > rule.at_most
    if is_over or (rule.at_least is not None and most < rule.at_least):
        total = _span(least, most, is_over, not is_over)
        fails = Message("added_hints.total_fails", total=total)
        yield _Finding(sentences([_total_asked(puzzle, rule, name), fails]))
        return
    open_ = [at for at, own in enumerate(shares) if min(own) < max(own)]
    for at in open_:
        own, weight = shares[at], rule.weights[at]
        rest = least - min(own), most - max(own)
        room = _room_between(rule, own, *rest)
        if not room and len(open_) == 2:
            other = shares[sum(open_) - at]
            room = _room_beside(rule, own, [rest[0] - min(other) + share for share in other])
        if not room:
            continue
        term = terms(puzzle, rule._changed(cells=(rule.cells[at],), weights=(weight,)))
        leaves = Message("added_hints.leaves", left=room.left, term=term, rest=room.rest)
        told = [_total_asked(puzzle, rule, name), *[leaves] * (len(shares) > 1)]
        if not room.shares:
            yield _Finding(sentences([*told, Message("added_hints.term_fails")]))
            return
        yield _Finding(sentences(told), {at: [share // weight for share in room.shares]})


def _room_between(rule: Sum, own: Sequence[int], least: int, most: int) -> _Room | None:
    """Where the rest comes to something from `least` to `most`."""
    floor = min(own) if rule.at_least is None else rule.at_least - most
    ceiling = max(own) if rule.at_most is None else rule.at_most - least
    is_low, is_high = min(own) < floor, max(own) > ceiling
    if not (is_low or is_high):
        return None
    rest = _span(least, most, is_high, is_low)
    if least == most and rule.exactly is not None:
        is_low = is_high = True
    left = amount(floor if is_low else None, ceiling if is_high else None)
    return _Room([share for share in own if floor <= share <= ceiling], left, rest)


def _room_beside(rule: Sum, own: Sequence[int], totals: Sequence[int]) -> _Room | None:
    """Where the rest comes to one of a few totals."""
    if rule.exactly is None or len(totals) > TOLD:
        return None
    left = [rule.exactly - total for total in sorted(totals)]
    if len(kept := [share for share in own if share in left]) == len(own):
        return None
    return _Room(kept, either(map(signed, left)), either(map(signed, sorted(totals))))


def _total_asked(puzzle: Puzzle, rule: Sum, name: object) -> Message:
    counting = Message("added_hints.star_counts") if puzzle._is_binary else ""
    values = {"rule": name, "amount": amount(rule.at_least, rule.at_most), "counting": counting}
    if len(rule.cells) <= NAMED:
        return Message("added_hints.total", terms=terms(puzzle, rule), **values)
    code = "long_total" if {*rule.weights} == {1} else "weighted_total"
    return Message(f"added_hints.{code}", cells=_where(puzzle, rule), **values)


def _span(least: int, most: int, tells_least: bool, tells_most: bool) -> object:
    """Of a total that is not yet known, only the bounds that matter are told."""
    if least == most:
        return signed(least)
    return amount(least if tells_least else None, most if tells_most else None)


def _different(
    puzzle: Puzzle, rule: Different, name: object, candidates: Candidates
) -> Iterator[_Finding]:
    def reason(code: str, *places: int, value: int = 0, **values: object) -> Series:
        """On a binary board, each value has a sentence of its own."""
        code += ("_empty", "_star")[value] if puzzle._is_binary and places else ""
        cells = [puzzle._cell_said(rule.cells[at]) for at in places]
        asked = Message("added_hints.differ", rule=name, cells=_where(puzzle, rule))
        return sentences(
            [asked, Message(f"added_hints.{code}", cells=cells, digit=signed(value), **values)]
        )

    known: dict[int, int] = {}
    for at, (value, *others) in enumerate(candidates):
        if not others and (first := known.setdefault(value, at)) != at:
            yield _Finding(reason("both", first, at, value=value))
            return
    digits = sorted(set[int]().union(*candidates))
    if len(digits) < len(candidates):
        yield _Finding(
            reason("two_states" if puzzle._is_binary else "too_few", digits=[*map(signed, digits)])
        )
        return
    for digit in digits:
        places = [at for at, values in enumerate(candidates) if digit in values]
        if digit in known and places[1:]:
            kept = {at: {*candidates[at]} - {digit} for at in places if at != known[digit]}
            yield _Finding(reason("taken", known[digit], value=digit), kept)
    for digit in digits if len(digits) == len(candidates) and not puzzle._is_binary else ():
        places = [at for at, values in enumerate(candidates) if digit in values]
        if digit not in known and not places[1:]:
            yield _Finding(
                reason("one_place", *places, value=digit, digits=digits), {places[0]: (digit,)}
            )


def _table(puzzle: Puzzle, rule: Table, name: object, candidates: Candidates) -> Iterator[_Finding]:
    rows, columns = _indexed(rule, rule.cells)
    fitting = (1 << len(rows)) - 1
    for column, values in zip(columns, candidates, strict=True):
        fitting &= sum(column.get(value, 0) for value in values)
    kept = {}
    for at, values in enumerate(candidates):
        if len(left := [x for x in values if columns[at].get(x, 0) & fitting]) < len(values):
            kept[at] = left
    if kept:
        asked = _table_asked(puzzle, rule, name)
        told = sentences([asked, _fitting_rows(puzzle, rule, rows, fitting)])
        yield _Finding(told, kept if fitting else None)


def _table_asked(puzzle: Puzzle, rule: Table, name: object) -> Message:
    may_be_gap = puzzle._is_binary and len(rule.rows) < len(rule.cells)
    if may_be_gap and (asks := description(puzzle, rule)).code == "rule.gap":
        return Message("added_hints.says", rule=name, asks=asks)
    code = "added_hints.star_table" if puzzle._is_binary else "added_hints.table"
    return Message(code, rule=name, cells=_where(puzzle, rule))


def _fitting_rows(
    puzzle: Puzzle, rule: Table, rows: Sequence[tuple[int, ...]], fitting: int
) -> Message:
    """`fitting` has a bit for each row."""
    if not fitting:
        return Message("added_hints.no_row")
    count, ways = fitting.bit_count(), list[Sequence[object]]()
    while fitting and count <= TOLD:
        row = rows[(fitting & -fitting).bit_length() - 1]
        fitting &= fitting - 1
        stars = [cell for cell, value in zip(rule.cells, row, strict=True) if value]
        ways.append(stars if puzzle._is_binary else [*map(signed, row)])
    if not ways or (count > 1 and sum(map(len, ways)) > TOLD):
        return Message("added_hints.many_rows", count=count)
    in_order = reversed(ways) if puzzle._is_binary else ways  # An early star sorts late.
    return Message("added_hints.rows", rows=[_way(way, puzzle) for way in in_order])


def _way(values: Sequence[object], puzzle: Puzzle) -> object:
    """A set of stars, or digits in order."""
    if puzzle._is_binary:
        code = "added_hints.stars" if values else "added_hints.no_star"
        return Message(code, values=Series(values, ", "))
    return Message("added_hints.digits", values=Series(values, ", ")) if values[1:] else values[0]


@lru_cache(maxsize=2**12)
def _indexed(
    rule: Table, cells: tuple[Cell, ...]
) -> tuple[list[tuple[int, ...]], list[dict[int, int]]]:
    """The rows, and for each cell and value a bit for each row that has it.

    The cells are in the cache's key since equal tables may have them in another order.
    """
    rows = sorted(rule.rows)
    columns = [[row[at] for row in reversed(rows)] for at in range(len(cells))]
    return rows, [
        {value: int("".join("01"[x == value] for x in column), 2) for value in set(column)}
        for column in columns
    ]
