"""The text of a PDF, read through pypdf."""

from __future__ import annotations

import itertools
import logging
from collections.abc import Iterator
from typing import IO

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError

from pylid.files.plain import read_pages, read_plain
from pylid.files.source import ReadOptions, Source

# Unless the program has set up logging, each flaw that pypdf mends would be printed.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def read_pdf(source: Source, stream: IO[bytes], options: ReadOptions) -> None:
    ahead, pages = itertools.tee(_pages(source, stream))
    if not any(ahead):
        raise source.error("has no text, as with a scan; run it through OCR first")
    if options.unit == "page":
        read_pages(source, pages)
    else:
        lines = (line for page in pages for line in (*page.splitlines(), ""))
        read_plain(source, lines, options.unit or "whole")


def _pages(source: Source, stream: IO[bytes]) -> Iterator[str]:
    read = blank = 0
    with source.reporting_damage():
        try:
            pages = pypdf.PdfReader(stream).pages
            source.progress = lambda: read / len(pages)
            for page in pages:
                text = page.extract_text().strip()
                read, blank = read + 1, blank + (not text)
                yield text
        except (FileNotDecryptedError, DependencyError):  # pypdf alone cannot undo AES
            raise source.error("is encrypted; save a copy without protection") from None
    if 0 < blank < read:
        source.note(f"no text on {blank:,} of its {read:,} pages, which may be scans")
