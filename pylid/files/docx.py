"""The paragraphs of a Word document's body, tables and text boxes."""

from __future__ import annotations

import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

from pylid.files.archives import check_members
from pylid.files.plain import read_plain
from pylid.files.source import ReadOptions, Source
from pylid.text.inputs import MAX_TEXT_LENGTH

BODY = re.compile(r"word/document\d*\.xml")
STYLES = "word/styles.xml"

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Tab stops, text moved elsewhere, the second copy of a text box, and pronunciation guides.
_NOT_TEXT = frozenset({"pPr", "moveFrom", "del", "Fallback", "rt"})
# Properties, and the elements that they can hide. The last marks a form field's own prompt.
_HIDERS = {"vanish": "r", "rStyle": "r", "pStyle": "p", "showingPlcHdr": "sdt"}


def read_docx(source: Source, archive: zipfile.ZipFile, options: ReadOptions) -> None:
    body = next(member for member in archive.infolist() if BODY.fullmatch(member.filename))
    check_members(source, [body])
    unit = options.unit if options.unit in ("page", "whole") else "line"
    read_plain(source, _paragraphs(source, archive, body), unit, counter="paragraph")


def _paragraphs(source: Source, archive: zipfile.ZipFile, body: zipfile.ZipInfo) -> Iterator[str]:
    paragraphs: list[list[str]] = []  # a text box puts paragraphs inside a paragraph
    parents: list[ElementTree.Element] = []
    hiding: set[ElementTree.Element] = set()  # the open elements whose text is not shown
    with source.reporting_damage(), archive.open(body) as stream:
        source.progress = lambda: 1.0 if stream.closed else stream.tell() / body.file_size
        hidden_styles = _hidden_styles(source, archive)
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            name = _name(element)
            if event == "start":
                if name in _NOT_TEXT:
                    hiding.add(element)
                elif name == "p":
                    paragraphs.append([])
                parents.append(element)
                continue
            parents.pop()
            if parents:
                parents[-1].remove(element)  # or the whole tree would stay in memory
            if name in _HIDERS and len(parents) > 1 and _name(parents[-2]) == _HIDERS[name]:
                if _value(element) in hidden_styles if "Style" in name else _is_on(element):
                    hiding.add(parents[-2])
                else:
                    hiding.discard(parents[-2])
            elif hiding:
                hiding.discard(element)
                if name == "p":
                    paragraphs.pop()
            elif name == "p":
                yield _finished(source, paragraphs.pop())
            elif paragraphs and name == "t":
                paragraphs[-1].append(element.text or "")
            elif paragraphs and name in _CHARACTERS:
                paragraphs[-1].append(_CHARACTERS[name])


def _hidden_styles(source: Source, archive: zipfile.ZipFile) -> set[str]:
    if STYLES not in archive.namelist():
        return set()
    check_members(source, [archive.getinfo(STYLES)])
    return {
        _value(style, "styleId")
        for style in ElementTree.fromstring(archive.read(STYLES))
        if any(map(_is_on, style.findall("{*}rPr/{*}vanish")))
    }


def _name(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def _value(element: ElementTree.Element, attribute: str = "val") -> str:
    return element.get(element.tag.removesuffix(_name(element)) + attribute, "")


def _is_on(switch: ElementTree.Element) -> bool:
    return _value(switch) not in ("0", "false", "off")


def _finished(source: Source, pieces: list[str]) -> str:
    if sum(map(len, pieces)) > MAX_TEXT_LENGTH:
        raise source.error(
            f"a paragraph is longer than the limit of {MAX_TEXT_LENGTH:,} characters"
        )
    return "".join(pieces)
