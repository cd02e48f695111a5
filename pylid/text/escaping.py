"""Keeping users' text inert in a terminal, a spreadsheet and JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Callable

# Besides C0 and C1: line separators, and the bidi overrides that reorder what follows them.
_UNSAFE = r"\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = re.compile(f"[{_UNSAFE}]")
_FORMULA = re.compile(r"[\s\0]*[=+\-@]")
# A spreadsheet runs neither a number, nor one that a space parts from what follows: "-1,50 €",
# "+49 171 2345670". Calls and links to other programs are defused all the same.
_CANNOT_RUN = re.compile(
    r"\s*[+-]++\s*"
    r"|\s*[+-] ?[$€£¥₹]?[\d.,]+(?:[eE][+-]?\d+)?[%$€£¥₹]?(?:\s+(?:[\w($€£¥₹%][^|=(]*)?)?"
)
_encode_json = json.JSONEncoder(ensure_ascii=False, default=str).encode


def without_controls(text: str) -> str:
    r"""Control characters spelled out, except for tabs and line feeds.

    >>> print(without_controls("\x1b[2Jhello"))
    \x1b[2Jhello
    """
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def printable(text: str) -> str:
    """The text on one line that is safe to show in a terminal."""
    return without_controls(text).replace("\n", " ").replace("\t", " ")


def defused(cell: str) -> str:
    """A CSV cell that a spreadsheet will not run as a formula.

    >>> defused("=1+1"), defused("-5")
    ("'=1+1", '-5')
    """
    return f"'{cell}" if _FORMULA.match(cell) and not _CANNOT_RUN.fullmatch(cell) else cell


def to_json(value: object, encode: Callable[[object], str] = _encode_json) -> str:
    """One line of JSON that holds no raw control character, yet parses to the exact value."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", encode(value))
