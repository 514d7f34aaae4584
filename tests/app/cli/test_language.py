"""With `--language nl`, every word is from the Dutch catalogue or from the input."""

import json
import re
from functools import cache
from pathlib import Path

import pytest

import starcage
from starcage._cli.app import COMMANDS
from starcage_common.messages import CATALOGUE, section
from support.cli import run, shell

PUZZLES = {
    "een": "1\nABBB\nABCB\nDDCC\nDDDC",
    "twee": "1\nAAAA\nBBBB\nCCCC\nDDDD",
    "nul": "1\nAAAA\nBBBB\nCCCC\nDDDD\ngiven r1c2=* r2c2=*",
    "kooien": "3:_a_3a_aa,a3d3s1m2a3",
    "slip": "A A B\nC D B\nC D E\n\nA 3+\nB 5+\nC 9+\nD 2-\nE 1",
    "woorden": "EEN VIER NEGEN",
    "letters": "AA",
    "notitie": "ABBB\nABCB\nDDCC\nDDDC",
    "krom": "1\nAAB\nAB\nCCC",
}
FOR_PEOPLE = [
    "solve alle",
    "solve alle weg.txt --jobs 2",
    "solve twee --all",
    "solve een --first --all",
    "solve een --time-limit 0",
    "solve een --engine x",
    "solve een --jobs 0",
    "solve een --x",
    "solve een --stars",
    "solve",
    "solve een >> een",
    "count alle",
    "count twee --time-limit 0",
    "count een --memory-limit x",
    "sample alle --number 2",
    "check een '*.../*.../*.../*...'",
    "check woorden '111 2222 33333'",
    "check een x",
    "check alle x",
    "check een een een",
    "diagnose alle --words woorden",
    "diagnose alle --time-limit 0",
    "diagnose twee --keep x",
    "explain alle",
    "hint een",
    "hint een r1c1",
    "hint kooien --nudge",
    "hint een r9c9",
    "audit alle een",
    "audit een --time-limit 0",
    "audit een --engines x",
    "certify een -o map",
    "certify twee -o map",
    "certify een -o .",
    "render alle -o x.svg",
    "render alle --solution -o 'x{n}.svg'",
    "render nul -o x.html",
    "render een -o x.x",
    "bench een krom --engines backtrack --repeats 1",
    "bench een --engines ,",
    "serve --time-limit 0",
    "compare een een",
    "trace een",
    "engines --json=1",
    "solve een --jobs x",
    "solve een --time-limit x",
]
FOR_PROGRAMS = [
    "convert alle --to sbn",
    "convert alle --to text -o alle",
    "convert een --to x",
    "export een --to x",
    "export een --to cnf --encoding x",
    "export notitie --to cnf",
    "export een --to cnf -o een",
    "generate stardoku --size 5",
    "generate stardoku --size 5 --stars 3",
    "generate stardoku --size 1 --number 3",
    "generate calcudoku --operators x?",
    "generate words --with 1",
    "generate x",
]
"""Their standard output is in a file format."""
NAMES = {"starcage", "auto", "native", "backtrack", "cpsat", "textbook", "merge", "cadical"}
NAMES |= {"text", "json", "sbn", "puzzlink", "keen", "janko", "stardoku", "calcudoku", "words"}
NAMES |= {"cnf", "opb", "lp", "mzn", "plain", "tuned", "map"}


def words_in(text):
    """Without what is the same in each language: options, files, labels and a puzzle's words."""
    text = re.sub(r"--[\w-]+|[\w/-]+\.(txt|html|jsonl)|\b[A-Z]+\b|r\d+k\d+", "", text)
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


@cache
def dutch():
    texts = (
        x for file in Path(CATALOGUE, "nl").iterdir() for x in section(file.stem, "nl").values()
    )
    without_blanks = re.sub(r"\{\w+", " ", " ".join(texts)).lower()
    return {*re.findall(r"[^\W\d_]+", without_blanks), *NAMES, *PUZZLES}


@pytest.fixture(autouse=True)
def among_puzzles(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {**PUZZLES, "puzzle.txt": "van mij"}.items():
        Path(name).write_text(text)
    lines = (json.dumps({"id": name, "puzzle": text}) for name, text in PUZZLES.items())
    Path("alle").write_text("\n".join(lines))


def test_every_command_is_tried():
    assert {line.split()[0] for line in FOR_PEOPLE + FOR_PROGRAMS} == set(COMMANDS)


@pytest.mark.parametrize("line", FOR_PEOPLE + FOR_PROGRAMS)
def test_a_command_speaks_dutch(line):
    command, _, rest = line.partition(" ")
    done = shell(f"{command} --language nl {rest}")
    said = done.stderr + done.stdout * (line in FOR_PEOPLE)
    assert said or done.stdout
    assert words_in(said) - dutch() - {command} == set(), said


def test_so_does_a_drawing():
    shell("render alle --diagnosis --language nl -o 'x{n}.svg'")
    drawn = " ".join(re.sub("<.*?>", " ", path.read_text()) for path in Path().glob("*.svg"))
    assert "Gerepareerd" in drawn
    assert words_in(drawn) - dutch() == set()


@pytest.mark.parametrize(
    "line", ["export een --to cnf", "export woorden --to mzn", "convert alle --to text"]
)
def test_a_file_format_has_no_language(line):
    assert shell(f"{line} --language nl").stdout == shell(line).stdout


def test_nor_has_a_certificate():
    def certificate(language):
        assert shell(f"certify een -o map --language {language}").returncode == 0
        return {path: path.read_bytes() for path in Path("map").iterdir()}

    assert certificate("nl") == certificate("en")


def test_the_language_of_a_sentence_is_that_of_the_messages():
    made = [run("generate", "words", "--seed", 1, *x).stdout for x in ([], ["--language", "nl"])]
    assert made[0].splitlines()[2] != made[1].splitlines()[2] and "--language nl" in made[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda puzzle, **nl: starcage.diagnose(puzzle, keep=["x"], **nl),
        lambda puzzle, **nl: starcage.explain(puzzle, time_limit=-1, **nl),
        lambda puzzle, **nl: starcage.hint(puzzle, "r9c9", **nl),
        lambda puzzle, **nl: starcage.render(puzzle, "x.x", **nl),
        lambda puzzle, **nl: starcage.generate("stardoku", 5, stars=3, **nl),
    ],
)
def test_so_does_a_function_that_takes_a_language(call):
    puzzle = starcage.parse(PUZZLES["twee"])
    for options, is_dutch in ({"language": "nl"}, True), ({}, False):
        with pytest.raises(starcage.PuzzleError) as caught:
            call(puzzle, **options)
        assert (words_in(str(caught.value)) <= dutch()) == is_dutch, caught.value
