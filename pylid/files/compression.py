"""gzip, bzip2 and xz: known by their first bytes when read, and by their suffix when written."""

from __future__ import annotations

import importlib
import os
import re
from contextlib import AbstractContextManager, nullcontext
from typing import IO, cast

_MODULES = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_SIGNATURES = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)", "lzma": rb"\xfd7zXZ\0"}
_GZIP_LEVEL = 6  # as the gzip command has it; Python's 9 is much slower


def plain_suffix(name: str) -> str:
    """The suffix that names a file's format.

    >>> plain_suffix("fr.JSONL.gz"), plain_suffix("fr.csv"), plain_suffix("fr.xz")
    ('.jsonl', '.csv', '')
    """
    stem, suffix = os.path.splitext(name.lower())
    return os.path.splitext(stem)[1] if suffix in _MODULES else suffix


def is_named_compressed(name: str) -> bool:
    return name.lower().endswith(tuple(_MODULES))


def decompressing(stream: IO[bytes], start: bytes) -> IO[bytes] | None:
    """The unpacked bytes of a stream that begins with `start`, or None if it is not compressed."""
    for module, signature in _SIGNATURES.items():
        if re.match(signature, start):
            return cast("IO[bytes]", importlib.import_module(module).open(stream, "rb"))
    return None


def compressing(stream: IO[bytes], name: str) -> AbstractContextManager[IO[bytes]]:
    """A stream that packs into `stream` as the suffix of `name` says, or else `stream` itself."""
    module = _MODULES.get(os.path.splitext(name)[1].lower())
    if module is None:
        return nullcontext(stream)
    library = importlib.import_module(module)
    if module == "gzip":  # with no name and no date in its header, so that a job is repeatable
        return cast("IO[bytes]", library.GzipFile("", "wb", _GZIP_LEVEL, stream, mtime=0))
    return cast("IO[bytes]", library.open(stream, "wb"))
