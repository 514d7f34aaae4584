"""The sentences of a proof by cases."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from starcage_models.words.fits import Word
from starcage_models.words.puzzle import Property, Words
from starcage_solvers.hints.wording import Phrase, Series, Wording, clauses, either, sentences
from starcage_solvers.words.ladder.cases import Case, spelled

_NAMES = {
    Property.SQUARE: Wording("square", "kwadraat"),
    Property.CUBE: Wording("cube", "derde macht"),
    Property.TRIANGULAR: Wording("triangular number", "driehoeksgetal"),
    Property.PRIME: Wording("prime", "priemgetal"),
}
_LISTING = Wording(
    "As a {name}, {word} can only be {numbers}.", "Als {name} kan {word} alleen {numbers} zijn."
)
_IS = Wording("{word} = {numbers}", "{word} = {numbers}")
_IF = Wording("If {supposed}, then {follows}.", "Als {supposed}, dan {follows}.")
_MUST_BE = Wording("{word} is {numbers}", "is {word} {numbers}")
_FAILS = Wording("no {name} fits {word}", "past er geen {name} op {word}")
_NONE = Wording("No {name} fits {word}.", "Er past geen {name} op {word}.")
_SOLVES = Wording("we have a solution: {digits}", "is dit een oplossing: {digits}")
_KEEPS = Wording("{letter} is {digits}", "{letter} is {digits}")
_LOSES = Wording("{letter} is not {digits}", "{letter} is geen {digits}")


def listing(word: Word, numbers: Sequence[str]) -> Phrase:
    wording = _LISTING if numbers else _NONE
    return wording(word=word.text, name=_NAMES[word.property], numbers=either(numbers))


def cases(puzzle: Words, word: Word, tried: Sequence[Case]) -> Phrase:
    return sentences(_cases(puzzle, word, tried, []))


def _cases(
    puzzle: Words, word: Word, tried: Sequence[Case], above: list[Phrase]
) -> Iterator[Phrase]:
    failing: dict[tuple[str, Property], list[str]] = {}
    for case in tried:
        if case.word and not case.cases:
            failing.setdefault((case.word.text, case.word.property), []).append(case.number)
    for (text, name), numbers in failing.items():
        supposed = [*above, _IS(word=word.text, numbers=either(numbers))]
        yield _IF(supposed=supposed, follows=_FAILS(name=_NAMES[name], word=text))
    for case in tried:
        if case.cases or case.word is None:
            yield from _case(puzzle, case, [*above, _IS(word=word.text, numbers=case.number)])


def _case(puzzle: Words, case: Case, supposed: list[Phrase]) -> Iterator[Phrase]:
    """Follow the words that have one candidate, up to a solution, a failure or a new choice."""
    forced = []
    while case.word and len(case.cases) == 1:
        forced.append(_MUST_BE(word=case.word.text, numbers=case.cases[0].number))
        case = case.cases[0]
    if case.word is None:
        end = _SOLVES(digits=spelled(" ".join(puzzle.words), case.key))
    elif not case.cases:
        end = _FAILS(name=_NAMES[case.word.property], word=case.word.text)
    else:
        end = _MUST_BE(word=case.word.text, numbers=either(below.number for below in case.cases))
    yield _IF(supposed=supposed, follows=[*forced, end])
    if case.word:
        yield from _cases(puzzle, case.word, case.cases, supposed)


def claim(letter: str, digits: Iterable[int], holds: bool) -> Phrase:
    return (_KEEPS if holds else _LOSES)(letter=letter, digits=either(sorted(digits)))


def conclusion(kept: Mapping[str, set[int]], lost: Mapping[str, set[int]]) -> Series:
    """For each letter that loses digits, those or the ones that it keeps, whichever are fewer."""
    return clauses(
        claim(x, kept[x], True) if len(kept[x]) <= len(lost[x]) else claim(x, lost[x], False)
        for x in lost
    )
