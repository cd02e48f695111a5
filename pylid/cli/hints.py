"""Hints, worded as the command's flags."""

from __future__ import annotations

from collections.abc import Iterable

from pylid.errors import Hint

_FLAG_NAMES = {"unit": "by", "kind": "input-format"}  # the others are named as in Python


def advised(message: str, hints: Iterable[Hint]) -> str:
    """The message, followed by what to type.

    >>> advised("row 1 is a header", [Hint("header", False, "if it is data")])
    'row 1 is a header; if it is data, give --no-header'
    >>> advised("too long", [Hint("unit", "line")])
    'too long; give --by line'
    """
    advice = (f"{hint.when}, give {_flag(hint)}".removeprefix(", ") for hint in hints)
    return "; ".join([message, *advice])


def _flag(hint: Hint) -> str:
    name = _FLAG_NAMES.get(hint.option, hint.option.replace("_", "-"))
    if isinstance(hint.value, str):
        return f"--{name} {hint.value}"
    return f"--no-{name}" if hint.value is False else f"--{name}"
