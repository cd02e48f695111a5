"""The calls of `Identifier` as plain functions, over the shipped languages."""

from collections.abc import Iterable
from functools import cache

from pylid.catalogue import Language
from pylid.catalogue.candidates import Languages
from pylid.identifier import Identifier
from pylid.results import Explanation, Identification, Identifications
from pylid.tagging.results import Tagging


@cache
def _default() -> Identifier:
    return Identifier()


def identify(
    text: str,
    *,
    languages: Languages = None,
    method: str = "words",
    min_confidence: float = 0.0,
    fold: bool = False,
) -> Identification:
    """Say which language a text is in. An answer under `min_confidence` becomes "und".

    `fold` counts varieties and scripts as their language: `arz` as `ar`, `zh-Hant` as `zh`.

    >>> identify("Wo ist der Bahnhof?").language
    'de'
    """
    return _default().identify(
        text, languages=languages, method=method, min_confidence=min_confidence, fold=fold
    )


def identify_many(
    texts: Iterable[str | None],
    *,
    languages: Languages = None,
    method: str = "words",
    min_confidence: float = 0.0,
    fold: bool = False,
) -> Identifications:
    """`identify` for each text, many times faster. A missing value (None, NaN) gives "und"."""
    return _default().identify_many(
        texts, languages=languages, method=method, min_confidence=min_confidence, fold=fold
    )


def tag(text: str, *, languages: Languages = None) -> Tagging:
    """Say which language each word of a text is in."""
    return _default().tag(text, languages=languages)


def tag_many(texts: Iterable[str | None], *, languages: Languages = None) -> list[Tagging]:
    """Tag the messages of one conversation. Its languages are chosen over all of them."""
    return _default().tag_many(texts, languages=languages)


def explain(text: str, *, languages: Languages = None, method: str = "words") -> Explanation:
    """Say what set the winner apart from the runner-up."""
    return _default().explain(text, languages=languages, method=method)


def languages() -> list[Language]:
    """The shipped languages, by tag."""
    return _default().languages()
