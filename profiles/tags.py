"""Codes, other spellings and other names of tags, from the IANA registry and `facts/tags.toml`."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache
from typing import Any

import langcodes
from language_data.registry_parser import parse_registry

from profiles import facts


@cache
def _registry(kind: str) -> dict[str, dict[str, Any]]:
    records = (record for record in parse_registry() if record["Type"] == kind)
    return {record.get("Subtag") or record["Tag"].lower(): record for record in records}


def _alpha3(code: str, variant: str) -> str:
    return str(langcodes.Language.get(code, normalize=False).to_alpha3(variant))


def three_letter_codes() -> dict[str, str]:
    """The ISO 639-3 code of every two-letter code in use."""
    return {
        code: _alpha3(code, "T")
        for code, record in _registry("language").items()
        if len(code) == 2 and "Deprecated" not in record
    }


def aliases(tags: Collection[str]) -> dict[str, str]:
    """Other spellings of `tags`, in lower case."""
    listed = facts.about("tags")["aliases"]
    found = {alias: tag for tag, spellings in listed.items() for alias in spellings.split()}
    for code in three_letter_codes().keys() & {tag.partition("-")[0] for tag in tags}:
        for variant in ("T", "B"):
            found.setdefault(_alpha3(code, variant), code)
    for old, record in _registry("grandfathered").items():
        new = record.get("Preferred-Value", "").partition("-")[0]
        found[old] = found.get(new, new)
    reachable = {*tags, *(tag.partition("-")[0] for tag in tags)}
    return {a: tag for a, tag in sorted(found.items()) if tag in reachable and a not in tags}


def members(tags: Collection[str]) -> dict[str, list[str]]:
    """The members of each macrolanguage among `tags`, but for those with a two-letter code."""
    found = defaultdict(list)
    for code, record in _registry("language").items():
        if len(code) == 3 and record.get("Macrolanguage") in tags:
            found[record["Macrolanguage"]].append(code)
    return dict(sorted(found.items()))


def other_names(tag: str, name: str) -> tuple[str, ...]:
    """The names that a language has besides `name`."""
    registered = _registry("language").get(tag, {}).get("Description", [])
    names = [re.sub(r" \(.*\)", "", each) for each in registered]
    names += facts.about("tags")["other_names"].get(tag, [])
    return tuple(each for each in dict.fromkeys(names) if not name.startswith(each))
