"""How to add to this installation. starcage is not on PyPI, so no advice may ask pip for it."""

import json
import re
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname


def pip_install(*arguments: str) -> str:
    """The command for this very Python. Double quotes mean the same in sh and on Windows."""
    words = sys.executable, "-m", "pip", "install", *arguments
    return " ".join(word if re.fullmatch(r"[\w./\\:+@-]+", word) else f'"{word}"' for word in words)


def packages_of(extra: str) -> list[str]:
    """With their bounds. There are none if starcage runs from its source, without an install."""
    with suppress(PackageNotFoundError):
        parts = (line.partition(";") for line in distribution("starcage").requires or ())
        return [package.strip() for package, _, marker in parts if f'extra == "{extra}"' in marker]
    return []


def source() -> list[str]:
    """pip's arguments for what starcage was built from, if that is known and still there."""
    origin = {}
    with suppress(PackageNotFoundError):
        origin = json.loads(distribution("starcage").read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if not url.path or url.path.endswith(".whl"):
        return []
    if url.scheme == "file" and not Path(url2pathname(url.path)).exists():
        return []
    if vcs := origin.get("vcs_info"):
        return [f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"]
    return ["--editable"] * origin.get("dir_info", {}).get("editable", False) + [origin["url"]]
