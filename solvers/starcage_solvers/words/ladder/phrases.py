"""The sentences of a proof by cases."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from starcage_common.messages import Message, Series, either
from starcage_models.core.descriptions import description
from starcage_models.words.fits import Word
from starcage_models.words.puzzle import Words
from starcage_solvers.hints.steps import sentences
from starcage_solvers.words.ladder.cases import Case, Listing, spelled

RULES_TOLD = 3
"""The most added rules that a step spells out."""


def listing(puzzle: Words, listed: Listing) -> Series:
    word, numbers, rules = listed
    code = "words_hints.candidates" if numbers else "words_hints.no_candidates"
    return sentences(
        [*_asked(puzzle, rules), _about(word, code, [*numbers], _under(puzzle, rules))]
    )


def cases(puzzle: Words, word: Word, tried: Sequence[Case]) -> Series:
    rules = set[int]().union(*(case.all_rules() for case in tried))
    return sentences([*_asked(puzzle, rules), *_cases(puzzle, word, tried, [])])


def _asked(puzzle: Words, rules: Collection[int]) -> Iterator[Message]:
    for number in sorted(rules) if len(rules) <= RULES_TOLD else ():
        asks = description(puzzle, puzzle._added[number])
        yield Message("added_hints.says", rule=puzzle._added_units[number], asks=asks)


def _under(puzzle: Words, rules: Collection[int]) -> object:
    """A phrase that names these added rules, if there are any."""
    names = [
        *{puzzle._added_units[x].label: puzzle._added_units[x] for x in sorted(rules)}.values()
    ]
    if len(names) > RULES_TOLD:
        return Message("words_hints.under_all")
    return Message("words_hints.under", rules=names) if names else ""


def _cases(
    puzzle: Words, word: Word, tried: Sequence[Case], above: list[Message]
) -> Iterator[Message]:
    """The cases that fail at once come first. Those that go the same way are told as one."""
    alike: dict[object, list[Case]] = {}
    for case in sorted(tried, key=lambda case: not _fails_at_once(case)):
        alike.setdefault(_course(case), []).append(case)
    for group in alike.values():
        supposed = [*above, _about(word, "words_hints.equals", [case.number for case in group])]
        yield from _case(puzzle, _merged(group), supposed)


def _fails_at_once(case: Case) -> bool:
    return bool(case.word) and not case.cases


def _course(case: Case) -> object:
    """The words that it looks at and their candidates, up to its failures and solutions."""
    if case.word is None:
        return (*sorted(case.key.items()),)
    below = tuple((one.number, _course(one)) for one in case.cases)
    return case.word.text, case.word.property, below


def _case(puzzle: Words, case: Case, supposed: list[Message]) -> Iterator[Message]:
    """Follow the words whose candidates all go the same way, up to an end or a new choice."""
    follows = []
    while case.word:
        code = "words_hints.must_be" if case.cases else "words_hints.case_fails"
        numbers = [below.number for below in case.cases]
        follows.append(_about(case.word, code, numbers, _under(puzzle, case.rules)))
        if len({*map(_course, case.cases)}) != 1:
            break
        case = _merged(case.cases)
    else:
        digits = spelled(" ".join(puzzle.words), case.key)
        follows.append(Message("words_hints.case_solves", digits=digits))
    yield Message("words_hints.if_then", supposed=supposed, follows=follows)
    if case.word:
        yield from _cases(puzzle, case.word, case.cases, supposed)


def _merged(alike: Sequence[Case]) -> Case:
    """Cases that go the same way, as one with the added rules of them all."""
    below = zip(*(case.cases for case in alike), strict=True)
    rules = set[int]().union(*(case.rules for case in alike))
    return alike[0]._replace(cases=[*map(_merged, below)], rules=rules)


def _about(word: Word, code: str, numbers: Sequence[str], under: object = "") -> Message:
    name = Message(f"words_hints.name_{word.property}")
    return Message(code, word=word.text, name=name, numbers=either(numbers), under=under)


def claim(letter: str, digits: Iterable[int], holds: bool) -> Message:
    code = "words_hints.is" if holds else "words_hints.is_not"
    return Message(code, letter=letter, digits=either(sorted(digits)))


def conclusion(kept: Mapping[str, set[int]], lost: Mapping[str, set[int]]) -> Series:
    """For each letter that loses digits, those or the ones that it keeps, whichever are fewer."""
    claims = (
        claim(x, kept[x], True) if len(kept[x]) <= len(lost[x]) else claim(x, lost[x], False)
        for x in lost
    )
    return Series(claims, "; ")
