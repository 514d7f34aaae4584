"""The examples of the two assignments, and their fine points."""

import subprocess
import sys

import pytest

from starcage.assignment import Oplossing, Puzzel, iscorrect, iskwadraat, oplossing, vervangen
from support.corpus import ROOT

GRID = "AABBCC AABCCC AABCCC DDBBEE DDBBEF DDBBFF"


def refuses(message):
    return pytest.raises(AssertionError, match=f"^{message}$")


@pytest.fixture
def saved(tmp_path):
    def save(rows, line_end="\n"):
        path = tmp_path / "bestand.txt"
        path.write_bytes("".join(row + line_end for row in rows.split()).encode())
        return str(path)

    return save


@pytest.fixture
def puzzel():
    return Puzzel(ROOT / "data/puzzel.txt")


def test_a_puzzle_tells_its_regions(puzzel):
    assert str(puzzel) == GRID.replace(" ", "\n")
    assert (puzzel.sterren, puzzel.dimensie) == (1, 6)
    assert (puzzel.gebied(0, 0), puzzel.gebied(3, 4)) == ("A", "E")
    assert puzzel.posities("A") == {(0, 1), (0, 0), (2, 1), (2, 0), (1, 0), (1, 1)}
    assert puzzel.posities("E") == {(4, 4), (3, 4), (3, 5)}
    for position in (100, 100), (-1, 0), (0, 6):
        with refuses("ongeldige positie"):
            puzzel.gebied(*position)
    with refuses("ongeldig gebied"):
        puzzel.posities("X")


def test_properties_are_read_only(puzzel, saved):
    answer = Oplossing(saved("*"))
    for owner, names in (puzzel, "sterren dimensie"), (answer, "dimensie posities_sterren"):
        for name in names.split():
            with pytest.raises(AttributeError, match=r"^can't set attribute$"):
                setattr(owner, name, 3)
    answer.posities_sterren.clear()
    assert answer.posities_sterren == {(0, 0)}


@pytest.mark.parametrize(
    "text", ["", "1", "0 A", "-1 A", "x A", "AB BA", "1 AB A", "1 AA AA", "1 AB"]
)
def test_a_bad_puzzle_file_is_refused(saved, text):
    with refuses("ongeldige puzzel"):
        Puzzel(saved(text))


def test_any_character_is_a_region_and_regions_may_be_split(saved):
    assert Puzzel(saved("1 #é é#", "\r\n")).posities("#") == {(0, 0), (1, 1)}


def test_a_right_solution(puzzel, saved):
    rows = "..*... *..... ...*.. .....* .*.... ....*."
    answer = Oplossing(saved(rows))
    assert (str(answer), answer.dimensie) == (rows.replace(" ", "\n"), 6)
    assert answer.posities_sterren == {(5, 4), (2, 3), (1, 0), (4, 1), (0, 2), (3, 5)}
    assert answer.sterren_rijen() == answer.sterren_kolommen() == [1] * 6
    assert answer.sterren_met_buren() == set()
    assert answer.sterren_gebieden(puzzel) == dict.fromkeys("ABCDEF", 1)
    assert answer.is_geldig(puzzel) is True


def test_a_solution_with_wrong_lines(puzzel, saved):
    answer = Oplossing(saved("..*..* *..... ...... .....* .*.... ....*."))
    assert answer.sterren_rijen() == [2, 1, 0, 1, 1, 1]
    assert answer.sterren_kolommen() == [1, 1, 1, 0, 1, 2]
    assert answer.is_geldig(puzzel) is False


def test_a_solution_with_touching_stars(puzzel, saved):
    answer = Oplossing(saved("..*... ...*.. .....* *..... .*.... ....*."))
    assert answer.sterren_met_buren() == {(3, 0), (1, 3), (4, 1), (0, 2)}
    assert answer.sterren_gebieden(puzzel) == {"A": 0, "B": 1, "C": 2, "D": 2, "E": 0, "F": 1}
    assert answer.is_geldig(puzzel) is False


def test_a_solution_of_another_size(puzzel, saved):
    answer = Oplossing(saved("..*.. *.... ...*. .*... ....*"))
    assert (answer.dimensie, answer.sterren_met_buren()) == (5, set())
    with refuses("puzzel en oplossing hebben verschillende dimensies"):
        answer.sterren_gebieden(puzzel)
    assert answer.is_geldig(puzzel) is False


@pytest.mark.parametrize("text", ["", "*. .", "*x ..", "*.. ..."])
def test_a_bad_solution_file_is_refused(saved, text):
    with refuses("ongeldige oplossing"):
        Oplossing(saved(text))


@pytest.mark.parametrize(
    ("arguments", "by_digit"),
    [
        (["LOMXARYETS"], "LOMXARYETS"),
        (["AELMORSTXY", "4702159836"], "LOMXARYETS"),
        (["MERYXASTOL", "2765349810"], "LOMXAYRETS"),
    ],
)
def test_the_dictionary_is_ordered_by_digit(arguments, by_digit):
    assert list(oplossing(*arguments).items()) == list(zip(by_digit, range(10), strict=True))


@pytest.mark.parametrize(
    "arguments",
    [["BANANARAMA"], ["lomxaryets"], ["LOMXARYETSS"], [list("LOMXARYETS")], ["LOMXARYETS", 123]],
)
def test_a_bad_bijection_is_refused_before_the_sentence(arguments):
    with refuses("ongeldige oplossing"):
        oplossing(*arguments)
    with refuses("ongeldige oplossing"):
        iscorrect("HAPPY NEWYEAR", *arguments)


def test_letters_are_replaced():
    assert vervangen("MERRY XMAS TO ALL", oplossing("LOMXARYETS")) == "27556 3249 81 400"
    assert vervangen("MERRY XMAS TO YA ALL", oplossing("LOMXARYETS")) == "27556 3249 81 64 400"
    assert vervangen("MERRY XMAS TO ALL", oplossing("LORMEYSXTA")) == "34225 7396 81 900"


@pytest.mark.parametrize("sentence", ["HAPPY NEWYEAR", "TO  ALL", "TO,ALL", "to", "", 7])
def test_a_bad_sentence_is_refused(sentence):
    with refuses("ongeldig raadsel"):
        vervangen(sentence, oplossing("LORMEYSXTA"))
    with refuses("ongeldig raadsel"):
        iscorrect(sentence, "LOMXARYETS")


def test_squares_are_exact_at_any_size():
    big = (10**30 + 1) ** 2
    assert all(map(iskwadraat, [27556, 34225, 0, big]))
    assert not any(map(iskwadraat, [12345, -4, big + 1]))


def test_a_sentence_is_correct_when_all_words_are_squares():
    assert iscorrect("MERRY XMAS TO ALL", "LOMXARYETS")
    assert iscorrect("MERRY XMAS TO ALL", "LORMEYSXTA")
    assert iscorrect("MERRY XMAS TO YA ALL", "AELMORSTXY", "4702159836")
    assert not iscorrect("MERRY XMAS TO YA ALL", "MERYXASTOL", "2765349810")
    assert iscorrect("LA", "LOMXARYETS")  # 04


def test_errors_survive_optimisation():
    code = "from starcage.assignment import oplossing; oplossing('BANANARAMA')"
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert done.stderr.endswith("AssertionError: ongeldige oplossing\n")
