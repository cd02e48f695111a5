"""Writing a file so that it appears whole or not at all."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from pylid.errors import FileError


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A stream that replaces `path` only if the block ends without an exception."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # a device or a pipe must not be renamed over
                yield stream
        else:
            with _replacing(Path(os.path.realpath(path))) as draft:
                yield draft
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FileError(f"{path}: cannot be written: {describe(error)}") from error


@contextmanager
def _replacing(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".pylid-{os.urandom(6).hex()}.tmp")
    try:
        with open(draft, "xb") as stream:
            if target.exists():
                open(target, "ab").close()  # a rename alone would ignore write protection
                shutil.copymode(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def describe(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
