"""The shipped languages, and the many ways to spell their tags."""

import difflib
import json
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

from pylid.errors import PylidError, UnknownLanguageError
from pylid.resources import DATA

FORMAT_VERSION = 1

UNDETERMINED = "und"
NO_LANGUAGE = "zxx"

_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?P<variants>(?:-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))*)(?P<private>-x(?:-[a-z0-9]{1,8})+)?"
)
_PRIVATE_TAG = re.compile(r"x(?:-[a-z0-9]{1,8})+")


@dataclass(frozen=True, slots=True)
class Language:
    """A language that pylid can name."""

    tag: str  # BCP 47, with a script only where it is not the language's usual one
    name: str  # in English
    autonym: str  # in the language itself
    script: str  # ISO 15924


@cache
def _index() -> dict[str, Any]:
    index: dict[str, Any] = json.loads((DATA / "index.json").read_bytes())
    if index["format"] != FORMAT_VERSION:
        raise PylidError(f"{DATA} holds format {index['format']}, not {FORMAT_VERSION}: reinstall")
    return index


@cache
def shipped() -> dict[str, Language]:
    """Every shipped language by tag, with those of one script together."""
    return {row[0]: Language(*row[:4]) for row in _index()["languages"]}


@cache
def tiers() -> dict[str, int]:
    """How widely each shipped language is written, from 0 (English) down."""
    return {row[0]: row[4] for row in _index()["languages"]}


def parse_tag(spelling: str) -> tuple[str, bool]:
    """A tag in pylid's spelling, and whether it was given with a script or as one variety."""
    if not isinstance(spelling, str):
        raise TypeError(
            f"a language tag must be a str, not {type(spelling).__name__}: {spelling!r}"
        )
    lower = spelling.strip().lower().replace("_", "-")
    if _PRIVATE_TAG.fullmatch(lower):
        return lower, True
    parts = _TAG.fullmatch(lower)
    if not parts:
        raise unknown_language(spelling, shipped().values())
    aliases: dict[str, str] = _index()["aliases"]
    tag = aliases.get(parts["language"], parts["language"])
    regional = aliases.get(f"{tag}-{parts['region']}")
    script = (parts["script"] or "").title()
    if script:
        tag = tag if tag in shipped() and shipped()[tag].script == script else f"{tag}-{script}"
        tag = aliases.get(tag.lower(), tag)
    elif regional:
        tag = regional
    return tag + (parts["private"] or ""), bool(script or regional or parts["private"])


def canonical_tag(spelling: str) -> str:
    """A tag as pylid spells it. A well-formed tag need not be a shipped one.

    >>> [canonical_tag(tag) for tag in ("DEU", "de-AT", "zh_TW", "no", "sr-Cyrl", "x-mine")]
    ['de', 'de', 'zh-Hant', 'nb', 'sr', 'x-mine']
    """
    return parse_tag(spelling)[0]


def unknown_language(spelling: str, known: Collection[Language]) -> UnknownLanguageError:
    """The error for a tag that is not among `known`, with the nearest one that is."""
    by_spelling = {
        key.lower(): language
        for language in known
        for key in (language.autonym, language.name, language.tag)
    }
    for alias, tag in _index()["aliases"].items():
        if tag.lower() in by_spelling:
            by_spelling.setdefault(alias, by_spelling[tag.lower()])
    message = f"unknown language tag {spelling[:60]!r}"
    for key in difflib.get_close_matches(spelling[:60].lower(), by_spelling, n=1, cutoff=0):
        message += f"; did you mean {by_spelling[key].tag!r} ({by_spelling[key].name})?"
    return UnknownLanguageError(message)
