"""Files as they are really saved, collections, and text that could be read in two ways."""

import io
import json
import sys

import pytest

import starcage
from starcage import PuzzleError, Words
from starcage_reading import read_entries, reading_options

STARS = "2\nA A B B\nA C C B\nD D C B\nD D D D"
CAGES = "A B B\nA C D\nE C D\n\nA 3+\nB 3÷\nC 1-\nD 2×\nE 3"
SENTENCE = "MERRY XMAS TO ALL"
SBN = "441WLOMf"
KEEN = "3:_a_3a_aa,a3d3s1m2a3"
RECORD = json.dumps({"puzzle": STARS})


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n"))).encode()


def spreadsheet(separator, cell="{}"):
    return each_line(lambda x: separator.join(map(cell.format, [*x.split(), *[""] * 8][:8])))


SAVED = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big-endian": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "Windows-1252": lambda text: f"# Café au lait\n{text}".encode("cp1252"),
    "old Mac line ends": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n \n{text}\n\n\t\n".encode(),
    "double spacing": each_line("{}\n".format),
    "indented": each_line("\u00a0   {} \t".format),
    "quoted in a mail": each_line("> {}".format),
    "title": lambda text: f"Puzzle of the week\n{text}".encode(),
    "short title": lambda text: f"Week 3\n\n{text}".encode(),
    "Markdown": lambda text: f"Monday\n======\n\n```text\n{text}\n```\n".encode(),
    "comments": lambda text: f"# 12\n// by me\n{text}\n# the end".encode(),
}
SPREADSHEETS = {
    "tabs": spreadsheet("\t"),
    "semicolons": lambda text: b"sep=;\n" + spreadsheet(";")(text),
    "quoted cells": spreadsheet(",", '"{}"'),
}
JANKO = "4 4 2\n# # 2 2\n1 3 3 2\n4 4 3 2\n4 4 4 4"
NEKNEK = "# 2\n+ 3 A1 A2\n* 2 B1 B2"
SINGLES = [STARS, CAGES, SENTENCE, JANKO, NEKNEK]
COLLECTIONS = [f"{SBN}\n{KEEN}\n{SENTENCE}", f"{SENTENCE}\nCARE RACE", f"{RECORD}\n{RECORD}"]


@pytest.fixture
def read(tmp_path, monkeypatch):
    """The entries of a file named `in.txt`."""
    monkeypatch.chdir(tmp_path)

    def read(content, **options):
        (tmp_path / "in.txt").write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_entries("in.txt", reading_options(**options)))

    return read


def outcomes(entries):
    return [entry.puzzle or entry.error for entry in entries]


def kinds(entries):
    return [entry.puzzle.kind if entry.puzzle else "error" for entry in entries]


@pytest.mark.parametrize("way", SAVED)
def test_a_saved_file_gives_the_clean_files_puzzles(read, way):
    for text in SINGLES + COLLECTIONS:
        assert "error" not in kinds(read(text))
        assert outcomes(read(SAVED[way](text))) == outcomes(read(text))


@pytest.mark.parametrize("way", SPREADSHEETS)
@pytest.mark.parametrize("text", SINGLES)
def test_a_spreadsheet_gives_the_clean_files_puzzle(read, text, way):
    assert outcomes(read(SPREADSHEETS[way](text))) == [starcage.parse(text)]


def test_an_accent_that_is_not_utf_8_is_named(read):
    (entry,) = read("JOYEUX NOËL".encode("cp1252"))
    assert entry.error == "in.txt, line 1: this line is not UTF-8: save the file as UTF-8."


def rows_as_regions(size):
    return "\n".join(chr(ord("A") + row) * size for row in range(size))


@pytest.mark.parametrize(("size", "stars"), [(9, 1), (10, 2), (14, 3), (17, 4), (21, 5), (25, 6)])
def test_the_usual_star_count_is_assumed_with_a_note(read, size, stars):
    (entry,) = read(rows_as_regions(size))
    assert entry.puzzle.stars == stars
    assert f"assuming {stars} star" in entry.notes[0]
    assert read(rows_as_regions(size), stars=3)[0].notes == ()


@pytest.mark.parametrize("line", ["2", "2.0", "2 stars", "Stars: 2", "# 2 stars", "Day 5\n2"])
def test_a_star_count_may_be_spelled_out(line):
    assert starcage.parse(f"{line}\n{rows_as_regions(8)}").stars == 2


