"""The public calls on text, with results as JavaScript wants them."""

from __future__ import annotations

import re
from bisect import bisect_left
from typing import TYPE_CHECKING, Any

from pylid.bridge.session import Candidates, Session

if TYPE_CHECKING:
    from pylid import Span, Tagging, Token

Json = dict[str, Any]

_TWO_UNIT_CHARACTER = re.compile("[\U00010000-\U0010ffff]")


def identify(
    session: Session, text: str, languages: Candidates = None, method: str = "words"
) -> Json:
    found = session.identifier.identify(text, languages=languages, method=method)
    return {"language": found.language, "confidence": found.confidence, "ranking": found.ranking}


def identify_many(
    session: Session, texts: list[str | None], languages: Candidates = None, method: str = "words"
) -> Json:
    """Answer in two columns, which cross to JavaScript faster than an object for each text."""
    found = session.identifier.identify_many(texts, languages=languages, method=method)
    return {"languages": found.languages, "confidences": found.confidences.tolist()}


def tag(session: Session, text: str, languages: Candidates = None) -> Json:
    return describe_tagging(session.identifier.tag(text, languages=languages))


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
        {"tag": each.tag, "name": each.name, "autonym": each.autonym, "script": each.script}
        for each in session.identifier.languages()
    ]


def describe_tagging(tagging: Tagging) -> Json:
    """A tagging with its offsets in UTF-16 units, where an emoji counts twice."""
    doubled = [match.start() for match in _TWO_UNIT_CHARACTER.finditer(tagging.text)]

    def in_units(offset: int) -> int:
        return offset + bisect_left(doubled, offset)

    def describe(piece: Span | Token) -> Json:
        return {
            "text": piece.text,
            "start": in_units(piece.start),
            "end": in_units(piece.end),
            "language": piece.language,
            "confidence": piece.confidence,
        }

    return {
        "tokens": [
            describe(token) | {"parts": [describe(part) for part in token.parts]}
            for token in tagging.tokens
        ],
        "spans": [describe(span) for span in tagging.spans],
        "languages": dict(tagging.languages),
        "switches": [in_units(offset) for offset in tagging.switches],
        "mixingIndex": tagging.mixing_index,
    }
