"""A record with its language, as every writer takes it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from pylid.catalogue import UNDETERMINED
from pylid.files.annotated.labels import COUNTED_AS
from pylid.files.source import Record
from pylid.results import Identification
from pylid.tagging.results import Tagging, Token


@dataclass(slots=True)
class Labelled:
    """A record and its language. From the tagger, that is the language of most of its words."""

    record: Record
    language: str
    confidence: float
    tokens: tuple[Token, ...] | None = None  # a person's labels may also be "name" and the like
    tagging: Tagging | None = None  # the tokens' shares, switches and spans
    checked: frozenset[int] = frozenset()  # the tokens whose labels a person has checked
    shares: dict[str, float] | None = None  # of a whole document's words, largest first
    reason: str | None = None  # for "und", as in `Identification`
    nearest: str | None = None

    @classmethod
    def from_tagging(cls, record: Record, tagging: Tagging) -> Labelled:
        """The confidence is the mean over the words of the main language."""
        tokens = tuple(tagging.tokens)
        language = next((tag for tag in tagging.languages if tag != UNDETERMINED), UNDETERMINED)
        sure = [token.confidence for token in tokens if token.language == language != UNDETERMINED]
        return cls(record, language, sum(sure) / len(sure) if sure else 0.0, tokens, tagging)

    @classmethod
    def from_tokens(
        cls, record: Record, tokens: Iterable[Token], checked: frozenset[int] = frozenset()
    ) -> Labelled:
        tokens = tuple(tokens)
        counted = (
            token if tag == token.language else replace(token, language=tag)
            for token in tokens
            for tag in [COUNTED_AS.get(token.language, token.language)]
        )
        item = cls.from_tagging(record, Tagging.from_tokens(record.text, counted))
        item.tokens, item.checked = tokens, checked
        return item

    def explain(self, found: Identification) -> None:
        self.reason, self.nearest = found.reason, found.nearest

    def renamed(self, names: Mapping[str, str]) -> Labelled:
        """The same, with other names for some languages. Shares of one name are added up."""
        if self.tokens is not None:
            tokens = (_renamed(token, names) for token in self.tokens)
            return self.from_tokens(self.record, tokens, self.checked)
        totals = defaultdict[str, float](float)
        for tag, share in (self.shares or {}).items():
            totals[names.get(tag, tag)] += share
        shares = self.shares and dict(sorted(totals.items(), key=lambda pair: -pair[1]))
        language = names.get(self.language, self.language)
        nearest = self.nearest and names.get(self.nearest, self.nearest)
        return replace(self, language=language, shares=shares, nearest=nearest)

    def corrected(self, labels: Mapping[int, str]) -> Labelled:
        """The same, with a person's labels on the tokens at these places."""
        tokens = list(self.tokens or ())
        for at, label in labels.items():
            parts = tokens[at].parts if label == tokens[at].language else ()
            tokens[at] = replace(tokens[at], language=label, confidence=1.0, parts=parts)
        return self.from_tokens(self.record, tokens, self.checked.union(labels))


def _renamed(token: Token, names: Mapping[str, str]) -> Token:
    parts = tuple(replace(p, language=names.get(p.language, p.language)) for p in token.parts)
    return replace(token, language=names.get(token.language, token.language), parts=parts)
