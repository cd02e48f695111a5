"""Giving a source's records their languages, a batch at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.files.source import Record, Source

if TYPE_CHECKING:
    from pylid import Identifier, Token

BATCH_CHARACTERS = 500_000  # bounds memory where records are long
CONVERSATION_RECORDS = 5_000
_SEPARATE_RECORDS = 100  # few, so that progress shows


@dataclass(slots=True)
class Labelled:
    """A record and its language. From the tagger, that is the language of most of its words."""

    record: Record
    language: str
    confidence: float
    tokens: tuple[Token, ...] | None = None

    @classmethod
    def from_tokens(cls, record: Record, tokens: Iterable[Token]) -> Labelled:
        """The confidence is the mean over the words of the main language."""
        tokens = tuple(tokens)
        language = next(
            (tag for tag, _ in count_words(tokens).most_common() if tag != UNDETERMINED), None
        )
        if language is None:
            return cls(record, UNDETERMINED, 0.0, tokens)
        confidences = [token.confidence for token in tokens if token.language == language]
        return cls(record, language, sum(confidences) / len(confidences), tokens)


@dataclass(slots=True)
class Summary:
    """Each language's share: of records, or of words where these were tagged."""

    counts: Counter[str] = field(default_factory=Counter)
    total: int = 0  # records, the broken ones included
    broken: int = 0

    def add(self, batch: Sequence[Labelled]) -> None:
        sound = [item for item in batch if not item.record.problem]
        self.total += len(batch)
        self.broken += len(batch) - len(sound)
        self.counts.update(item.language for item in sound if item.tokens is None)
        self.counts.update(count_words(token for item in sound for token in item.tokens or ()))

    def shares(self) -> list[tuple[str, int, float]]:
        """(tag, count, share), largest first."""
        total = self.counts.total()
        return [(tag, count, count / total) for tag, count in self.counts.most_common()]


def count_words(tokens: Iterable[Token]) -> Counter[str]:
    return Counter(token.language for token in tokens if token.language != NO_LANGUAGE)


def identify_records(
    source: Source,
    identifier: Identifier,
    method: str = "words",
    min_confidence: float = 0.0,
    batch_size: int = 2_000,
) -> Iterator[list[Labelled]]:
    """Each record's language; `und` for a broken one, or one under `min_confidence`."""
    for batch in _batches(source, batch_size):
        found = identifier.identify_many(_texts(batch), method=method)
        yield [
            Labelled(record, language, confidence)
            if confidence >= min_confidence
            else Labelled(record, UNDETERMINED, 0.0)
            for record, language, confidence in zip(
                batch, found.languages, found.confidences.tolist(), strict=True
            )
        ]


def tag_records(
    source: Source,
    identifier: Identifier,
    min_confidence: float = 0.0,
    conversation: bool | None = None,
) -> Iterator[list[Labelled]]:
    """Each word's language.

    In a `conversation`, languages are chosen over a whole chat, or over each batch of another
    file. That is the default except in tables, whose rows mostly have different authors.
    """
    if conversation is None:
        conversation = source.kind not in ("csv", "xlsx", "jsonl")
    size = CONVERSATION_RECORDS if conversation else _SEPARATE_RECORDS
    for batch in _batches(source, size, whole_chats=conversation):
        texts = _texts(batch)
        taggings = identifier.tag_many(texts) if conversation else map(identifier.tag, texts)
        yield [
            Labelled.from_tokens(record, (_if_sure(t, min_confidence) for t in tagging.tokens))
            for record, tagging in zip(batch, taggings, strict=True)
        ]


def _if_sure(token: Token, min_confidence: float) -> Token:
    if token.confidence >= min_confidence or token.language == NO_LANGUAGE:
        return token
    return replace(token, language=UNDETERMINED, confidence=0.0, parts=())


def _texts(batch: Iterable[Record]) -> list[str]:
    return ["" if record.problem else record.text for record in batch]


def _batches(source: Source, size: int, whole_chats: bool = False) -> Iterator[list[Record]]:
    """With `whole_chats`, a batch never mixes files and never splits a chat."""
    batch: list[Record] = []
    length = 0
    for record in source:
        if whole_chats and batch and record.file != batch[0].file:
            yield batch
            batch, length = [], 0
        batch.append(record)
        length += len(record.text)
        if (len(batch) >= size or length >= BATCH_CHARACTERS) and not (whole_chats and record.chat):
            yield batch
            batch, length = [], 0
    if batch:
        yield batch
