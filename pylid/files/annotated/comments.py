"""A record's other fields, as the `# key = value` comments of CoNLL and CoNLL-U."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping

from pylid.files.column_names import unused_name
from pylid.files.source import Record
from pylid.text.escaping import printable, to_json


def comment_lines(
    record: Record, fields: Mapping[str, object], own: Mapping[str, str]
) -> list[str]:
    """The fields, then the format's `own` comments. Empty values are left out, but for the text."""
    kept = {
        unused_name(key, fields, "original_") if key in own else key: value
        for key, value in fields.items()
        if value not in (None, "", record.text)
    }
    if record.problem:
        kept["error"] = record.problem
    lines = [f"# {printable(key)} = {quoted(value)}" for key, value in kept.items()]
    return lines + [f"# {key} = {value}" for key, value in own.items() if value or key == "text"]


def quoted(value: object) -> str:
    """The value as it is, or as a JSON string where one plain line cannot hold it exactly."""
    text = to_json(value) if isinstance(value, dict | list) else str(value)
    return text if text == printable(text).strip() and not text.startswith('"') else to_json(text)


def comment_fields(comments: Iterable[str]) -> dict[str, str]:
    """The values, still quoted.

    >>> comment_fields(["sent_id=1", "a remark", "why = x = y"])
    {'sent_id': '1', 'why': 'x = y'}
    """
    pairs = (comment.partition(" = " if " = " in comment else "=") for comment in comments)
    return {key.strip(): value.strip() for key, is_pair, value in pairs if is_pair and key.strip()}


def unquoted(value: str) -> str:
    try:
        return str(json.loads(value)) if value.startswith('"') else value
    except ValueError:  # another program's comment, which merely opens with a quotation
        return value
