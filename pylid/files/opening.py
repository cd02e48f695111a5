"""Opening files, folders and archives, and handing each file to its reader.

A reader whose library is slow to import, or may be missing, is imported when it is needed.
"""

from __future__ import annotations

import os
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from pylid.files import archives, docx, kinds
from pylid.files.annotated.reading import read_annotated, read_labelled_table
from pylid.files.collection import Member, documents_among, read_collection
from pylid.files.decoding import UNDECODABLE, decode_lines, mark_undecodable, undecodable
from pylid.files.delimited import read_delimited
from pylid.files.extras import require_pyarrow
from pylid.files.jsonl import read_jsonl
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
from pylid.files.streams import File, open_stream, seekable
from pylid.files.whatsapp import read_chat


def open_source(file: File, options: ReadOptions | None = None, name: str | None = None) -> Source:
    """Opens a path or a binary stream, reading only enough to find its kind and its columns."""
    options = options or ReadOptions()
    name = name or (os.fspath(file) if isinstance(file, str | os.PathLike) else "input")
    with _opening(name, options) as source:
        _read_file(source, options, file)
    return source


def open_files(paths: Sequence[str], options: ReadOptions | None = None) -> Source:
    """Opens files and folders. A folder's documents are taken whole unless `options.unit` is set.

    A named file that cannot be read raises before any record is given. One that was only found
    in a folder becomes a broken record on line 0.
    """
    options = options or ReadOptions()
    if len(paths) == 1 and not os.path.isdir(paths[0]):
        return open_source(paths[0], options)
    with _opening(", ".join(paths), options) as source:
        members = [member for path in paths for member in _members_at(source, path)]
        read_collection(source, members, options)
    return source


def open_documents(
    files: Sequence[tuple[str, IO[bytes]]], options: ReadOptions | None = None, name: str = "files"
) -> Source:
    """Opens named streams as if they were a folder's files."""
    options = options or ReadOptions()
    with _opening(name, options) as source:
        found = documents_among(source, name, [(path, (path, stream)) for path, stream in files])
        members = [Member(path, partial(_read_again, stream=stream)) for path, stream in found]
        read_collection(source, members, options)
    return source


def read_lines(file: File, encoding: str | None = None, name: str | None = None) -> Iterator[str]:
    """Every line of a text file in any encoding, without its line end."""
    with Source(name or str(file)) as source:
        stream, start = open_stream(source, file)
        if kind := kinds.binary_kind(source, start):
            raise source.error(f"is a .{kind} file, not plain text")
        yield from _decodable(source, decode_lines(source, stream, encoding))


@contextmanager
def _opening(name: str, options: ReadOptions) -> Iterator[Source]:
    """A source for the block to fill, which stays open unless that fails."""
    source = Source(name)
    for value, choices in ((options.unit, UNITS), (options.kind, KINDS)):
        if value not in (None, *choices):
            raise source.error(f'"{value}" is not one of {", ".join(choices)}')
    try:
        yield source
        if options.pseudonyms:
            from pylid.files.pseudonyms import pseudonymise

            pseudonymise(source, options.names)
    except BaseException:
        source.close()
        raise


def _members_at(source: Source, path: str) -> list[Member]:
    if not os.path.isdir(path):
        return [Member(path, partial(_read_file, file=path), found=False)]
    files = [
        (f.relative_to(path).as_posix(), f) for f in sorted(Path(path).rglob("*")) if f.is_file()
    ]
    found = documents_among(source, path, files)
    return [Member(str(file), partial(_read_file, file=file)) for file in found]


def _read_again(source: Source, options: ReadOptions, stream: IO[bytes]) -> None:
    stream.seek(0)
    _read_file(source, options, stream)


def _read_file(source: Source, options: ReadOptions, file: File, zipped: bool = False) -> None:
    stream, start = open_stream(source, file, options.limited or zipped)
    source.kind = kinds.binary_kind(source, start) or "text"
    if source.kind == "zip":
        _read_archive(source, archives.open_archive(source, stream), options, zipped)
    elif source.kind == "pdf":
        from pylid.files.pdf import read_pdf

        read_pdf(source, seekable(source, stream), options)
    elif source.kind == "parquet":
        require_pyarrow(source.name)
        from pylid.files.parquet import read_parquet

        read_parquet(source, seekable(source, stream), options)
    elif start and (named := kinds.named_kind(source.name)) in kinds.BINARY_KINDS:
        raise source.error(f"is not a real .{named} file")
    else:
        _read_text(source, decode_lines(source, stream, options.encoding), options)
    read_labelled_table(source, options)


def _read_text(source: Source, lines: Iterator[str], options: ReadOptions) -> None:
    head, lines = peek(lines)
    if not head:
        raise EmptyFileError(f"{source.name}: is empty")
    source.kind = options.kind or kinds.text_kind(source.name, head, options)
    if source.kind == "csv":
        read_delimited(source, lines, options)
    elif source.kind == "jsonl":
        read_jsonl(source, lines, options)
    elif source.kind in ANNOTATED_KINDS:
        read_annotated(source, _decodable(source, lines), options)
    elif source.kind in kinds.BINARY_KINDS:
        raise source.error(f"is not a real .{source.kind} file")
    else:
        _read_running_text(source, lines, options)
        source.records = mark_undecodable(source, iter(source.records))


def _read_running_text(source: Source, lines: Iterator[str], options: ReadOptions) -> None:
    if source.kind == "whatsapp":
        read_chat(source, lines, options)
    elif source.kind == "html":
        from pylid.files.html import read_html

        read_html(source, lines, options)
    elif source.kind == "subtitles":
        from pylid.files.subtitles import read_subtitles

        read_subtitles(source, lines, options)
    else:
        read_plain(source, lines, options.unit or "line")


def _decodable(source: Source, lines: Iterator[str]) -> Iterator[str]:
    for number, line in enumerate(lines, 1):
        if UNDECODABLE in line:
            raise source.error(f"line {number} {undecodable(source)}")
        yield line


def _read_archive(
    source: Source, archive: zipfile.ZipFile, options: ReadOptions, zipped: bool
) -> None:
    names = archive.namelist()
    if "xl/workbook.xml" in names:
        from pylid.files.xlsx.reading import read_xlsx

        source.kind = "xlsx"
        read_xlsx(source, archive, options)
    elif any(map(docx.BODY.fullmatch, names)):
        source.kind = "docx"
        docx.read_docx(source, archive, options)
    elif "mimetype" in names:
        raise source.error("is an OpenDocument or EPUB file; save it as .docx, .xlsx or .txt")
    elif "[Content_Types].xml" in names:
        raise source.error("is an Office file that pylid cannot read; save it as .pdf or .xlsx")
    elif zipped:
        raise source.error("is an archive inside an archive; unpack it first")
    elif chat := archives.exported_chat(archive):
        lines = decode_lines(source, archives.open_member(source, archive, chat), options.encoding)
        _read_text(source, lines, replace(options, kind="whatsapp"))
    else:
        read_collection(source, _zipped_members(source, archive), options)


def _zipped_members(source: Source, archive: zipfile.ZipFile) -> list[Member]:
    def read(member: zipfile.ZipInfo, document: Source, options: ReadOptions) -> None:
        _read_file(document, options, archives.open_member(document, archive, member), zipped=True)

    files = [(archives.member_name(m), m) for m in archive.infolist() if not m.is_dir()]
    found = documents_among(source, source.name, sorted(files, key=lambda file: file[0]))
    archives.check_documents(source, found)
    return [Member(archives.member_name(member), partial(read, member)) for member in found]
