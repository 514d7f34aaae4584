"""Writing a file so that only a complete one replaces the old."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from starcage_models.core.errors import PuzzleError


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a draft, which takes the place of `path` when the block ends without an error."""
    try:
        if Path(path).exists() and not Path(path).is_file():  # A device or a pipe.
            with Path(path).open("wb") as stream:
                yield stream
            return
        target = Path(path).resolve()  # A link keeps pointing at the file.
        draft = target.with_name(f".starcage-{os.urandom(6).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                if target.exists():
                    target.open("ab").close()  # Fails if the user has protected the file.
                    shutil.copymode(target, draft)
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise PuzzleError(f"can't write {path}: {error.strerror or error}.") from error
