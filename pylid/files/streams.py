"""A path, a pipe or an archive's member as a stream of bytes, unpacked if it is compressed."""

from __future__ import annotations

import io
import os
from typing import IO, Any

from pylid.atomic import describe
from pylid.files.compression import decompressing
from pylid.files.source import Source

File = str | os.PathLike[str] | IO[bytes]

MAX_UNPACKED_BYTES = 250_000_000
_START_SIZE = 16  # enough for any format's signature


def open_stream(source: Source, file: File, limited: bool = False) -> tuple[IO[bytes], bytes]:
    """The whole stream, and its first bytes. If `limited`, it may unpack only so far."""
    try:
        if isinstance(file, str | os.PathLike):
            file = source.resources.enter_context(open(file, "rb"))  # noqa: SIM115
        start = file.read(_START_SIZE)
        if file.seekable():
            position = file.tell() - len(start)
            follow(source, file, file.seek(0, os.SEEK_END))
            file.seek(position)
        else:
            file = forward_only(source, file, start)
    except FileNotFoundError:
        raise source.error("no such file") from None
    except OSError as error:
        raise source.error(f"cannot be read: {describe(error)}") from error
    if unpacked := decompressing(file, start):
        with source.reporting_damage():
            start = source.resources.enter_context(unpacked).read(_START_SIZE)
        file = forward_only(source, unpacked, start, limited)
    return file, start


def follow(source: Source, stream: IO[bytes], size: int) -> None:
    source.progress = lambda: 1.0 if stream.closed or not size else min(stream.tell() / size, 1.0)


def forward_only(
    source: Source, stream: IO[bytes], start: bytes = b"", limited: bool = False
) -> IO[bytes]:
    """`start` and then the rest of `stream`, with no seeking, and with its faults named."""
    return io.BufferedReader(_Rejoined(source, stream, start, limited))


class _Rejoined(io.RawIOBase):
    def __init__(self, source: Source, stream: IO[bytes], start: bytes, limited: bool) -> None:
        self._source, self._stream, self._limited = source, stream, limited
        self._start, self._size = io.BytesIO(start), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self._source.reporting_damage():
            data = self._start.read(len(buffer)) or self._stream.read(len(buffer))
        self._size += len(data)
        if self._limited:
            check_unpacked_size(self._source, self._size)
        buffer[: len(data)] = data
        return len(data)


def seekable(source: Source, stream: IO[bytes]) -> IO[bytes]:
    """For the formats whose index is at their end."""
    if stream.seekable():
        return stream
    data = stream.read(MAX_UNPACKED_BYTES + 1)
    check_unpacked_size(source, len(data))
    return io.BytesIO(data)


def check_unpacked_size(source: Source, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise source.error(f"unpacks to more than the limit of {limit} MB; unpack it first")
