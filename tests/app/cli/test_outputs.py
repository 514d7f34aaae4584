"""What commands write costs no input, no file of the user's, and no secret."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pypdfium2
import pytest

import starcage
from starcage._cli import app
from starcage._cli.input_files import PARAMETERS
from support.cli import STARCAGE, shell
from support.corpus import ROOT
from support.pictures import drawn, encoded

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a shell, and links")

BOARD = (ROOT / "data/puzzel.txt").read_text()
PHOTO = encoded(drawn(starcage.parse(BOARD)))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "w.txt", "w2.svg":
        Path(name).write_text(BOARD)
    Path("soft").symlink_to("w.txt")
    Path("hard").hardlink_to("w.txt")
    Path("photo.png").write_bytes(PHOTO)


@pytest.fixture(autouse=True)
def without_endless_files():
    """A command that reads what it prints would fill the disk."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000_000, before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(line, message):
    before, done = contents(), shell(line)
    assert done.returncode == 2 and message in done.stderr
    assert contents() == before


@pytest.mark.parametrize(
    "line",
    [
        "export w.txt --to cnf -o w.txt",
        "export w.txt --to cnf -o soft",
        "export soft --to cnf -o w.txt",
        "export w.txt --to cnf -o hard",
        "export w.txt --to cnf -o missing/../w.txt",
        "export - --to cnf -o w.txt < w.txt",
        "convert TO photo.png --to text -o photo.png",
        "render photo.png -o photo.png",
        "render TO --rules w2.svg -o w2.svg",
        "render w.txt w2.svg -o 'w{n}.svg'",
    ],
)
def test_an_output_that_is_an_input_is_refused(line):
    assert_refused(line, "is also an input")


@pytest.mark.parametrize(
    "line",
    [
        "convert w.txt --to text >> w.txt",
        "convert - --to text < w.txt >> hard",
        "solve TO soft >> w.txt",
        "export w.txt --to cnf >> w.txt",
        "check TO w.txt >> w.txt",
        "hint TO w.txt >> w.txt",
        "render TO --rules w.txt -o - >> w.txt",
        "diagnose TO --words w.txt >> w.txt",
        "generate stardoku --template w.txt >> w.txt",
        "bench w.txt >> w.txt",
    ],
)
def test_standard_output_that_goes_to_an_input_is_refused(line):
    assert_refused(line, "standard output goes to")


def test_standard_error_that_goes_to_an_input_gets_just_the_refusal():
    assert shell("solve w.txt 2>> w.txt").returncode == 2
    (added,) = Path("w.txt").read_text().removeprefix(BOARD).splitlines()
    assert "standard error goes to w.txt" in added


def test_every_parameter_that_names_a_file_to_read_is_known_as_one():
    names = {
        parameter.name
        for name in app.COMMANDS
        for parameter in app.parameters(app.command_named(name))
        if parameter.metavar == "FILE" or parameter.is_argument
    }
    assert names - {"path", "kind"} == set(PARAMETERS)


def test_a_device_may_be_both_input_and_output():
    assert "no puzzle" in shell("solve - < /dev/null > /dev/null").stderr


def test_a_file_that_the_shell_adds_to_is_not_replaced():
    with Path("w.txt").open("a") as file:
        command = [*STARCAGE, "convert", "TO", "--to", "text", "-o", "/dev/stdout"]
        subprocess.run(command, stdout=file, check=True, timeout=120)
    assert Path("w.txt").read_text() == f"{BOARD}TO\n"


@pytest.mark.parametrize("format", ["svg", "png", "pdf", "html"])
def test_numbered_files_replace_only_drawings(format):
    puzzles = [starcage.parse("TO"), starcage.parse("ALL")]
    for _ in range(2):
        starcage.render(puzzles, f"p{{n}}.{format}")
    shutil.copy("photo.png", f"p2.{format}")
    Path(f"p1.{format}").unlink()
    assert_refused(f"render TO ALL -o 'p{{n}}.{format}'", f"p2.{format} is in the way")
    with pytest.raises(starcage.PuzzleError, match="in the way"):
        starcage.render(puzzles, f"p{{n}}.{format}")


@pytest.mark.parametrize("format", ["pdf", "html"])
def test_a_caption_names_no_file_or_folder(format, tmp_path):
    Path("secret").mkdir()
    for name in "a.txt", "plain", "stored.txt":
        Path("secret", name).write_text(BOARD)
    shell(f"convert {tmp_path}/secret/stored.txt secret/stored.txt --to text -o all.txt")
    Path("secret/stored.txt").unlink()
    Path("own.json").write_text(json.dumps({"id": "Week 3/4", "puzzle": BOARD}))
    done = shell(f"render {tmp_path}/secret/a.txt secret/plain all.txt own.json -o out.{format}")
    assert done.returncode == 0
    if format == "pdf":
        text = "".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument("out.pdf"))
    else:
        text = Path("out.html").read_text()
    assert "Week 3/4" in text and not any(name in text for name in ("a.txt", "stored.txt"))
    assert format == "html" or "plain" not in text
    assert "secret/" not in text and tmp_path.name not in text
