"""`starcage convert`."""

import json

import pytest

import starcage
from support.cli import records, run

SBN = "441WLOMf"
LINK = "https://puzz.link/p?starbattle/4/4/1/am0dgo"
KEEN = "3:_a_3a_aa,a3d3s1m2a3"


@pytest.fixture
def convert(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, text="": run("convert", *arguments, stdin=text, cwd=tmp_path)


def test_one_puzzle_is_written_bare(convert):
    assert convert(SBN, "--to", "text").stdout == "1\nAABB\nACCB\nDDCB\nDDDD\n"
    assert convert(SBN, SBN, "--to", "puzzlink").stdout == f"{LINK}\n{LINK}\n"


@pytest.mark.parametrize(("format", "more"), [("text", ["CARE", "RACE", SBN]), ("janko", [SBN])])
def test_a_collection_reads_back_with_its_ids(convert, format, more):
    inputs = [SBN, KEEN, *more]
    assert convert(*inputs, "--to", format, "-o", "all.txt").returncode == 0
    assert starcage.load("all.txt") == list(map(starcage.parse, inputs))
    assert [record["id"] for record in records(convert("all.txt", "--to", "json"))] == inputs


def test_json_keeps_other_keys_while_they_describe_the_puzzle(convert):
    line = '{"id": "a", "puzzle": "to", "count": 6}'
    kept = {"id": "a", "kind": "words", "puzzle": "TO", "count": 6}
    assert records(convert("-", "--to", "json", text=line)) == [kept]
    changed = {"id": "a", "kind": "words", "puzzle": "TO:prime"}
    assert records(convert("-", "--to", "json", "--property", "prime", text=line)) == [changed]


def test_the_rest_is_converted_after_a_failure(convert):
    result = convert("gone.txt", KEEN, LINK, "--to", "sbn")
    assert (result.returncode, result.stdout) == (2, f"{SBN}\n")
    assert "gone.txt: there is no such file" in result.stderr
    assert f"{KEEN}: sbn can't hold" in result.stderr
    assert ["error" in r for r in records(convert("gone.txt", SBN, "--to", "json"))] == [
        True,
        False,
    ]


def test_a_file_is_never_replaced_by_a_part_of_it(convert, tmp_path):
    both = tmp_path / "both.txt"
    both.write_text(f"{LINK}\n{KEEN}\n")
    (old := tmp_path / "old.txt").write_text("old")
    assert convert("both.txt", "--to", "sbn", "-o", "old.txt").returncode == 2
    assert old.read_text() == "old"
    assert convert("both.txt", "--to", "sbn", "-o", "new.txt").returncode == 2
    assert (tmp_path / "new.txt").read_text() == f"{SBN}\n"


def test_an_id_cannot_add_lines_or_escapes(convert):
    line = json.dumps({"id": "a\nTO\x1b[2J", "puzzle": "ALL"})
    assert convert(line, line, "--to", "text").stdout == "# id: a\\nTO\\x1b[2J\nALL\n\n" * 2


@pytest.mark.parametrize(
    ("text", "to", "converted"),
    [
        (f"{LINK}\n{LINK}\n", "sbn", f"{SBN}\n{SBN}\n"),
        (f"# id: a\n{SBN}\n", "text", "# id: a\n1\nAABB\nACCB\nDDCB\nDDDD\n\n"),
        (
            '{"id": "a", "puzzle": "to", "by": "me"}',
            "json",
            '{"id": "a", "kind": "words", "puzzle": "TO", "by": "me"}\n',
        ),
    ],
)
def test_a_file_is_converted_in_place_if_nothing_is_lost(convert, tmp_path, text, to, converted):
    (file := tmp_path / "x").write_text(text)
    assert convert("x", "--to", to, "-o", "x").returncode == 0
    assert file.read_text() == converted


@pytest.mark.parametrize(
    ("text", "to"),
    [
        (f"{LINK}\n{KEEN}\n", "sbn"),
        (f"# by me\n{SBN}\n", "text"),
        (f"# id: a\n{LINK}\n", "sbn"),
        ("441eLOMf0120", "text"),
        ("1\nAABB\nACCB\nDDCB\nDDDD\n\n.*..\n...*\n*...\n..*.", "text"),
        ('{"puzzle": "TO", "by": "me"}', "text"),
        ('{"grid": ["AABB", "ACCB", "DDCB", "DDDD"], "by": "me"}', "json"),
        ('{"by": "me", "levels": [{"puzzle": "TO"}, {"puzzle": "ALL"}]}', "json"),
        ('[{"grid": ["AABB", "ACCB", "DDCB", "DDDD"]}, {"grid": ["AABB", "ACC"]}]', "json"),
    ],
)
def test_a_file_is_not_converted_in_place_if_that_loses_a_part(convert, tmp_path, text, to):
    (file := tmp_path / "x").write_text(text)
    assert convert("x", "--to", to, "-o", "x").returncode == 2
    assert file.read_text() == text
