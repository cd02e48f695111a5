"""Telling what kind of file this is, and handing it to its reader."""

from __future__ import annotations

import os
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from pylid.atomic import describe
from pylid.files import archives, docx
from pylid.files.annotated.reading import annotated_kind, read_annotated, read_word_table
from pylid.files.annotated.word_sheet import is_word_sheet
from pylid.files.decoding import UNDECODABLE, decode_lines, mark_undecodable, undecodable
from pylid.files.delimited import looks_delimited, read_delimited
from pylid.files.jsonl import looks_like_jsonl, read_jsonl
from pylid.files.plain import read_plain
from pylid.files.source import (
    ANNOTATED_KINDS,
    KINDS,
    UNITS,
    EmptyFileError,
    ReadOptions,
    Source,
    peek,
)
from pylid.files.whatsapp import looks_like_chat, read_chat

File = str | os.PathLike[str] | IO[bytes]

SUFFIXES = {
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    ".csv": "csv",
    ".tsv": "csv",
    ".tab": "csv",
    ".xlsx": "xlsx",
    ".xlsm": "xlsx",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".docx": "docx",
    ".zip": "whatsapp",
    ".conll": "conll",
    ".conllu": "conllu",
    ".eaf": "eaf",
}

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_UNREADABLE = {
    rb"%PDF-": "is a PDF, which pylid cannot read; save its text as .txt or .docx",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "is an image, not text",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as .docx or .xlsx",
    rb"\{\\rtf": "is an RTF document, which pylid cannot read; save it as .txt or .docx",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY|\x28\xb5\x2f\xfd": "is compressed; unpack it first",
}


def open_source(file: File, options: ReadOptions | None = None, name: str | None = None) -> Source:
    """Opens a path or a binary stream, reading only enough to find its kind and its columns."""
    options = options or ReadOptions()
    source = Source(name or (os.fspath(file) if isinstance(file, str | os.PathLike) else "input"))
    for value, choices in ((options.unit, UNITS), (options.kind, KINDS)):
        if value not in (None, *choices):
            raise source.error(f'"{value}" is not one of {", ".join(choices)}')
    try:
        stream, start = _open_stream(source, file)
        if start.startswith(_ZIP):
            _read_archive(source, archives.open_archive(source, stream, start), options)
        else:
            _read_text(source, decode_lines(source, stream, options.encoding, start), options)
        if options.column is None and is_word_sheet(source.columns):
            read_word_table(source, options)
        if options.pseudonyms:
            from pylid.files.pseudonyms import pseudonymise  # slow to import

            pseudonymise(source, options.names)
    except BaseException:
        source.close()
        raise
    return source


def read_lines(file: File, encoding: str | None = None, name: str | None = None) -> Iterator[str]:
    """Every line of a text file in any encoding, without its line end."""
    with Source(name or str(file)) as source:
        stream, start = _open_stream(source, file)
        yield from _decodable(source, decode_lines(source, stream, encoding, start))


def _decodable(source: Source, lines: Iterator[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if UNDECODABLE in line:
            raise source.error(f"line {number} {undecodable(source)}")
        yield line


def _open_stream(source: Source, file: File) -> tuple[IO[bytes], bytes]:
    try:
        if isinstance(file, str | os.PathLike):
            file = source.resources.enter_context(open(file, "rb"))  # noqa: SIM115
        if file.seekable():
            position = file.tell()
            _follow(source, file, file.seek(0, os.SEEK_END))
            file.seek(position)
        start = file.read(16)
    except FileNotFoundError:
        raise source.error("no such file") from None
    except OSError as error:
        raise source.error(f"cannot be read: {describe(error)}") from error
    for signature, cause in _UNREADABLE.items():
        if re.match(signature, start, re.DOTALL):
            raise source.error(cause)
    return file, start


def _follow(source: Source, stream: IO[bytes], size: int) -> None:
    source.progress = lambda: 1.0 if stream.closed or not size else min(stream.tell() / size, 1.0)


def _read_text(source: Source, lines: Iterator[str], options: ReadOptions) -> None:
    head, lines = peek(lines)
    if not head:
        raise EmptyFileError(f"{source.name}: is empty")
    source.kind = options.kind or _text_kind(source.name, head, options)
    if source.kind == "csv":
        read_delimited(source, lines, options)
    elif source.kind == "jsonl":
        read_jsonl(source, lines, options)
    elif source.kind in ANNOTATED_KINDS:
        read_annotated(source, _decodable(source, lines), options)
    elif source.kind in ("xlsx", "docx", "zip"):
        raise source.error(f"is not a real .{source.kind} file")
    else:
        if source.kind == "whatsapp":
            read_chat(source, lines, options)
        else:
            read_plain(source, lines, options.unit or "line")
        source.records = mark_undecodable(source, iter(source.records))


def _text_kind(name: str, head: list[str], options: ReadOptions) -> str:
    suffix = os.path.splitext(name)[1].lower()
    named = {**SUFFIXES, ".json": "jsonl", ".zip": "zip"}.get(suffix, "text")
    if named in ("text", "csv") and options.column is None:
        named = annotated_kind(head) or named
    if named != "text":
        return named
    if looks_like_chat(head, os.path.basename(name)):
        return "whatsapp"
    if looks_like_jsonl(head):
        return "jsonl"
    if options.column is not None or (options.unit is None and looks_delimited(head)):
        return "csv"
    return "text"


def _read_archive(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> None:
    names = archive.namelist()
    if any(name.startswith("xl/workbook") and name.endswith(".xml") for name in names):
        from pylid.files.xlsx.reading import read_xlsx  # openpyxl is slow to import

        source.kind = "xlsx"
        read_xlsx(source, archive, options)
    elif any(map(docx.BODY.fullmatch, names)):
        source.kind = "docx"
        docx.read_docx(source, archive, options)
    elif "mimetype" in names:
        raise source.error("is an OpenDocument or EPUB file; save it as .docx, .xlsx or .txt")
    else:
        source.kind = "whatsapp"
        read_chat(source, _chat_lines(source, archive, options), options)
        source.records = mark_undecodable(source, iter(source.records))


def _chat_lines(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> Iterator[str]:
    """The chat among an export's files. Photos and other attachments are never unpacked."""

    def lines(member: zipfile.ZipInfo) -> Iterator[str]:
        with source.reporting_damage(), archive.open(member) as stream:
            _follow(source, stream, member.file_size)
            yield from decode_lines(source, stream, options.encoding)

    members = [
        member
        for member in archive.infolist()
        if member.filename.lower().endswith(".txt") and "__MACOSX/" not in member.filename
    ]
    archives.check_members(source, members)
    chats = [one for one in members if looks_like_chat(peek(lines(one))[0], one.filename)]
    if len(chats) != 1:
        held = f"{len(chats)} WhatsApp chats" if chats else "no WhatsApp chat"
        raise source.error(f"holds {held}; unpack it and give the files or their folder")
    source.notes.clear()
    return lines(chats[0])
