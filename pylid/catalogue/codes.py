"""A tag in other systems of codes, and the language that it is a variety of."""

from functools import cache

from pylid.catalogue.languages import NO_LANGUAGE, UNDETERMINED, index, shipped
from pylid.errors import PylidError

CODES = ("bcp47", "iso639-1", "iso639-3", "flores")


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


def folded(tag: str) -> str:
    """The language itself: no script or region, and the macrolanguage for one of its varieties.

    >>> [folded(tag) for tag in ("arz", "zh-Hant", "hi-Latn", "fa-AF", "id", "x-mine")]
    ['ar', 'zh', 'hi', 'fa', 'id', 'x-mine']
    """
    return tag if tag.startswith("x-") else macrolanguage(tag) or tag.partition("-")[0]


def code(tag: str, codes: str, *, fold: bool = False) -> str:
    """A tag that pylid gave, in one of `CODES`. A language with no ISO 639-1 code keeps its own.

    `fold` gives the code of `folded(tag)`, but a FLORES code keeps the tag's script.

    >>> code("hi-Latn", "flores", fold=True), code("yue", "flores", fold=True)
    ('hin_Latn', 'zho_Hant')
    >>> [code("zh-Hant", codes) for codes in CODES], code("trp", "iso639-1")
    (['zh-Hant', 'zh', 'zho', 'zho_Hant'], 'trp')
    """
    if codes not in CODES:
        raise PylidError(f"unknown codes {codes!r:.40}; choose from {', '.join(CODES)}")
    meant = folded(tag) if fold else tag
    if codes == "bcp47" or tag in (UNDETERMINED, NO_LANGUAGE):
        return meant
    if codes != "flores":
        short = meant.partition("-")[0]
        return short if codes == "iso639-1" and len(short) == 2 else iso639_3(meant)
    language, *subtags = tag.split("-")
    named = (subtag for subtag in subtags if len(subtag) == 4 and subtag.istitle())
    usual = shipped().get(tag) or shipped().get(language)
    script = next(named, usual.script if usual else "Zyyy")
    return "_".join(index()["flores"].get(part, part) for part in (iso639_3(meant), script))
