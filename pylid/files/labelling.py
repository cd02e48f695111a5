"""Giving a source's records their languages, a batch at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED, folded
from pylid.files.annotated.labels import COUNTED_AS
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.files.batching import BATCH_RECORDS, batches, batches_to_tag, is_conversation
from pylid.files.labelled import Labelled
from pylid.files.source import Record, Source
from pylid.identifier import Identifier
from pylid.tagging.results import Token

_PASSAGES, _PASSAGE_LENGTH = 200, 500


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
    confidences: bool = True,
) -> Iterator[list[Labelled]]:
    """Each word's language.

    In a `conversation`, languages are chosen over a whole chat, or over each batch of another
    file. That is the default except in tables, whose rows mostly have different authors.
    An annotated file keeps its tokens and its checked labels or, with `keep_labels`, all of them.
    Those that are unchecked get their `confidences` from the tagger, unless the file has them.
    """
    conversation = is_conversation(source, conversation)
    for batch in batches_to_tag(source, conversation):
        saved = [_saved(record) for record in batch]
        how = {"keep_labels": keep_labels, "confidences": confidences}
        items = retagged(saved, identifier, conversation, min_confidence, **how)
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
    confidences: bool = True,
) -> list[Labelled]:
    """The items tagged anew. Those that have tokens keep them, and every checked label."""

    def kept(item: Labelled) -> dict[int, Token]:
        labelled = ((at, token) for at, token in enumerate(item.tokens or ()) if token.language)
        return {at: token for at, token in labelled if keep_labels or at in item.checked}

    def is_open(item: Labelled) -> bool:
        whole = (t.language and (t.confidence or not confidences) for t in item.tokens or ())
        return not (item.tokens and keep_labels and all(whole))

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
        merged = (
            _rated(old[at], token) if at in old else _if_sure(token, min_confidence)
            for at, token in enumerate(tokens)
        )
        return Labelled.from_tokens(item.record, merged, item.checked.intersection(old))

    return list(map(tagged, items))


def _saved(record: Record) -> Labelled:
    if not isinstance(record, AnnotatedRecord):
        return Labelled(record, UNDETERMINED, 0.0)
    return Labelled(record, UNDETERMINED, 0.0, tuple(record.tokens), checked=record.checked)


def _moved(token: Token, place: Token) -> Token:
    shift = place.start - token.start
    parts = tuple(replace(p, start=p.start + shift, end=p.end + shift) for p in token.parts)
    return Token(place.text, place.start, place.end, token.language, token.confidence, parts)


def _rated(kept: Token, guess: Token) -> Token:
    """A label with no confidence takes the tagger's, or what its own choice leaves over."""
    if kept.confidence or COUNTED_AS.get(kept.language) == UNDETERMINED:
        return kept
    if kept.language in COUNTED_AS:  # such as "name", on which the tagger has no opinion
        return replace(kept, confidence=1.0)
    agreed = folded(kept.language) == folded(guess.language)
    return replace(kept, confidence=guess.confidence if agreed else round(1 - guess.confidence, 6))


def _if_sure(token: Token, min_confidence: float) -> Token:
    if token.confidence >= min_confidence or token.language == NO_LANGUAGE:
        return token
    return replace(token, language=UNDETERMINED, confidence=0.0, parts=())


def _texts(batch: Iterable[Record]) -> list[str]:
    return ["" if record.problem else record.text for record in batch]
