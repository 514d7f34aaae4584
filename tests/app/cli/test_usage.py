"""How a command line is read, what its faults are called, and what `--help` says."""

import pytest

from starcage._cli import app
from starcage._cli.parsing import CommandLine
from support.cli import run, shell


def values(line):
    name, *words = line.split()
    return CommandLine(app.parameters(app.command_named(name)), words).parameter_values()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("solve --json a --jobs 2 b --first", {"inputs": ["a", "b"], "jobs": 2, "first": True}),
        ("solve - --engine=native+seed=3", {"inputs": ["-"], "engine": "native+seed=3"}),
        ("solve a -- --json -h", {"inputs": ["a", "--json", "-h"], "as_json": False}),
        ("solve a --ignore x --ignore=y --jobs 2 --jobs 3", {"ignore": ["x", "y"], "jobs": 3}),
        ("generate x --digits -2..2 --seed -1", {"digits": "-2..2", "seed": -1}),
        ("generate x --operators - --score -30", {"operators": "-", "score": "-30"}),
        ("render a -ob.pdf --title --book", {"path": "b.pdf", "title": "--book", "book": False}),
        ("render a -o - --no-answers --title=", {"path": "-", "answers": False, "title": ""}),
        ("diagnose a --no-heat --heat", {"heat": True, "repair": True}),
        ("hint a", {"source": "a", "position": None}),
        ("check a --json b", {"source": "a", "answer": "b"}),
        ("count a --memory-limit 2K --time-limit .5", {"memory_limit": 2048, "time_limit": 0.5}),
    ],
)
def test_options_go_anywhere_and_take_any_value(line, expected):
    assert values(line).items() >= expected.items()


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("solve", "INPUT... is missing."),
        ("render a", "--output is missing."),
        ("solve a --thread 1", "there is no option --thread. Did you mean --threads?"),
        ("solve a -x", "there is no option -x."),
        ("solve a --jobs", "--jobs needs a value."),
        ("solve a --json=1", "--json takes no value."),
        ("solve a --jobs 1.5", "invalid value for --jobs: '1.5' is not a whole number."),
        ("solve a --jobs 2000", "invalid value for --jobs: it must be at most 1024."),
        ("solve a --time-limit nan", "invalid value for --time-limit: it must be at least 0."),
        ("bench --task x", "invalid value for --task: 'x' is not first, unique or count."),
        ("check a b c", "'c' is one argument too many."),
    ],
)
def test_a_usage_error_names_its_cause(line, fault):
    done = shell(line)
    advice = f"Try 'starcage {line.split()[0]} --help' for help."
    assert (done.returncode, done.stdout, done.stderr) == (2, "", f"starcage: {fault} {advice}\n")


def test_a_mistyped_command_gets_a_suggestion():
    assert "no command solv. Did you mean solve?" in run("solv", "TO").stderr


@pytest.mark.parametrize("name", app.COMMANDS)
def test_help_has_every_command_and_every_flag(name):
    assert f"\n  {name} " in run("--help").stdout
    done = run(name, "-h")
    flags = (x for p in app.parameters(app.command_named(name)) for x in (*p.flags, *p.negations))
    assert done.returncode == 0 and set(flags) <= set(done.stdout.replace(",", " ").split())
    assert max(map(len, done.stdout.splitlines())) <= 80
