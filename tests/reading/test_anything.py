"""Any input gives a puzzle or a PuzzleError."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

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
