"""Any input gives a puzzle or a PuzzleError."""

import json
import warnings
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import starcage
from starcage import PuzzleError
from support.readers import OPTIONS, SAMPLES, check_readers

SIGNS = '\n\n\r\t ,;:"#@[]{}+-*/=.0129²٣ABWeaxß\x00\x1b\ufeff'


def damaged_sample(random):
    """Random text alone would hardly ever get as far as a reader."""
    text = "\n".join(random.choices(SAMPLES, k=random.randint(1, 2)))
    for _ in range(random.randint(0, 3)):
        start = random.randint(0, len(text))
        signs = "".join(random.choices(SIGNS, k=random.randint(0, 3)))
        text = text[:start] + signs + text[start + random.randint(0, 4) :]
    return text.encode(random.choice(["utf-8", "utf-8", "utf-16"]))


@pytest.mark.parametrize("seed", range(5))
def test_a_damaged_sample_gives_a_puzzle_or_an_error(seed):
    random = Random(seed)
    for _ in range(100):
        check_readers(damaged_sample(random), random.choice([OPTIONS[0], random.choice(OPTIONS)]))


@settings(max_examples=100)
@given(st.text().map(str.encode) | st.binary(), st.sampled_from(OPTIONS))
def test_any_text_or_bytes_give_a_puzzle_or_an_error(data, options):
    check_readers(data, options)


@given(
    size=st.integers(4, 9),
    stars=st.sampled_from([1, 2, 4, 9, 10, 64]),
    first=st.sampled_from(["A", "a", "I", "R", "r"]),
    seed=st.integers(0, 999),
    asked=st.sampled_from([{}, {"stars": 1}, {"kind": "calcudoku"}, {"kind": "words"}]),
)
def test_a_plain_board_reads_alike_with_and_without_a_search_for_its_bounds(
    size, stars, first, seed, asked
):
    def outcome(text):
        record = json.dumps({"id": "board", "puzzle": text})
        with warnings.catch_warnings(record=True, action="always") as notes:
            try:
                return starcage.parse(record, **asked), [str(x.message) for x in notes]
            except PuzzleError as error:
                return str(error)

    labels = [chr(ord(first) + at) for at in range(size - seed % 5 // 4)]
    rows = ("".join(Random(f"{seed} {row}").choices(labels, k=size)) for row in range(size))
    text = "\n".join([str(stars), *rows])
    assert outcome(text) == outcome(text.replace("\n", "\r\n"))
