"""Why an answer is `und`, in words."""

from __future__ import annotations

from collections.abc import Mapping

from pylid.text.escaping import printable

REASONS = {
    "no-text": "no words to go by",
    "not-language": "not like any language",
    "unknown-language": "probably a language that pylid lacks",
    "not-a-candidate": "in none of the languages given",
    "unsure": "less sure than --min-confidence",
}


def why_undetermined(reason: str, nearest: str | None, names: Mapping[str, str]) -> str:
    """
    >>> why_undetermined("unknown-language", "fi", {"fi": "Finnish"})
    'probably a language that pylid lacks; the nearest is fi Finnish'
    """
    if nearest is None:
        return REASONS[reason]
    closest = "nearest" if reason == "unknown-language" else "likeliest"
    return printable(
        f"{REASONS[reason]}; the {closest} is {nearest} {names.get(nearest, '')}"
    ).strip()
