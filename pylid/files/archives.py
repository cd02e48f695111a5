"""Zip archives, which .xlsx and .docx files are too, opened within a limit."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterable
from typing import IO

from pylid.errors import FileError
from pylid.files.source import Source

MAX_UNPACKED_BYTES = 250_000_000


def open_archive(source: Source, stream: IO[bytes], start: bytes) -> zipfile.ZipFile:
    if not stream.seekable():  # an archive's index is at its end
        stream = io.BytesIO(start + stream.read(MAX_UNPACKED_BYTES))
        if stream.getbuffer().nbytes > MAX_UNPACKED_BYTES:
            raise _too_large(source)
    with source.reporting_damage():
        return source.resources.enter_context(zipfile.ZipFile(stream))


def check_members(source: Source, members: Iterable[zipfile.ZipInfo]) -> None:
    """Refuses, from the index alone, members that are too large or cannot be unpacked.

    `zipfile` stops at a member's declared size, so an index that lies gains nothing.
    """
    total = 0
    for member in members:
        total += member.file_size
        if total > MAX_UNPACKED_BYTES:
            raise _too_large(source)
        if member.flag_bits & 1:
            raise source.error("is protected by a password; unpack it first")
        # Other methods have no bound on what one read may unpack to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise source.error("uses an unusual compression method; unpack it first")


def _too_large(source: Source) -> FileError:
    return source.error(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB")
