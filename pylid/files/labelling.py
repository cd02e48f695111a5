"""Giving a source's records their languages, a batch at a time."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.files.annotated.labels import COUNTED_AS
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.files.batching import BATCH_RECORDS, batches, batches_to_tag, is_conversation
from pylid.files.source import Record, Source
from pylid.identifier import Identifier
from pylid.results import Identification
from pylid.tagging.results import Tagging, Token

_PASSAGES, _PASSAGE_LENGTH = 200, 500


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

    def corrected(self, index: int, label: str) -> Labelled:
        """The same, with a person's label on one token."""
        tokens = list(self.tokens or ())
        tokens[index] = replace(tokens[index], language=label, confidence=1.0, parts=())
        return self.from_tokens(self.record, tokens, self.checked | {index})


@dataclass(slots=True)
class Summary:
    """Each language's share: of records, or of words where these were tagged."""

    counts: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    total: int = 0  # records, the broken ones included
    broken: int = 0
    empty: int = 0  # blank answers, which are in no language's share
    reasons: Counter[str] = field(default_factory=Counter)  # of the other records that are "und"

    def add(self, batch: Sequence[Labelled]) -> None:
        sound = [item for item in batch if not item.record.problem]
        self.total += len(batch)
        self.broken += len(batch) - len(sound)
        for item in sound:
            if item.record.text.strip():
                self._count(item, 1)
                if item.reason:
                    self.reasons[item.reason] += 1
            else:
                self.empty += 1

    def merge(self, other: Summary) -> None:
        self.total += other.total
        self.broken += other.broken
        self.empty += other.empty
        self.reasons += other.reasons
        for tag, count in other.counts.items():
            self.counts[tag] += count

    def replace(self, old: Labelled, new: Labelled) -> None:
        self._count(old, -1)
        self._count(new, 1)

    def _count(self, item: Labelled, sign: int) -> None:
        if item.tokens is None or item.tagging is None:
            self.counts[item.language] += sign
            return
        for tag, words in item.tagging.word_counts.items():
            self.counts[tag] = round(self.counts[tag] + sign * words, 6)

    def shares(self) -> list[tuple[str, int, float]]:
        """(tag, count, share), largest first."""
        total = sum(self.counts.values())
        largest = sorted(self.counts.items(), key=lambda pair: -pair[1])
        return [(tag, max(round(count), 1), count / total) for tag, count in largest if count > 0]


def identify_records(
    source: Source,
    identifier: Identifier,
    method: str = "words",
    min_confidence: float = 0.0,
    batch_size: int = BATCH_RECORDS,
    fold: bool = False,
) -> Iterator[list[Labelled]]:
    """Each record's language; `und` for a broken one, or one under `min_confidence`."""
    for batch in batches(source, batch_size):
        texts = _texts(batch)
        found = identifier.identify_many(
            texts, method=method, min_confidence=min_confidence, fold=fold
        )
        items = list(map(Labelled, batch, found.languages, found.confidences.tolist()))
        for index, item in enumerate(items):
            if item.language == UNDETERMINED and not item.record.problem:
                item.explain(found[index])
        for item in items if source.has_documents else ():
            item.shares = identifier.tag(_sample(item.record.text)).languages
        yield items


def _sample(text: str) -> str:
    """The text or, as tagging is slow, passages from all over a long one."""
    if len(text) <= _PASSAGES * _PASSAGE_LENGTH:
        return text
    starts = (number * len(text) // _PASSAGES for number in range(_PASSAGES))
    return "\n".join(text[start : start + _PASSAGE_LENGTH] for start in starts)


def tag_records(
    source: Source,
    identifier: Identifier,
    min_confidence: float = 0.0,
    conversation: bool | None = None,
    *,
    keep_labels: bool = False,
) -> Iterator[list[Labelled]]:
    """Each word's language.

    In a `conversation`, languages are chosen over a whole chat, or over each batch of another
    file. That is the default except in tables, whose rows mostly have different authors.
    An annotated file keeps its tokens and its checked labels or, with `keep_labels`, all of them.
    """
    conversation = is_conversation(source, conversation)
    for batch in batches_to_tag(source, conversation):
        saved = [_saved(record) for record in batch]
        items = retagged(saved, identifier, conversation, min_confidence, keep_labels=keep_labels)
        unnamed = [i for i in items if i.language == UNDETERMINED and not i.record.problem]
        verdicts = identifier.identify_many(item.record.text for item in unnamed)
        for item, found in zip(unnamed, verdicts, strict=True):
            item.explain(found)
        yield items


def retagged(
    items: Sequence[Labelled],
    identifier: Identifier,
    conversation: bool = True,
    min_confidence: float = 0.0,
    *,
    keep_labels: bool = False,
) -> list[Labelled]:
    """The items tagged anew. Those that have tokens keep them, and every checked label."""

    def kept(item: Labelled) -> dict[int, Token]:
        labelled = ((at, token) for at, token in enumerate(item.tokens or ()) if token.language)
        return {at: token for at, token in labelled if keep_labels or at in item.checked}

    def is_open(item: Labelled) -> bool:
        return not item.tokens or not keep_labels or len(kept(item)) < len(item.tokens)

    texts = _texts(item.record for item in items if not item.tokens)
    cut = [[t.text for t in item.tokens] for item in items if item.tokens and is_open(item)]
    if conversation:
        of_texts, of_tokens = iter(identifier.tag_many(texts)), iter(identifier.tag_tokens(cut))
    else:
        of_texts = map(identifier.tag, texts)
        of_tokens = (identifier.tag_tokens([words])[0] for words in cut)

    def tagged(item: Labelled) -> Labelled:
        if item.tokens and not is_open(item):
            return Labelled.from_tokens(item.record, item.tokens, item.checked)
        tagging = next(of_tokens if item.tokens else of_texts)
        if not item.tokens and not min_confidence:
            return Labelled.from_tagging(item.record, tagging)
        tokens = map(_moved, tagging.tokens, item.tokens or tagging.tokens)
        old = kept(item)
        merged = (old.get(at) or _if_sure(t, min_confidence) for at, t in enumerate(tokens))
        return Labelled.from_tokens(item.record, merged, item.checked.intersection(old))

    return list(map(tagged, items))


def _saved(record: Record) -> Labelled:
    if not isinstance(record, AnnotatedRecord):
        return Labelled(record, UNDETERMINED, 0.0)
    return Labelled(record, UNDETERMINED, 0.0, tuple(record.tokens), checked=record.checked)


def _renamed(token: Token, names: Mapping[str, str]) -> Token:
    parts = tuple(replace(p, language=names.get(p.language, p.language)) for p in token.parts)
    return replace(token, language=names.get(token.language, token.language), parts=parts)


def _moved(token: Token, place: Token) -> Token:
    shift = place.start - token.start
    parts = tuple(replace(p, start=p.start + shift, end=p.end + shift) for p in token.parts)
    return Token(place.text, place.start, place.end, token.language, token.confidence, parts)


def _if_sure(token: Token, min_confidence: float) -> Token:
    if token.confidence >= min_confidence or token.language == NO_LANGUAGE:
        return token
    return replace(token, language=UNDETERMINED, confidence=0.0, parts=())


def _texts(batch: Iterable[Record]) -> list[str]:
    return ["" if record.problem else record.text for record in batch]
