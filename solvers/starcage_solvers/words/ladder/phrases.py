"""The sentences of a proof by cases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from starcage_common.messages import Message, Series, either
from starcage_models.words.fits import Word
from starcage_models.words.properties import Property
from starcage_models.words.puzzle import Words
from starcage_solvers.hints.steps import sentences
from starcage_solvers.words.ladder.cases import Case, spelled


def listing(word: Word, numbers: Sequence[str]) -> Message:
    code = "words_hints.candidates" if numbers else "words_hints.no_candidates"
    return _about(word, code, numbers)


def cases(puzzle: Words, word: Word, tried: Sequence[Case]) -> Series:
    return sentences(_cases(puzzle, word, tried, []))


def _cases(
    puzzle: Words, word: Word, tried: Sequence[Case], above: list[Message]
) -> Iterator[Message]:
    def supposing(cases: Sequence[Case]) -> list[Message]:
        return [*above, _about(word, "words_hints.equals", [case.number for case in cases])]

    failing: dict[tuple[str, Property], list[Case]] = {}
    for case in tried:
        if case.word and not case.cases:
            failing.setdefault((case.word.text, case.word.property), []).append(case)
    for alike in failing.values():  # Cases that fail on the same word are told as one.
        yield from _case(puzzle, alike[0], supposing(alike))
    for case in tried:
        if case.cases or case.word is None:
            yield from _case(puzzle, case, supposing([case]))


def _case(puzzle: Words, case: Case, supposed: list[Message]) -> Iterator[Message]:
    """Follow the words that have one candidate, up to a solution, a failure or a new choice."""
    follows = []
    while case.word:
        code = "words_hints.must_be" if case.cases else "words_hints.case_fails"
        follows.append(_about(case.word, code, [below.number for below in case.cases]))
        if len(case.cases) != 1:
            break
        case = case.cases[0]
    else:
        digits = spelled(" ".join(puzzle.words), case.key)
        follows.append(Message("words_hints.case_solves", digits=digits))
    yield Message("words_hints.if_then", supposed=supposed, follows=follows)
    if case.word:
        yield from _cases(puzzle, case.word, case.cases, supposed)


def _about(word: Word, code: str, numbers: Sequence[str]) -> Message:
    name = Message(f"words_hints.name_{word.property}")
    return Message(code, word=word.text, name=name, numbers=either(numbers))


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
