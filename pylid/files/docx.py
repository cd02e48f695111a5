"""The paragraphs of a Word document's body, tables and text boxes."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from pylid.files.archives import check_members, reporting_damage
from pylid.files.plain import read_plain
from pylid.files.source import ReadOptions, Source
from pylid.text.inputs import MAX_TEXT_LENGTH

BODY = re.compile(r"word/document\d*\.xml")

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, text moved elsewhere, the second copy of a text box, and pronunciation guides.
_NOT_TEXT = frozenset({"pPr", "moveFrom", "del", "Fallback", "rt"})


def read_docx(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> None:
    body = next(member for member in archive.infolist() if BODY.fullmatch(member.filename))
    check_members(source, [body])
    unit = "whole" if options.unit == "whole" else "line"
    read_plain(source, _paragraphs(source, archive, body), unit, counter="paragraph")


def _paragraphs(source: Source, archive: zipfile.ZipFile, body: zipfile.ZipInfo) -> Iterator[str]:
    paragraphs: list[list[str]] = []  # a text box puts paragraphs inside a paragraph
    parents: list[ElementTree.Element] = []
    hidden = 0
    with reporting_damage(source), archive.open(body) as stream:
        source.progress = lambda: 1.0 if stream.closed else stream.tell() / body.file_size
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            name = element.tag.rpartition("}")[2]
            if event == "start":
                parents.append(element)
                hidden += name in _NOT_TEXT
                if name == "p" and not hidden:
                    paragraphs.append([])
                continue
            parents.pop()
            if parents:
                parents[-1].remove(element)  # or the whole tree would stay in memory
            if hidden:
                hidden -= name in _NOT_TEXT
            elif name == "p":
                yield _finished(source, paragraphs.pop())
            elif paragraphs and name == "t":
                paragraphs[-1].append(element.text or "")
            elif paragraphs and name in _CHARACTERS:
                paragraphs[-1].append(_CHARACTERS[name])


def _finished(source: Source, pieces: list[str]) -> str:
    if sum(map(len, pieces)) > MAX_TEXT_LENGTH:
        raise source.error(
            f"a paragraph is longer than the limit of {MAX_TEXT_LENGTH:,} characters"
        )
    return "".join(pieces)
