"""Zip archives, which .xlsx and .docx files are too, opened within limits."""

from __future__ import annotations

import zipfile
from collections.abc import Sequence
from contextlib import suppress
from typing import IO

from pylid.errors import FileError
from pylid.files.decoding import decode_lines
from pylid.files.source import Source, peek
from pylid.files.streams import check_unpacked_size, follow, forward_only, seekable
from pylid.files.whatsapp import looks_like_chat

MAX_DOCUMENTS = 10_000

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # a member's flags


def open_archive(source: Source, stream: IO[bytes]) -> zipfile.ZipFile:
    with source.reporting_damage():
        return source.resources.enter_context(zipfile.ZipFile(seekable(source, stream)))


def check_members(source: Source, members: Sequence[zipfile.ZipInfo]) -> None:
    """Refuses, from the index alone, members that are too large or cannot be unpacked.

    `zipfile` stops at a member's declared size, so an index that lies gains nothing.
    """
    check_unpacked_size(source, sum(member.file_size for member in members))
    for member in members:
        if member.flag_bits & _ENCRYPTED:
            raise source.error("is protected by a password; unpack it first")
        # Other methods have no bound on what one read may unpack to.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise source.error("uses an unusual compression method; unpack it first")


def check_documents(source: Source, members: Sequence[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_DOCUMENTS:
        raise source.error(f"holds more than the limit of {MAX_DOCUMENTS:,} files; unpack it first")
    check_unpacked_size(source, sum(member.file_size for member in members))


def open_member(source: Source, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    check_members(source, [member])
    with source.reporting_damage():
        stream = source.resources.enter_context(archive.open(member))
    follow(source, stream, member.file_size)
    return forward_only(source, stream)


def member_name(member: zipfile.ZipInfo) -> str:
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return member.filename.encode("cp437").decode()
    return member.filename


def exported_chat(archive: zipfile.ZipFile) -> zipfile.ZipInfo | None:
    """The chat, if this is a WhatsApp export: a single chat, with any attachments beside it."""
    files = [m for m in archive.infolist() if not m.is_dir() and "__MACOSX/" not in m.filename]
    if len({member.filename.rpartition("/")[0] for member in files}) > 1:
        return None
    texts = [member for member in files if member.filename.lower().endswith(".txt")]
    chats = [member for member in texts[:MAX_DOCUMENTS] if _is_chat(archive, member)]
    return chats[0] if len(chats) == 1 else None


def _is_chat(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bool:
    with suppress(FileError), Source(member.filename) as source:
        head, _ = peek(decode_lines(source, open_member(source, archive, member), None))
        return looks_like_chat(head, member.filename)
    return False
