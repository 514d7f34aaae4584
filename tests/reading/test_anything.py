"""Any input gives a puzzle or a PuzzleError."""

from hypothesis import given, settings
from hypothesis import strategies as st

from support.readers import OPTIONS, SAMPLES, check_readers

SIGNS = st.text('\n\n\r\t ,;:"#@[]{}+-*/=.0129²٣ABWeaxß\x00\x1b\ufeff', max_size=3)


@st.composite
def damaged_samples(draw):
    """Random text alone would hardly ever get as far as a reader."""
    text = "\n".join(draw(st.lists(st.sampled_from(SAMPLES), min_size=1, max_size=2)))
    for _ in range(draw(st.integers(0, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(SIGNS) + text[start + draw(st.integers(0, 4)) :]
    return text.encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16"])))


@settings(max_examples=500)
@given(damaged_samples(), st.just(OPTIONS[0]) | st.sampled_from(OPTIONS))
def test_a_damaged_sample_gives_a_puzzle_or_an_error(data, options):
    check_readers(data, options)


@settings(max_examples=100)
@given(st.text().map(str.encode) | st.binary(), st.sampled_from(OPTIONS))
def test_any_text_or_bytes_give_a_puzzle_or_an_error(data, options):
    check_readers(data, options)
