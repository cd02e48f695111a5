"""The text that a browser would show of a web page, parsed as one would by JustHTML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import Any

from justhtml import JustHTML

from pylid.files.plain import read_plain, whole_file
from pylid.files.source import ReadOptions, Source

# After the HTML standard's own style sheet, with the stand-ins for scripts, frames and media.
_UNSEEN = re.compile(
    "head|title|script|style|template|noscript|noembed|noframes|iframe|datalist|rp|rt"
    "|audio|video|canvas|desc|metadata|annotation|[#!].*"
)
_BLOCKS = re.compile(
    "address|article|aside|blockquote|button|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|menu|nav|[ou]l|option|p|pre"
    "|section|summary|table|t[dhr]|textarea"
)
_HIDING_STYLE = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)


def read_html(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    unit = options.unit or "whole"
    blocks = _blocks(source, whole_file(source, lines))
    read_plain(source, blocks, "line" if unit == "paragraph" else unit, counter="paragraph")


def _blocks(source: Source, markup: str) -> Iterator[str]:
    """Each paragraph, heading, item or cell that has text."""
    with source.reporting_damage():
        pending: list[Any] = [None, *reversed(JustHTML(markup, sanitize=False).root.children or ())]
    pieces: list[str] = []
    while pending:
        node = pending.pop()
        if node is None:  # a block starts or ends here
            if text := " ".join("".join(pieces).split()):
                yield text
            pieces.clear()
        elif node.name == "#text":
            pieces.append(node.data)
        elif node.name == "br":
            pieces.append(" ")
        elif _is_shown(node):
            edge = [None] if _BLOCKS.fullmatch(node.name) else []
            pending += [*edge, *reversed(node.children), *edge]


def _is_shown(element: Any) -> bool:
    return not (
        _UNSEEN.fullmatch(element.name)
        or "hidden" in element.attrs
        or _HIDING_STYLE.search(element.attrs.get("style") or "")
        or (element.name == "dialog" and "open" not in element.attrs)
    )
