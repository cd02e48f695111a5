"""The shipped languages, as `index.json` lists them."""

import json
from dataclasses import dataclass
from functools import cache
from typing import Any

from pylid.errors import PylidError
from pylid.resources import DATA

FORMAT_VERSION = 2

UNDETERMINED = "und"
NO_LANGUAGE = "zxx"

# Someone who adds a language expects to meet it: it starts level with a national one.
OWN_PRIOR = -2.0


@dataclass(frozen=True, slots=True)
class Language:
    """A language that pylid can name. The defaults describe a user's own profile."""

    tag: str  # BCP 47, with a script only where it is not the language's usual one
    name: str  # in English
    autonym: str  # in the language itself, or the English name where that is not known
    script: str  # ISO 15924
    other_names: tuple[str, ...] = ()  # that people also search by
    source: str = "your own text"  # what it was learnt from, in words
    tested: float | None = None  # percent of held-out lines named rightly; None if it has no test
    prior: float = OWN_PRIOR  # ln of how likely it is before any text is read, English being 0


@cache
def index() -> dict[str, Any]:
    """The contents of `index.json`, which `profiles/index.py` writes."""
    contents: dict[str, Any] = json.loads((DATA / "index.json").read_bytes())
    if contents["format"] != FORMAT_VERSION:
        raise PylidError(
            f"{DATA} holds format {contents['format']}, not {FORMAT_VERSION}: reinstall"
        )
    return contents


@cache
def shipped() -> dict[str, Language]:
    """Every shipped language by tag, with those of one script together."""
    sources = index()["sources"]
    return {
        tag: Language(tag, name, autonym or name, script, tuple(names), sources[source], *figures)
        for tag, name, autonym, script, names, source, *figures in index()["languages"]
    }


def guest() -> str:
    """The tag of the language whose words turn up in every other."""
    return str(index()["guest"])
