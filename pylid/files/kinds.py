"""Telling what kind of file this is, from its first bytes, its name and its first lines."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from pylid.files.annotated.reading import annotated_kind
from pylid.files.compression import is_named_compressed, plain_suffix
from pylid.files.delimited import looks_delimited
from pylid.files.jsonl import looks_like_jsonl
from pylid.files.source import ReadOptions, Source
from pylid.files.whatsapp import looks_like_chat

_SUFFIXES_OF = {
    "text": ".txt .text .md",
    "csv": ".csv .tsv .tab",
    "xlsx": ".xlsx .xlsm",
    "jsonl": ".jsonl .ndjson",
    "parquet": ".parquet",
    "docx": ".docx",
    "pdf": ".pdf",
    "html": ".html .htm .xhtml",
    "subtitles": ".srt .vtt .ass .ssa",
    "zip": ".zip",
    "conll": ".conll",
    "conllu": ".conllu",
    "eaf": ".eaf",
}
SUFFIXES = {suffix: kind for kind, names in _SUFFIXES_OF.items() for suffix in names.split()}
BINARY_KINDS = ("xlsx", "docx", "zip", "pdf", "parquet")

_SIGNATURES = {
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "pdf": rb"\s*%PDF-",
    "parquet": rb"PAR[1E][\0-\x1f]",
}
_UNREADABLE = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*": "is an image, not text",
    rb"\xd0\xcf\x11\xe0": "is an old or password-protected Office file; save it as .docx or .xlsx",
    rb"\{\\rtf": "is an RTF document, which pylid cannot read; save it as .txt or .docx",
    rb"\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a|\x04\x22\x4d\x18": (
        "is compressed, but not with gzip, bzip2, xz or zip; unpack it first"
    ),
    rb"ARROW1\0": "is an Arrow or Feather file; save it as Parquet",
}
_OPENINGS = {
    "html": re.compile(r"(<\?xml[^>]*>\s*)?<(!doctype html|html[\s>])", re.IGNORECASE),
    "subtitles": re.compile(r"WEBVTT\b|\[Script Info\]|\d+\s*\n[\d:]+[,.]\d+ *--> *\d"),
}


def is_readable(name: str) -> bool:
    """Whether a file that was only found in a folder is worth opening."""
    suffix = plain_suffix(name)
    return suffix in SUFFIXES or (is_named_compressed(name) and suffix in ("", ".json"))


def binary_kind(source: Source, start: bytes) -> str | None:
    """None for what may be text."""
    if plain_suffix(source.name) in (".tar", ".tgz"):
        raise source.error("is a tar archive; unpack it first")
    for signature, cause in _UNREADABLE.items():
        if re.match(signature, start, re.DOTALL):
            raise source.error(cause)
    return next((kind for kind, mark in _SIGNATURES.items() if re.match(mark, start)), None)


def named_kind(name: str) -> str:
    return {**SUFFIXES, ".json": "jsonl"}.get(plain_suffix(name), "text")


def text_kind(name: str, head: Sequence[str], options: ReadOptions) -> str:
    named = named_kind(name)
    if named in ("text", "csv") and options.column is None:
        named = annotated_kind(head, options) or named
    if named != "text":
        return named
    opening = "\n".join(head[:5]).lstrip()
    if marked := next((kind for kind, mark in _OPENINGS.items() if mark.match(opening)), None):
        return marked
    if looks_like_chat(head, os.path.basename(name)):
        return "whatsapp"
    if looks_like_jsonl(head):
        return "jsonl"
    if options.column is not None or (options.unit is None and looks_delimited(head)):
        return "csv"
    return "text"
