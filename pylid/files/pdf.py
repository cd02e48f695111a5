"""The text of a PDF, read through pypdf."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterator
from typing import IO, Any

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError

from pylid.files.plain import read_pages, read_plain
from pylid.files.source import ReadOptions, Source

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # or it prints each flaw that it mends

_GLYPH_NUMBERS = ("/Identity-H", "/Identity-V")
_MOST_LOST = 0.1  # of the glyphs: more than bullets and symbols would account for


def read_pdf(source: Source, stream: IO[bytes], options: ReadOptions) -> None:
    ahead, pages = itertools.tee(_pages(source, stream))
    if not any(ahead):
        raise source.error("has no text, as with a scan; run it through OCR")
    if options.unit == "page":
        read_pages(source, pages)
    else:
        lines = (line for page in pages for line in (*page.splitlines(), ""))
        read_plain(source, lines, options.unit or "whole")


def _pages(source: Source, stream: IO[bytes]) -> Iterator[str]:
    read = lacking = kept = lost = 0
    with source.reporting_damage():
        try:
            pages = pypdf.PdfReader(stream).pages
            source.progress = lambda: read / len(pages)
            for text, left_out in map(_text, pages):
                read, lacking = read + 1, lacking + bool(left_out or not text)
                kept, lost = kept + len(text), lost + left_out
                yield text
        except (FileNotDecryptedError, DependencyError):  # pypdf alone cannot undo AES
            raise source.error("is encrypted; save a copy without protection") from None
    if lost > _MOST_LOST * (kept + lost):
        raise source.error("has fonts that do not say which letters they draw; run it through OCR")
    if lacking and kept:
        source.note(f"text is missing from {lacking:,} of its {read:,} pages, which may be scans")


def _text(page: pypdf.PageObject) -> tuple[str, int]:
    """A page's text, and how many glyphs are left out of it because no font names their letters."""
    named: list[str] = []
    unnamed: list[str] = []

    def sort(piece: str, _matrix: Any, _text_matrix: Any, font: Any, _size: Any) -> None:
        numbered = font and "/ToUnicode" not in font and font.get("/Encoding") in _GLYPH_NUMBERS
        (unnamed if numbered or set(piece) == {"\ufffd"} else named).append(piece)

    text = page.extract_text(visitor_text=sort)
    return ("".join(named) if unnamed else text).strip(), sum(map(len, unnamed))