def test_emoji_mean_one_star_at_any_size():
    assert starcage.parse("\n".join(["🟥🟧🟨🟩🟦🟪🟫⬛⬜🔴"] * 10)).stars == 1


def test_rows_of_a_csv_file_are_not_taken_for_task_strings(read):
    rows = [[3 * (r // 3) + c // 3 + 1 for c in range(9)] for r in range(9)]  # Each is a 3×3 board.
    text = "\n".join(",".join(map(str, row)) for row in rows)
    assert [entry.puzzle.size for entry in read(text)] == [9]
    assert kinds(read(text.rpartition("\n")[0])) == ["error"]


def test_task_strings_are_not_taken_for_rows(read):
    assert kinds(read("1,1,2,2,1,3,3,2,4,4,3,2,4,4,4,4\n" * 16)) == ["stardoku"] * 16


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "in.txt: there is no puzzle."),
        ("Title\n\n1\nAABB\nACC\nDDCB\nDDDD", "in.txt, line 5: this row has 3 cells, not 4."),
        ("AAB\nACCB\nDDCB\nDDDD", "line 1: this row has 3 cells, not 4"),
        ("AABB\nACCB\nDDCB", "3 rows of 4 cells"),
        ("Some title\nAABB\nACCB", "2 rows of 4 cells"),
        ("AABB\nAABB\nACCB\nDDCB\nDDDD", "5 rows of 4 cells"),
        ("AAAA\n\nBBBB\nCCCC\nDDDD\nEEEE", "5 rows of 4 cells"),
        ("AACBB\nAABB\nACCB\nDDCB\nDDDD", "line 1: this row has 5 cells"),
        ("NaN,1,2,2\n1,3,3,2\n4,4,3,2\n4,4,4,4", "5 regions"),
        ("1,,2,2\n1,3,3,2\n4,4,3,2\n4,4,4,4", "line 1: this row has 3 cells, not 4"),
        ("My board\nAAABBB\nAABBB", "line 3: this row has 5 cells"),
        ("A,B,B,note\nA,C,D,note\nE,C,D,note\nA,3+,,note", "3 rows of 4 cells"),
        ("1\nAABBCC", "1 row of 6 cells"),
        ("AAB BC\nAAB BC\nAAD DC\nEED DC\nEEE EE", "5 rows of 2 cells"),
        ("red red tan tan\nred red tan tan\nred red tan tan\nred red sea sea", "3 regions"),
        ("CARE\nRACE\nACRE\nREAD", "use --kind words"),
        ("1\nAABB\nACCB\nDDcB\nDDDD", "upper and lower case"),
        ("l\nAABB\nACCB\nDDCB\nDDDD", "line 1: the star count must be a whole number"),
        ("-1\nAABB\nACCB\nDDCB\nDDDD", "must be positive"),
        ("1\nAABB\nAC\x1bB\nDDCB\nDDDD", "line 3: this row holds a control character"),
        (rows_as_regions(12), "give it with --stars"),
        (f"Rated 3 stars\n{rows_as_regions(8)}", "its title speaks of 3 stars"),
        ("4 5 1\n1 1 2 2 2", "not square"),
        (SBN[:-1], "too short"),
        (SBN + "0", "too long"),
        ("https://example.org/board", "no page is ever fetched"),
        ("https://puzz.link/p?starbattle/4/4/1/am0dgz", "hold 'z'"),
        ("[[1, 2], [1]]", "row 2 has 1 cell"),
        ("AAA\nBBB\nCCC\n\nA 6&\nB 6+\nC 6+", "line 5: 'A 6&' is not a clue"),
        ("A 6+\nB 6+\n\nAAA\nBBB\nCCC", "line 6: cage C has no clue"),
        ("AA\nBB\n\nA 3+\nB 3+\nA 2*", "line 6: cage A has a clue already"),
        ("AA\nBB\n\nA 3+\nB 3+\nC 2*", "line 6: the grid has no cage C"),
        ("AA\nBB\n\nA 3+\nB 3=", "= is for a cage of one cell"),
        ("AA\nBB\n\nA 3+\nB : 2", "may or may not be a division"),
        ("2 2\n3+ 3+\n. 2\n1 2\n1 2", "cage 2 has clues in r1c2 and r2c2"),
        ("2\n3 + A1 A2\n3 + B1 B3", "line 3: B3 is outside the 2×2 board"),
        (KEEN[:-2], "4 clues for 5 cages"),
        ("3:_a_3a_a,a3", "too few walls"),
        ("SEND + MORE = MONEY", "'+' is not a word"),
        ("X-MAS TO ALL", "one word or more"),
        ("TWO: prime", "a word or a property"),
        ("TWO:odd", "'odd' is not a property"),
        ("puzzel.txt", "the name of a file"),
        ('{"id": 1}', 'needs a "puzzle"'),
        ('{"puzzle": "1\\nAB\\nA"}', "line 1: in the puzzle, line 3: this row has 1 cell"),
        ('{\n "puzzle": "TO",\n "id: 2\n}', "line 3: this is not valid JSON"),
    ],
)
def test_a_fault_gets_one_error_with_its_place_and_cause(read, text, message):
    (entry,) = read(text)
    assert entry.puzzle is None
    assert message in entry.error


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([SBN[:-1], SBN, "?", KEEN], ["error", "stardoku", "error", "calcudoku"]),
        ([SBN[:-1]] * 4, ["error"] * 4),
        (["MERRY XMAS TO ALL KIN", SENTENCE], ["error", "words"]),
        (["Merry Xmas, to all!", SBN], ["words", "stardoku"]),
        ([SENTENCE, "TO", "A"], ["words"] * 3),
        (["Square words", SENTENCE], ["words"]),
        (["not json", RECORD, "nor this", RECORD], ["error", "stardoku"] * 2),
        ([RECORD[:20], RECORD], ["error", "stardoku"]),
        (["[[1,2],[1,", "[[1,2],[1,2]]"], ["error", "stardoku"]),
        (
            [STARS, "", CAGES, "", "Next one", JANKO, "", "Enjoy!"],
            ["stardoku", "calcudoku", "stardoku"],
        ),
        ([STARS[:-2], "", STARS], ["error", "stardoku"]),
        ([STARS, "", "DDDD"], ["stardoku", "error"]),
        ([SBN, "", STARS], ["stardoku"] * 2),
        ([STARS, "", SENTENCE, "TO ALL", "EEN VIER NEGEN"], ["stardoku"]),
        (["CARE"] * 900, ["words"] * 900),
    ],
)
def test_each_puzzle_of_a_collection_stands_or_falls_alone(read, lines, expected):
    assert kinds(read("\n".join(lines))) == expected


