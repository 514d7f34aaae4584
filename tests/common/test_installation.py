"""The advice for a missing extra or kernel fits the way in which starcage was installed."""

import json
import shlex
import sys
import tomllib

import pytest

from starcage_models.core.errors import MissingExtra, require_extra
from starcage_solvers import kernel
from support.corpus import ROOT

REINSTALL = [sys.executable, "-m", "pip", "install"]
REINSTALL += ["--force-reinstall", "--no-deps", "--no-cache-dir"]


def test_a_missing_extra_is_asked_for_by_its_packages():
    with pytest.raises(MissingExtra) as caught:
        require_extra("web", "no_such_module")
    command = str(caught.value).partition(": run ")[2].removesuffix(" to install it.")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    packages = project["optional-dependencies"]["web"]
    assert shlex.split(command) == [sys.executable, "-m", "pip", "install", *packages]


@pytest.mark.parametrize(
    ("origin", "arguments"),
    [
        ({"url": ROOT.as_uri(), "dir_info": {}}, [ROOT.as_uri()]),
        ({"url": ROOT.as_uri(), "dir_info": {"editable": True}}, ["--editable", ROOT.as_uri()]),
        ({"url": (ROOT / "gone").as_uri(), "dir_info": {}}, ["."]),
        (
            {"url": "https://example.org/s.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            ["git+https://example.org/s.git@abc"],
        ),
        ({"url": "https://example.org/s.tar.gz"}, ["https://example.org/s.tar.gz"]),
        ({"url": "https://example.org/s.whl"}, ["."]),
        (None, ["."]),
    ],
)
def test_the_kernel_is_built_from_where_starcage_came(origin, arguments, tmp_path, monkeypatch):
    (metadata := tmp_path / "starcage-1.dist-info").mkdir()
    if origin:
        (metadata / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(tmp_path)
    advice, _, command = kernel.remedy().partition(": ")
    assert shlex.split(command) == REINSTALL + arguments
    assert ("a copy of starcage's source" in advice) == (arguments == ["."])
