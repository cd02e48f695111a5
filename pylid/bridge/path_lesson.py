"""The numbers behind the lesson on the Viterbi trellis."""

from pylid import Settings, Trellis
from pylid.bridge.session import Json, Session
from pylid.catalogue import NO_LANGUAGE, shipped
from pylid.errors import PylidError

MAX_WORDS = 24
MAX_LANGUAGES = 4


def trace_path(
    session: Session,
    text: str,
    lexicon: float,
    stay: float,
    languages: list[str] | None = None,
    limits: list[tuple[float, float]] | None = None,
) -> Json:
    """The trellis of the text's first words. A cost is a negative log-probability.

    `limits` are the sliders' extreme pairs of `lexicon` and `stay`. Given those, "fixed" says
    whether they all leave the path as it is.
    """
    tagging = session.identifier.tag(text)
    words = [token.text for token in tagging.tokens if token.language != NO_LANGUAGE]
    if not words:
        raise PylidError("the text has no words to find a path through")
    text = " ".join(words[:MAX_WORDS])  # a trellis would stop at the first full stop
    if languages and len(languages) > MAX_LANGUAGES:
        raise PylidError(f"the drawing has room for {MAX_LANGUAGES} languages; remove some")
    tags = languages or []
    if len(tags) < 2:
        tags = _with_rivals(session, text, tags or list(tagging.languages))

    trellis = _trellis(session, text, tags, lexicon, stay)
    extremes = (_trellis(session, text, tags, *pair).path for pair in limits or ())
    return {
        "fixed": all(path == trellis.path for path in extremes) if limits else None,
        "words": list(trellis.words),
        "whole": len(words) <= MAX_WORDS,
        "languages": list(trellis.languages),
        "costs": (-trellis.emissions).tolist(),
        "previous": trellis.previous.tolist(),
        "path": [int(state) for state in trellis.path],
        "stayCost": -float(trellis.transitions[0, 0]),
        "switchCost": -float(trellis.transitions[0, 1]),
    }


def _trellis(session: Session, text: str, tags: list[str], lexicon: float, stay: float) -> Trellis:
    identifier = session.identifier_for(settings=Settings(lexicon_weight=lexicon, stay=stay))
    return identifier.trellis(text, languages=[*map(_alone, tags)])


def _with_rivals(session: Session, text: str, found: list[str]) -> list[str]:
    """At least two languages, since a path through one has no choice to make."""
    known = {language.tag for language in session.identifier.languages()}
    tags = [tag for tag in found if tag in known][:MAX_LANGUAGES]
    rivals = [tag for tag, _ in session.identifier.identify(text).ranking]
    return list(dict.fromkeys([*tags, *rivals, "en", "es"]))[: max(2, len(tags))]


def _alone(tag: str) -> str:
    """Spelt with its script, so that the language's other scripts add no rows to the drawing."""
    return f"{tag}-{shipped()[tag].script}" if tag in shipped() and "-" not in tag else tag