def test_a_line_that_is_left_out_is_named_in_a_note(read):
    (entry,) = read(f"Ten more\n\n{SENTENCE}")
    assert entry.notes == ("line 1, 'Ten more', was taken for a title.",)
    (entry,) = read(f"{STARS}\n\nGood luck!")
    assert entry.notes == ("line 7, 'Good luck!', was not taken for a puzzle.",)


def test_kind_and_format_settle_what_is_ambiguous(read):
    assert outcomes(read("AB\nBA", kind="words")) == [Words("AB"), Words("BA")]
    assert kinds(read("Puzzles of the week\nAB\nBA", kind="words")) == ["words"] * 2
    assert kinds(read("AB\nBA")) == ["stardoku"]
    assert "check --kind" in read(SENTENCE, kind="stardoku")[0].error
    assert "this is not SBN" in read(KEEN, format="sbn")[0].error
    assert kinds(read(f"{RECORD}\n{SENTENCE}", format="json")) == ["stardoku", "error"]
    with pytest.raises(PuzzleError, match="'keen' is not a format for words: use text, json"):
        reading_options(kind="words", format="keen")


def test_ids_name_the_file_and_in_a_collection_the_line(read):
    assert [entry.id for entry in read(SBN)] == ["in.txt"]
    assert [entry.id for entry in read(f"{SBN}\n\n# id: b\n{SBN}")] == ["in.txt:1", "b"]
    records = '{"id": 7, "puzzle": "TO", "level": "easy"}\n{"id": "e\u0301"}\n{"puzzle": "A"}'
    entries = read(records)
    assert [entry.id for entry in entries] == ["7", "e\u0301", "in.txt:3"]
    assert entries[0].record == {"level": "easy"}


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_json_may_be_pretty_printed_or_an_array(read, indent):
    record = {"solution": [[1, 2], [2, 1]], "puzzle": [["A", "B"], ["A", "B"]]}
    assert kinds(read(json.dumps(record, indent=indent))) == ["stardoku"]
    assert kinds(read(json.dumps(record["puzzle"], indent=indent))) == ["stardoku"]
    assert kinds(read(json.dumps([record, {"puzzle": "TO"}], indent=indent))) == [
        "stardoku",
        "words",
    ]


