"""Trimming a chain of Calcudoku deductions to what its last one needs."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence

from starcage_solvers.calcudoku.ladder.pencil_marks import PencilMarks
from starcage_solvers.hints.steps import Deduction, Mark, needed


def trimmed(start: PencilMarks, chain: Sequence[Deduction]) -> list[Deduction]:
    """Each link is then worded from the notes as the links before it leave them.

    It works back from the end. Bisection finds the shortest start of the chain after which the
    needed links still reach their goal, and the last link of that start is needed too.
    """
    *earlier, goal = needed(chain)
    states = [start]
    for link in earlier:
        states.append(states[-1].copy())
        states[-1].apply(link)
    links, end = [goal], len(earlier)
    while end := bisect_left(states, True, hi=end, key=lambda notes: bool(replayed(notes, links))):
        end -= 1
        links.insert(0, earlier[end])
    return _without_unused(start, links, lambda mark: mark[:2])


def trimmed_by_digit(start: PencilMarks, links: Sequence[Deduction]) -> list[Deduction]:
    """Of links that are trimmed already; slower, and so only for the chain that is told.

    Empty if their rules, asked again, don't lead to the last one.
    """
    return _without_unused(start, links, lambda mark: mark)


def _without_unused(
    start: PencilMarks, links: Sequence[Deduction], piece_of: Callable[[Mark], tuple[int, ...]]
) -> list[Deduction]:
    """Each link loses the pieces of its marks without which the last one still gets its way."""
    for at in reversed(range(len(links) - 1)):
        for piece in sorted({*map(piece_of, (*links[at].place, *links[at].remove))}):
            place = [mark for mark in links[at].place if piece_of(mark) != piece]
            remove = [mark for mark in links[at].remove if piece_of(mark) != piece]
            fewer = [*links[:at], links[at]._replace(place=place, remove=remove), *links[at + 1 :]]
            links = fewer if replayed(start, fewer) else links
    return replayed(start, links, worded=True)


def replayed(
    start: PencilMarks, links: Sequence[Deduction], worded: bool = False
) -> list[Deduction]:
    """Ask each link's rule again for its marks. Empty unless the last link gets its way."""
    marks, told = start.copy(), list[Deduction]()
    for link in links:
        assert link.again
        found = _like(link, link.again(marks))
        if found and found.impossible:
            return [*told, found] if links[-1].impossible else []
        if found:
            told.append(marks.concluded(found) if worded else found)
            marks.apply(found)
    is_reached = found and not link.impossible and (found.place or not link.place)
    return told if is_reached else []


def _like(link: Deduction, answers: Iterable[Deduction]) -> Deduction | None:
    """The first answer that has some of the link's marks, cut down to those."""
    wanted = set(link.remove)
    for found in answers:
        if found.impossible:
            return found
        place = [mark for mark in found.place if mark in link.place]
        filled = {mark[:2] for mark in place}
        remove = [mark for mark in found.remove if mark in wanted or mark[:2] in filled]
        if place or remove:
            return found._replace(place=place, remove=remove)
    return None
