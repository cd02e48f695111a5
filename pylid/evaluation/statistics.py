"""Counting a conversation's words, switches and spans, as a whole and for each speaker."""

from __future__ import annotations

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import IO, Any

import numpy as np

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.errors import PylidError
from pylid.evaluation.measures import code_mixing_index, i_index, m_index
from pylid.files.annotated.sentences import SPEAKER_COLUMNS
from pylid.files.column_names import find_name
from pylid.files.labelled import Labelled
from pylid.files.labelling import tag_records
from pylid.files.opening import open_files
from pylid.files.source import ReadOptions, Record, Source, choose
from pylid.files.table_writers import table_writer
from pylid.files.tables import as_text
from pylid.identifier import Identifier
from pylid.tagging.results import Tagging
from pylid.tagging.shares import word_weights

ALL, BLANK = "(all)", "(blank)"


@dataclass(frozen=True, slots=True)
class LanguageCounts:
    words: float  # scripts without spaces count by length, so this need not be whole
    share: float
    spans: int  # runs of this language; a message's end also ends one
    mean_span: float  # in words
    span_lengths: list[list[int]]  # [length, how many], shortest first


@dataclass(frozen=True, slots=True)
class Counts:
    """The figures of a text, or of one group's messages. docs/study.md defines them."""

    messages: int
    mixed_messages: int
    words: float
    languages: dict[str, LanguageCounts]  # largest first
    switches_within: int
    switches_between: int
    cmi: float
    cmi_mixed: float
    m_index: float
    i_index: float


@dataclass(frozen=True, slots=True)
class Statistics:
    group: str | None  # the column that the groups come from
    total: Counts
    groups: dict[str, Counts]  # in order of first appearance

    def to_dict(self) -> dict[str, Any]:
        """Everything, for JSON."""
        return asdict(self)

    def rows(self) -> list[tuple[str, Counts]]:
        """The whole, and then each group, by name."""
        return [(ALL, self.total), *self.groups.items()]


def stats(
    messages: str | os.PathLike[str] | Tagging | Iterable[Tagging],
    groups: str | Iterable[object] | None = None,
    *,
    identifier: Identifier | None = None,
    labels: Mapping[str, str] | None = None,
    label_column: str | None = None,
) -> Statistics:
    """Count the languages and switches of a file, or of the taggings of a conversation.

    For taggings, `groups` gives each one's speaker. For a file it names a column; the default is
    the sender or speaker. A file's own labels are counted, and `identifier` tags what has none.
    `labels` and `label_column` are as for `read_gold`.

    >>> tag = Identifier(["de", "en"]).tag
    >>> found = stats([tag("Guten Morgen, my friend"), tag("Danke schön")], ["A", "B"])
    >>> found.groups["A"].switches_within, found.groups["B"].switches_between
    (1, 1)
    """
    if isinstance(messages, str | os.PathLike):
        if not isinstance(groups, str | None):
            raise PylidError("for a file, groups is the name of a column")
        options = ReadOptions(labels=labels, label_column=label_column, expect_labels=True)
        with open_files([os.fspath(messages)], options) as source:
            identifier = identifier or Identifier()
            batches = tag_records(source, identifier, keep_labels=True, confidences=False)
            return count_rows(source, (row for batch in batches for row in batch), groups)
    taggings = [messages] if isinstance(messages, Tagging) else list(messages)
    if not all(isinstance(tagging, Tagging) for tagging in taggings):
        raise TypeError("messages must be a path, or what tag or tag_many returns")
    names = [None] * len(taggings) if groups is None else list(map(as_text, groups))
    if isinstance(groups, str) or len(names) != len(taggings):
        raise PylidError(f"groups must list one name for each of the {len(taggings):,} messages")
    return _count(
        ((tagging, name, "") for tagging, name in zip(taggings, names, strict=True)), None
    )


def count_rows(source: Source, rows: Iterable[Labelled], group: str | None = None) -> Statistics:
    """`group` is a column's name or number; the default is the sender or speaker, if any."""
    if group:
        column: int | None = choose(source, "column", source.columns, group)
    else:
        places = (find_name(source.columns, name) for name in SPEAKER_COLUMNS)
        column = next((place for place in places if place is not None), None)
    messages = (
        (
            row.tagging,
            None if column is None else as_text(row.record.cells[column]),
            row.record.file,
        )
        for row in rows
        if row.tagging and not row.record.problem
    )
    return _count(messages, None if column is None else source.columns[column])


