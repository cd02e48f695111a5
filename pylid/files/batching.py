"""Cutting a source's records into batches, which bound memory and go to workers whole."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pylid.files.source import TABLE_KINDS, Record, Source, Unparsed

BATCH_CHARACTERS = 500_000  # bounds memory where records are long
BATCH_RECORDS = 2_000
CONVERSATION_RECORDS = 5_000
_SEPARATE_RECORDS = 100  # few, so that progress shows


def batches_to_identify(source: Source) -> Iterator[Iterable[Record]]:
    if isinstance(source.records, Unparsed):
        return _unparsed_batches(source.records)
    return batches(source, BATCH_RECORDS)


def batches_to_tag(source: Source, conversation: bool | None) -> Iterator[list[Record]]:
    if is_conversation(source, conversation):
        return batches(source, CONVERSATION_RECORDS, whole_chats=True)
    return batches(source, _SEPARATE_RECORDS)


def is_conversation(source: Source, asked: bool | None) -> bool:
    return source.kind not in TABLE_KINDS if asked is None else asked


def _unparsed_batches(records: Unparsed) -> Iterator[Unparsed]:
    first, lines, length = records.first, list[str](), 0
    for line in records.lines:
        lines.append(line)
        length += len(line)
        if len(lines) >= BATCH_RECORDS or length >= BATCH_CHARACTERS:
            yield Unparsed(lines, records.parse, first)
            first, lines, length = first + len(lines), [], 0
    if lines:
        yield Unparsed(lines, records.parse, first)


def batches(source: Source, size: int, whole_chats: bool = False) -> Iterator[list[Record]]:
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
