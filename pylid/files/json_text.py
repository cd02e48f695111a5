"""JSON in and out with every number's digits kept, which floats alone would round."""

from __future__ import annotations

import json
import os
import re

from pylid.files.source import Shown
from pylid.text.escaping import to_json

_NUMBER = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?", re.ASCII)
# `json` cannot be given digits to write, so they go in as a marked string and lose its quotes.
_MARK = os.urandom(16).hex()


def _number(digits: str) -> float | Shown:
    number = float(digits)
    if repr(number) == digits:
        return number
    return Shown(number if repr(number).rstrip("0") == digits.rstrip("0") else digits, digits)


def _plain(value: object) -> object:
    if not isinstance(value, Shown):
        return str(value)
    if isinstance(value.value, int | float | str) and _NUMBER.fullmatch(value.text):
        return f"{_MARK}{value.text}{_MARK}"
    return value.text if value.text.isdecimal() else value.value  # a postcode keeps its zeros


parse_json = json.JSONDecoder(strict=False, parse_float=_number).decode  # a raw tab is plain enough
_encode = json.JSONEncoder(ensure_ascii=False, default=_plain).encode


def json_text(value: object) -> str:
    """
    >>> json_text(parse_json('[1.10, 1e400, "1.10"]'))
    '[1.10, 1e400, "1.10"]'
    """
    return to_json(value, _encode).replace(f'"{_MARK}', "").replace(f'{_MARK}"', "")