@pytest.mark.parametrize("name", ["puzzel.txt", "my board.csv", "data/nothing", "board_1", "C:\\b"])
def test_a_missing_file_is_not_read_as_a_sentence(name):
    assert outcomes(
        read_entries(
            name,
            reading_options(),
        )
    ) == [f"{name}: there is no such file."]


@pytest.mark.parametrize("source", [SBN, KEEN, "To be.", "puzz.link/p?starbattle/4/4/1/am0dgo"])
def test_an_input_may_be_the_puzzle_itself(source):
    assert outcomes(
        read_entries(
            source,
            reading_options(),
        )
    ) == [starcage.parse(source)]


def test_load_gives_every_puzzle_or_raises(tmp_path):
    path = tmp_path / "some.txt"
    path.write_text(f"{SBN}\n{SENTENCE}")
    assert starcage.load(path) == [starcage.parse(SBN), Words(SENTENCE)]
    for missing, cause in (tmp_path, "a folder"), ("SENTENCE", "no such file"):
        with pytest.raises(PuzzleError, match=cause):
            starcage.load(missing)
    with pytest.raises(PuzzleError, match="several puzzles"):
        starcage.parse(path.read_text())


class Pipe(io.RawIOBase):
    """Gives the same bytes at each read, for ever."""

    def __init__(self, data):
        self.data, self.reads = data, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.reads += 1
        buffer[: len(self.data)] = self.data
        return len(self.data)


def from_endless_input(monkeypatch, data, **options):
    pipe = Pipe(data)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(pipe)))
    return pipe, read_entries("-", reading_options(**options))


@pytest.mark.parametrize(("line", "kind"), [(SBN, None), (RECORD, None), (SENTENCE, "words")])
def test_a_puzzle_comes_out_before_the_next_line_is_read(monkeypatch, line, kind):
    pipe, entries = from_endless_input(monkeypatch, f"{line}\r\n".encode(), kind=kind)
    for count in 1, 2, 3:
        assert next(entries).puzzle == starcage.parse(line)
        assert pipe.reads == count


def test_a_rule_that_comes_with_its_id_through_a_pipe_is_kept(monkeypatch):
    _, entries = from_endless_input(monkeypatch, f"{SBN}\ngiven r1c2=*\n{KEEN}\n".encode())
    assert next(entries).puzzle.givens == {(0, 1): 1}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"A" * 8000, "a line is far past the limit"),
        (b"\0" * 8000, "binary file"),
        (b"1 2 3 4\n" * 1000, "limit of 800 lines"),
        (b'[\n "' + b"A" * 7000 + b'",\n', "one object a line"),
    ],
    ids=["line", "binary", "rows", "JSON"],
)
def test_endless_input_that_is_no_collection_is_refused(monkeypatch, data, cause):
    (entry,) = from_endless_input(monkeypatch, data)[1]
    assert cause in entry.error


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://puzz.link/p?starbattle/100000/100000/1/0", "the limit is 64×64"),
        ("100000 100000 1\n1 2", "the limit is 64×64"),
        ("1\n" + ("A" * 65 + "\n") * 65, "the limit is 64"),
        ("1," * (65 * 65 - 1) + "1", "the limit is 64×64"),
        ("100\nAB\nAB", "past the limit of 99"),
        ("100000:_,a1", "1 to 25 rows"),
        ("2:_99999999999,a1", "too many walls"),
        ("# 26\n+ 3 A1", "1 to 25 rows"),
        ("A\n\nA " + "9" * 5000, "5,000 digits; the limit is 300"),
        ("A" * 41, "the limit is 40"),
        ('{"a":' * 5000 + "1" + "}" * 5000, "the limit is 64 levels"),
        ("[" * 5000, "nested too deeply"),
        ('{"id": ' + "9" * 5000 + "}", "too many digits"),
    ],
    ids=range(13),
)
def test_input_past_a_limit_is_refused(text, cause):
    with pytest.raises(PuzzleError, match=cause):
        starcage.parse(text)


def test_a_collection_goes_on_after_a_line_that_is_too_long(read):
    entries = read(f"{SBN}\n{'A' * 3_000_000}\n{SBN}")
    assert kinds(entries) == ["stardoku", "error", "stardoku"]
    assert (
        entries[1].error == "in.txt, line 2: this line is past the limit of 1,000,000 characters."
    )
    assert entries[2].id == "in.txt:3"
