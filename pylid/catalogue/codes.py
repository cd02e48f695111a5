"""How a tag stands in ISO 639-3: its three-letter code, and its macrolanguage."""

from functools import cache

from pylid.catalogue.languages import index


def iso639_3(tag: str) -> str:
    """The three-letter code of a tag in pylid's spelling. A private tag is `mis`, "uncoded".

    >>> [iso639_3(tag) for tag in ("de", "zh-Hant", "trp", "fa-AF", "und", "x-mine")]
    ['deu', 'zho', 'trp', 'prs', 'und', 'mis']
    """
    codes: dict[str, str] = index()["codes"]
    language = tag.partition("-")[0]
    return codes.get(tag) or codes.get(language) or (language if len(language) == 3 else "mis")


@cache
def _macrolanguages() -> dict[str, str]:
    return {member: tag for tag, members in index()["members"].items() for member in members}


def macrolanguage(tag: str) -> str | None:
    """The shipped language of which ISO 639-3 counts a tag a variety, if any.

    A language with a two-letter code stands alone, so Indonesian is not a variety of Malay.

    >>> [macrolanguage(tag) for tag in ("arz", "yue", "fa-AF", "ar", "id")]
    ['ar', 'zh', 'fa', None, None]
    """
    return _macrolanguages().get(iso639_3(tag))