def write_statistics(stream: IO[bytes], format: str, found: Statistics, saved: bool = True) -> None:
    """One row a group, with columns for each language, as statistics programs take it."""
    rows = []
    for name, counts in found.rows():
        row = asdict(counts)
        languages = row.pop("languages")
        for tag in found.total.languages:
            for figure in ("words", "share", "spans", "mean_span"):
                row[f"{tag}_{figure}"] = languages[tag][figure] if tag in languages else 0
        rows.append((name, row))
    source = Source("statistics", columns=[found.group or "group"], column=0)
    added = {column: type(value) for column, value in rows[0][1].items()}
    with table_writer(stream, format, source, added, bom=saved, escape_controls=not saved) as write:
        for name, row in rows:
            write(Record(name, 0, [name]), [round(value, 4) for value in row.values()])


def _count(messages: Iterable[tuple[Tagging, str | None, str]], group: str | None) -> Statistics:
    """Each message comes with its group and its file. No switch leads from one file to the next."""
    total, groups = _Tally(), defaultdict[str, _Tally](_Tally)
    last: dict[str, str] = {}
    for tagging, name, file in messages:
        spans = _spans(tagging)
        for tally in [total] if name is None else [total, groups[name.strip() or BLANK]]:
            tally.add(tagging.word_counts, spans, last.get(file))
        if spans:
            last[file] = spans[-1][0]
    languages = len(total.spans)
    counts = {name: tally.counts(languages) for name, tally in groups.items()}
    return Statistics(group, total.counts(languages), counts)


def _spans(tagging: Tagging) -> list[tuple[str, int]]:
    """Each run's language and length in words. Words of no known language part no run."""
    runs: list[tuple[str, float]] = []
    words = [token for token in tagging.tokens if token.language != NO_LANGUAGE]
    starts, ends = np.array([(word.start, word.end) for word in words], np.intp).reshape(-1, 2).T
    weights = word_weights(tagging.text, starts, ends).tolist()
    for language, weight in zip((word.language for word in words), weights, strict=True):
        if runs and runs[-1][0] == language:
            runs[-1] = (language, runs[-1][1] + weight)
        elif language != UNDETERMINED:
            runs.append((language, weight))
    return [(language, max(round(length), 1)) for language, length in runs]


@dataclass(slots=True)
class _Tally:
    messages: int = 0
    mixed: int = 0
    within: int = 0
    between: int = 0
    pairs: int = 0  # of neighbouring words, of which the second is in these messages
    cmi_sum: float = 0.0
    words: defaultdict[str, float] = field(default_factory=lambda: defaultdict(float))
    spans: dict[str, Counter[int]] = field(default_factory=dict)

    def add(
        self, words: dict[str, float], spans: Sequence[tuple[str, int]], before: str | None
    ) -> None:
        """`before` is the language of the last word that anyone said."""
        self.messages += 1
        for language, count in words.items():
            self.words[language] += count
        if not spans:
            return
        for language, length in spans:
            self.spans.setdefault(language, Counter())[length] += 1
        self.mixed += len(spans) > 1
        self.within += len(spans) - 1
        self.between += before not in (None, spans[0][0])
        self.pairs += sum(length for _, length in spans) - (before is None)
        self.cmi_sum += code_mixing_index(_known(words))

    def counts(self, languages: int) -> Counts:
        total = sum(self.words.values())
        largest = sorted(self.words, key=lambda language: -self.words[language])
        return Counts(
            messages=self.messages,
            mixed_messages=self.mixed,
            words=round(total, 6),
            languages={language: self._of(language, total) for language in largest},
            switches_within=self.within,
            switches_between=self.between,
            cmi=self.cmi_sum / max(self.messages, 1),
            cmi_mixed=self.cmi_sum / max(self.mixed, 1),
            m_index=m_index(_known(self.words), languages),
            i_index=i_index(self.within + self.between, self.pairs),
        )

    def _of(self, language: str, total: float) -> LanguageCounts:
        words, lengths = self.words[language], self.spans.get(language, Counter())
        mean = sum(length * count for length, count in lengths.items()) / max(lengths.total(), 1)
        histogram = sorted(map(list, lengths.items()))
        return LanguageCounts(round(words, 6), words / total, lengths.total(), mean, histogram)


def _known(words: dict[str, float]) -> list[float]:
    return [count for language, count in words.items() if language != UNDETERMINED]
