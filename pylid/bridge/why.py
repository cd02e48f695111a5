"""The reasons for an answer, cut down to a few rows that add up as they are shown."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from pylid import Explanation, Token
from pylid.analysis import Analysis
from pylid.bridge.rounding import distance_rows, rounded_together
from pylid.bridge.session import Json, Session

_WORDS_SHOWN = 6
_EXAMPLES_SHOWN = 8
_EXAMPLE_LENGTH = 30
_DISTANCES_SHOWN = 3
_TIE = 0.05  # nats; a smaller lead is shown as 0.0


def by_count(counts: Mapping[str, float], tokens: Sequence[Token]) -> Json:
    """Mixed text is named by counting: each language's number of words, and the first of them."""
    rows = []
    for tag, count in zip(counts, rounded_together([*counts.values()], 0), strict=True):
        words = _as_spaced([token for token in tokens if token.language == tag])
        examples = words[:_EXAMPLES_SHOWN]
        rows.append({"tag": tag, "count": count, "examples": examples, "more": examples != words})
    by_length = any(count % 1 for count in counts.values()) or any(
        a.end == b.start and a.language == b.language in counts for a, b in pairwise(tokens)
    )
    return {"kind": "count", "rows": rows, "byLength": by_length}


def _as_spaced(tokens: Sequence[Token]) -> list[str]:
    """Tokens that touch are joined again, since a Chinese character or a kana is no whole word."""
    words: list[str] = []
    end = None
    for token in tokens:
        words.append((words.pop() if token.start == end else "") + token.text)
        end = token.end
    return [word[:_EXAMPLE_LENGTH] + "…" * (len(word) > _EXAMPLE_LENGTH) for word in words]


def by_evidence(session: Session, analysis: Analysis, tokens: Sequence[Token]) -> Json | None:
    """What set the verdict apart from the runner-up, if there was one."""
    ranking = analysis.identification.ranking
    if len(ranking) < 2:
        return None
    if analysis.method == "words":
        return _by_words(analysis.explanation, tokens)
    tags = [tag for tag, _ in ranking[:_DISTANCES_SHOWN]]
    classifier = session.identifier.aitchison
    comparison = classifier.compare(analysis.text, classifier.mask(tags))
    if comparison is None:
        return None
    rows = sorted(distance_rows(comparison), key=lambda row: tags.index(row["tag"]))
    nearest = min(rows, key=lambda row: row["score"])
    return {"kind": "distances", "rows": rows, "nearest": nearest["tag"]}


def _by_words(explanation: Explanation, tokens: Sequence[Token]) -> Json:
    words = [part for part in explanation.parts if part.kind == "word"]
    shown = sorted(words, key=lambda part: -abs(part.weight))[:_WORDS_SHOWN]
    shown.sort(key=lambda part: -part.weight)
    as_typed = {token.text.casefold(): token.text for token in reversed(tokens)}
    rows = [("word", as_typed.get(p.text.casefold(), p.text), p.weight) for p in shown]
    if rest := [p for p in explanation.parts if p.kind in ("word", "rest") and p not in shown]:
        rows.append(("rest", "", sum(part.weight for part in rest)))
    rows += [
        (p.kind, p.text, p.weight) for p in explanation.parts if p.kind not in ("word", "rest")
    ]

    weights = rounded_together([weight for _, _, weight in rows])
    prior = sum(weight for kind, _, weight in rows if kind == "prior")
    evidence = explanation.margin - prior
    return {
        "kind": "points",
        "runnerUp": explanation.runner_up,
        "lead": round(sum(weights), 1),
        "cause": "tie" if explanation.margin < _TIE else "prior" if prior > evidence else "words",
        "rows": [
            {"kind": kind, "text": text, "weight": weight}
            for (kind, text, _), weight in zip(rows, weights, strict=True)
            if weight
        ],
    }
