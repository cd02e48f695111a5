"""The public calls on text, with results as JavaScript wants them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pylid.bridge.session import Candidates, Json, Session

if TYPE_CHECKING:
    from pylid import Language, Profile, Span, Token

_TWO_UNIT_CHARACTER = re.compile("[\U00010000-\U0010ffff]")


def identify(
    session: Session, text: str, languages: Candidates = None, method: str = "words"
) -> Json:
    return session.identifier.identify(text, languages=languages, method=method).to_dict()


def identify_many(
    session: Session, texts: list[str | None], languages: Candidates = None, method: str = "words"
) -> Json:
    """Answer in two columns, which cross to JavaScript faster than an object for each text."""
    found = session.identifier.identify_many(texts, languages=languages, method=method)
    return {"languages": found.languages, "confidences": found.confidences.tolist()}


def tag(session: Session, text: str, languages: Candidates = None) -> Json:
    tagging = session.identifier.tag(text, languages=languages)
    offsets = _Offsets(text)
    return {
        "tokens": offsets.tokens(tagging.tokens),
        "spans": [offsets.span(span) for span in tagging.spans],
        "languages": dict(tagging.languages),
        "switches": [offsets.at(offset) for offset in tagging.switches],
        "mixingIndex": tagging.mixing_index,
    }


def explain(
    session: Session, text: str, languages: Candidates = None, method: str = "words"
) -> Json:
    why = session.identifier.explain(text, languages=languages, method=method)
    return {
        "language": why.language,
        "runnerUp": why.runner_up,
        "margin": why.margin,
        "method": why.method,
        "parts": [{"kind": p.kind, "text": p.text, "weight": p.weight} for p in why.parts],
    }


def list_languages(session: Session) -> list[Json]:
    return [
        {
            "tag": each.tag,
            "name": _name(each, session.profiles.get(each.tag)),
            "autonym": each.autonym,
            "script": each.script,
            "otherNames": each.other_names,
            "source": each.source,
            "tested": each.tested,
            "prior": each.prior,
        }
        for each in session.identifier.languages()
    ]


def _name(language: Language, own: Profile | None) -> str:
    """A user's language whose tag has been shipped since goes by both names."""
    names = (language.tag, language.name, language.autonym, *language.other_names)
    if own is None or own.name.casefold() in map(str.casefold, names):
        return language.name
    return f"{language.name} / {own.name}"


def describe_opening(text: str, tokens: Sequence[Token], limit: int) -> Json:
    """As much of a tagged text as a page can draw, and whether that is all of it."""
    whole = len(tokens) <= limit
    shown = text if whole else text[: tokens[limit].start]
    return {"text": shown, "tokens": _Offsets(shown).tokens(tokens[:limit]), "whole": whole}


class _Offsets:
    """Restates places in a text in UTF-16 units, where an emoji counts twice."""

    def __init__(self, text: str) -> None:
        self._doubled = [match.start() for match in _TWO_UNIT_CHARACTER.finditer(text)]

    def at(self, offset: int) -> int:
        return offset + bisect_left(self._doubled, offset)

    def span(self, piece: Span | Token) -> Json:
        return {
            "text": piece.text,
            "start": self.at(piece.start),
            "end": self.at(piece.end),
            "language": piece.language,
            "confidence": piece.confidence,
        }

    def tokens(self, tokens: Sequence[Token]) -> list[Json]:
        return [self.span(each) | {"parts": [*map(self.span, each.parts)]} for each in tokens]
