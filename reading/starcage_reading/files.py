"""Writing files so that only complete ones replace the old, and naming them to other people."""

import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from starcage_common import cleanup
from starcage_common.messages import cause_of, say
from starcage_models.core.errors import PuzzleError
from starcage_reading.patterns import pattern

_OPEN_FILE = pattern(r"/dev/(stdout|stderr|fd/\d+)|/proc/self/fd/\d+")
_PLACE = pattern(r"(:\d+){1,3}$")
_ROOTED = pattern(r"(\.{0,2}|~|[A-Za-z]:|file:)[/\\]\S")
_EXTENSION = pattern(r"\.([a-z][a-z0-9]{1,7}|[A-Z][A-Z0-9]{2,4})$")


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft, which takes the place of `path` when the block ends without an error."""
    with _failing_as("files.cannot_write", path):
        if _is_stream(Path(path)):
            with Path(path).open("ab") as stream:
                yield stream
            return
        target = real_path(path)  # A link keeps pointing at the file.
        with _draft_of(target) as draft:
            with _writing(draft, target) as file:
                yield file
            draft.replace(target)


def replace_together(folder: Path, contents: Mapping[str, bytes | None]) -> None:
    """Replace files in this order, but none until all are written. None removes a file."""
    drafts: dict[str, Path] = {}

    def finish() -> None:
        for name in contents:
            with suppress(FileNotFoundError):  # That one is done.
                if name in drafts:
                    drafts[name].replace(real_path(folder / name))
                else:
                    (folder / name).unlink()

    with _failing_as("files.cannot_write_in", folder), ExitStack() as stack:
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in contents.items():
            if content is not None:
                target = real_path(folder / name)
                drafts[name] = stack.enter_context(_draft_of(target))
                with _writing(drafts[name], target) as file:
                    file.write(content)
        # An interruption must not leave a mix of old and new.
        with cleanup.staying, cleanup.finally_do(finish):
            finish()


def require_own(paths: Iterable[Path], is_own: Callable[[Path], bool], what: object) -> None:
    """Where starcage picks a file's name, only a file that it wrote itself may be replaced."""
    for path in paths:
        found = real_path(path.parent) / path.name
        with _failing_as("files.cannot_write", path):
            if os.path.lexists(found) and not (found.is_file() and is_own(found)):
                raise PuzzleError(say("files.in_the_way", path=path, what=what))


def real_path(path: str | os.PathLike[str]) -> Path:
    """Where a write would end up, also through links, or a folder that is yet to be made."""
    return Path(os.path.realpath(path))


def without_folders(id: str) -> str:
    """For other people's eyes: `/home/ann/week.txt:3` is `week.txt:3`, but `Week 3/4` stays."""
    path = _PLACE.sub("", id)
    name = re.split(r"[/\\]", path)[-1]
    if name == path or re.match(r"(?!file:)[a-z]{2,}://", id):
        return id
    is_numbered = path != id and " " not in name
    is_file = os.path.exists(path)  # noqa: PTH110 (`Path.exists` fails on a long id.)
    if name and (_ROOTED.match(path) or _EXTENSION.search(name) or is_numbered or is_file):
        return name + id.removeprefix(path)
    return id


def _is_stream(path: Path) -> bool:
    """A device, a pipe, or a file that the shell has opened, perhaps to add to it."""
    return bool(_OPEN_FILE.fullmatch(str(path))) or (path.exists() and not path.is_file())


@contextmanager
def _draft_of(target: Path) -> Iterator[Path]:
    draft = target.with_name(f".starcage-{os.urandom(6).hex()}.tmp")
    with cleanup.finally_do(partial(draft.unlink, missing_ok=True)):
        yield draft


@contextmanager
def _writing(draft: Path, target: Path) -> Iterator[BinaryIO]:
    with cleanup.staying:
        file = draft.open("xb")
    with file:
        if target.exists():
            target.open("ab").close()  # Fails if the user has protected the file.
            shutil.copymode(target, draft)
        yield file
        file.flush()
        os.fsync(file.fileno())


@contextmanager
def _failing_as(code: str, path: object) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzleError(say(code, path=path, cause=cause_of(error))) from error
