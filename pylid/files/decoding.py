"""Bytes to lines, in bounded memory. chardet names the encoding."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

from pylid.atomic import describe
from pylid.errors import Hint
from pylid.files.source import Record, Source
from pylid.text.inputs import MAX_TEXT_LENGTH

BLOCK_SIZE = 1 << 18
SAMPLE_SIZE = 1 << 14

# Stands for bytes that do not decode. Unlike U+FFFD, no decoded text can hold it.
UNDECODABLE = "\udcff"
codecs.register_error("pylid.mark", lambda error: (UNDECODABLE, error.end))

# ASCII says nothing about an encoding, and much of it drowns the bytes that do. The middle of
# each run goes four bytes at a time, which keeps UTF-16 and UTF-32 aligned.
_LONG_ASCII_RUN = re.compile(rb"([\0-\x7f]{32})(?:[\0-\x7f]{4})+([\0-\x7f]{32})")


def decode_lines(
    source: Source, stream: IO[bytes], encoding: str | None, start: bytes = b""
) -> Iterator[str]:
    """The lines of `start` and then `stream`, without their ends, whichever kind these are."""
    unfinished: list[str] = []
    length = 0
    for number, text in enumerate(_decode_blocks(source, stream, encoding, start)):
        *lines, rest = (text if number else text.removeprefix("\ufeff")).split("\n")
        length += len(lines[0] if lines else rest)
        if length > MAX_TEXT_LENGTH:
            raise source.error(f"a line is longer than the limit of {MAX_TEXT_LENGTH:,} characters")
        if lines:
            lines[0] = "".join([*unfinished, lines[0]])
            unfinished, length = [], len(rest)
            yield from lines
        unfinished.append(rest)
    if last := "".join(unfinished):
        yield last


def _decode_blocks(
    source: Source, stream: IO[bytes], encoding: str | None, start: bytes
) -> Iterator[str]:
    source.encoding = encoding or "ascii"
    decoder = _decoder(source)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        block = start + stream.read(BLOCK_SIZE)
        while block:
            # A file can be ASCII for a million lines and then turn out not to be, so the
            # question waits for the first block that can answer it. Pipes need no rewinding.
            undecided = source.encoding == "ascii" and not encoding
            if undecided and (not block.isascii() or b"\0" in block):
                block += stream.read(BLOCK_SIZE)
                source.encoding = _detect(source, block)
                decoder = _decoder(source)
            yield newlines.decode(decoder.decode(block))
            block = stream.read(BLOCK_SIZE)
        yield newlines.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError as error:
        raise source.error(f"is not {source.encoding} text: {error}") from error
    except OSError as error:
        raise source.error(f"cannot be read: {describe(error)}") from error


def _detect(source: Source, block: bytes) -> str:
    import chardet

    found = chardet.detect(
        _LONG_ASCII_RUN.sub(rb"\1\2", block),
        max_bytes=SAMPLE_SIZE,
        prefer_superset=not block.isascii(),
        compat_names=False,
    )
    encoding = found["encoding"]
    if encoding is None:
        raise source.error(
            f"holds binary data ({found['mime_type']}), not text",
            Hint("encoding", when="if it is text"),
        )
    if not encoding.startswith(("utf", "ascii")):
        source.note(f"read as {encoding}", Hint("encoding", when="if letters look wrong"))
    return encoding


def _decoder(source: Source) -> codecs.IncrementalDecoder:
    name = str(source.encoding)
    try:
        "a".encode(name)  # unlike a look-up, this refuses codecs such as base64
    except (LookupError, ValueError):
        raise source.error(f'unknown encoding "{name}"; try utf-8, utf-16 or cp1252') from None
    return codecs.getincrementaldecoder(name)("pylid.mark")


def undecodable(source: Source) -> str:
    return f"holds bytes that are not {source.encoding} text"


def mark_undecodable(source: Source, records: Iterator[Record]) -> Iterator[Record]:
    """Marks as broken each record whose text holds bytes that did not decode."""
    for record in records:
        if UNDECODABLE in record.text:
            record.problem = undecodable(source)
            record.text = readable(record.text)
            record.cells = [readable(c) if isinstance(c, str) else c for c in record.cells]
        yield record


def readable(text: str) -> str:
    return text.replace(UNDECODABLE, "\ufffd")
