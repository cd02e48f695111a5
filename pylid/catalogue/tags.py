"""The many ways to spell a language's tag, and what to suggest when a spelling is none of them."""

import difflib
import re
import unicodedata
from collections.abc import Collection

from pylid.catalogue.codes import macrolanguage
from pylid.catalogue.languages import Language, index, shipped
from pylid.errors import UnknownLanguageError

# BCP 47, section 2.1. Variants and extensions are read and passed over.
_TAG = re.compile(
    r"(?P<language>[a-z]{2,3})(?:-(?P<member>[a-z]{3}))?"
    r"(?:-(?P<script>[a-z]{4}))?(?:-(?P<region>[a-z]{2}|[0-9]{3}))?"
    r"(?:-(?:[a-z0-9]{5,8}|[0-9][a-z0-9]{3}))*"
    r"(?:-[0-9a-wyz](?:-[a-z0-9]{2,8})+)*"
    r"(?P<private>-x(?:-[a-z0-9]{1,8})+)?"
)
_PRIVATE_TAG = re.compile(r"x(?:-[a-z0-9]{1,8})+")
_LONGEST_SHOWN = 60
# A slip of one letter in a name of six passes. Among shorter names, a near one is any at all.
_LEAST_LIKENESS, _SHORTEST_MISSPELT = 0.82, 5


def _usual_script(tag: str, script: str) -> bool:
    usual = shipped()[tag].script if tag in shipped() else None
    return usual == script or (usual == "Hani" and script in ("Hans", "Hant"))


def parse_tag(spelling: str) -> tuple[str, bool]:
    """A tag in pylid's spelling, and whether it was given with a script or as one variety."""
    if not isinstance(spelling, str):
        raise TypeError(
            f"a language tag must be a str, not {type(spelling).__name__}: {spelling!r}"
        )
    lower = spelling.strip().lower().replace("_", "-")
    if _PRIVATE_TAG.fullmatch(lower):
        return lower, True
    aliases: dict[str, str] = index()["aliases"]
    parts = _TAG.fullmatch(lower)
    if not parts or (parts["member"] and macrolanguage(parts["member"]) != parts["language"]):
        if lower in aliases:  # one of BCP 47's irregular tags, such as i-navajo
            return aliases[lower], False
        raise unknown_language(spelling, shipped().values())
    language = parts["member"] or parts["language"]
    tag = aliases.get(language, language)
    script = (parts["script"] or "").title()
    regional = aliases.get(f"{tag}-{parts['region']}")
    if script and not _usual_script(tag, script):
        language = tag.partition("-")[0]
        tag = language if _usual_script(language, script) else f"{language}-{script}"
        tag = aliases.get(tag.lower(), tag)
    elif regional and (not script or _usual_script(regional, script)):
        tag = regional
    elif lower in aliases:
        tag = aliases[lower]
    return tag + (parts["private"] or ""), bool(script or regional or parts["private"])


def canonical_tag(spelling: str) -> str:
    """A tag as pylid spells it. A well-formed tag need not be a shipped one.

    >>> [canonical_tag(tag) for tag in ("DEU", "de-AT", "zh_TW", "no", "sr-Cyrl", "x-mine")]
    ['de', 'de', 'zh-Hant', 'nb', 'sr', 'x-mine']
    """
    return parse_tag(spelling)[0]


def _plain(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name).casefold()))


def nearest_language(spelling: str, known: Collection[Language]) -> Language | None:
    """The language meant by a name, a country's code, a variety's tag or a slight misspelling."""
    likeliest_first = sorted(known, key=lambda language: (-language.prior, language.tag))
    by_name: dict[str, Language] = {}
    for language in likeliest_first:
        by_name.setdefault(_plain(language.name), language)
    for language in likeliest_first:
        short_name = language.name.partition(" (")[0]
        for name in (short_name, *language.other_names, language.autonym, language.tag):
            by_name.setdefault(_plain(name), language)
    wanted = _plain(spelling[:_LONGEST_SHOWN])
    wanted = index()["mistaken"].get(wanted) or macrolanguage(wanted) or wanted
    if wanted in by_name or len(wanted) < _SHORTEST_MISSPELT:
        return by_name.get(wanted) if wanted else None
    # Writers seldom slip on the first letter, and names that differ there are other languages.
    alike = [name for name in by_name if name[:1] == wanted[0]]
    matches = difflib.get_close_matches(wanted, alike, cutoff=_LEAST_LIKENESS)
    return max((by_name[name] for name in matches), key=lambda each: each.prior, default=None)


def unknown_language(spelling: str, known: Collection[Language]) -> UnknownLanguageError:
    """The error for a tag that is not among `known`, with the one that may have been meant."""
    message = f"unknown language tag {spelling[:_LONGEST_SHOWN]!r}"
    if nearest := nearest_language(spelling, known):
        message += f"; did you mean {nearest.tag!r} ({nearest.name})?"
    return UnknownLanguageError(message)
