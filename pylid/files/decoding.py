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

BLOCK_SIZE = 1 << 12
DETECTION_SIZE = 1 << 18  # as much as chardet weighs

# Stands for bytes that do not decode. Unlike U+FFFD, no decoded text can hold it.
UNDECODABLE = "\udcff"
codecs.register_error("pylid.mark", lambda error: (UNDECODABLE, error.end))

_NOT_ASCII = re.compile(rb"[\0\x80-\xff]|\x1b\$")  # UTF-16 has NULs, and ISO-2022 has escapes


def decode_lines(source: Source, stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    """The stream's lines, without their ends, whichever kind these are."""
    unfinished: list[str] = []
    length = 0
    for number, text in enumerate(_decode_blocks(source, stream, encoding)):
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


def _decode_blocks(source: Source, stream: IO[bytes], encoding: str | None) -> Iterator[str]:
    source.encoding = encoding or "ascii"
    decoder = _decoder(source)
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        while block := stream.read(BLOCK_SIZE):
            # A pipe can be ASCII for a million lines, which needs no detecting, and then not be.
            if source.encoding == "ascii" and not encoding and _NOT_ASCII.search(block):
                block += stream.read(DETECTION_SIZE)
                source.encoding = _detect(source, block)
                decoder = _decoder(source)
            yield newlines.decode(decoder.decode(block))
        yield newlines.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError as error:
        raise source.error(f"is not {source.encoding} text: {error}") from error
    except OSError as error:
        raise source.error(f"cannot be read: {describe(error)}") from error


def _detect(source: Source, block: bytes) -> str:
    import chardet

    found = chardet.detect(
        block,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=DETECTION_SIZE,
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
