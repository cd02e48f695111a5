"""Gold labels, from any annotated file or table."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pylid.errors import Hint, Note
from pylid.files.annotated import token_rows
from pylid.files.annotated.labels import NO_LABEL, NOT_LANGUAGES, LabelReader
from pylid.files.annotated.reading import sentences_of
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.files.opening import open_source, read_lines
from pylid.files.source import ReadOptions, Source

_LABELS_LISTED = 12
_DEVANAGARI = re.compile("[\u0900-\u097f]")


@dataclass(frozen=True, slots=True)
class Gold:
    unit: str  # "word" or "text"
    sentences: tuple[Sentence, ...]
    source: str = "gold"
    # Each language that the labels name, and where it first stands.
    languages: dict[str, str] = field(default_factory=dict, compare=False)
    notes: Sequence[Note] = field(default=(), compare=False)

    def only_checked(self) -> Gold:
        """The sentences with labels that a person has checked. Their other words are "unknown"."""
        sentences = tuple(
            replace(
                sentence,
                labels=tuple(
                    label if index in sentence.checked else "unknown"
                    for index, label in enumerate(sentence.labels)
                ),
            )
            for sentence in self.sentences
            if sentence.checked
        )
        if not sentences:
            raise GoldError(f"{self.source}: no label is marked as checked")
        used = {label for sentence in sentences for label in sentence.labels}
        languages = {tag: place for tag, place in self.languages.items() if tag in used}
        return replace(self, sentences=sentences, languages=languages)


def read_gold(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    labels: Mapping[str, str] | None = None,
    label_column: str | None = None,
) -> Gold:
    """Read a gold file in any of the layouts of docs/evaluation.md.

    `labels` renames the file's own, as in `{"0": "en"}`. `label_column` is the name or number of
    the column that holds them or, in CoNLL-U, their key in MISC.
    """
    name = os.fspath(path)
    options = ReadOptions("1", encoding, labels=labels, label_column=label_column)
    if not name.lower().endswith((".xlsx", ".jsonl", ".parquet")):
        return _from_lines(name, read_lines(path, encoding), options)
    with open_source(path, options) as table:
        rows = token_rows.table_rows(table)
    source, read_label = Source(name), LabelReader(labels)
    return validated(source, *token_rows.parse_rows(source, rows, read_label, label_column), labels)


def parse_gold(
    text: str,
    source: str = "gold",
    *,
    labels: Mapping[str, str] | None = None,
    label_column: str | None = None,
) -> Gold:
    """`read_gold`, for the contents of a file.

    >>> parse_gold("school/EN o/1 !/other", labels={"1": "trp"}).sentences[0].labels
    ('en', 'trp', 'other')
    """
    lines = re.split(r"\r\n?|\n", text.removeprefix("\ufeff"))
    return _from_lines(source, lines, ReadOptions(labels=labels, label_column=label_column))


def _from_lines(name: str, lines: Iterable[str], options: ReadOptions) -> Gold:
    source = Source(name, "conllu" if name.lower().endswith(".conllu") else "conll")
    return validated(source, *sentences_of(source, lines, options), options.labels)


def validated(
    source: Source,
    unit: str,
    sentences: Iterable[Sentence],
    renamed: Mapping[str, str] | None = None,
    counter: str = "line",
) -> Gold:
    """Gold with every label in pylid's spelling. Anything that is no label is refused."""
    sentences = list(sentences)
    entries = [
        (f"{counter} {line}" if line else f"annotation {number}", token, label.strip())
        for number, sentence in enumerate(sentences, 1)
        for token, label, line in zip(
            sentence.tokens,
            sentence.labels,
            sentence.lines or [0] * len(sentence.tokens),
            strict=True,
        )
    ]
    if not entries or (source.kind in ("conllu", "eaf") and not any(e[2] for e in entries)):
        hints = [Hint("label_column", when="if MISC has them")] * (source.kind == "conllu")
        raise GoldError(f"{source.name}: holds no labelled tokens or texts", *hints)
    read_label = LabelReader(renamed)
    if unit == "word" and "ne" not in read_label.renamed and _ne_means_name(entries):
        read_label.renamed["ne"] = "name"
        source.note(
            '"ne" is taken as a named entity', Hint("labels", "ne=Nepali", "if it is Nepali")
        )
    languages: dict[str, str] = {}
    for place, token, written in entries:
        label = read_label(written)
        if not written:
            problem = f"{token!r:.60} needs a text and a label, or '# ' to make it a comment"
            raise GoldError(f"{source.name}: {place}: {problem}")
        if label is None:
            raise _unknown_labels(f"{source.name}: {place}", (e[2] for e in entries), read_label)
        if label not in NOT_LANGUAGES:
            languages.setdefault(label, place)
    read = (replace(s, labels=tuple(str(read_label(one)) for one in s.labels)) for s in sentences)
    return Gold(unit, tuple(read), source.name, languages, source.notes)


def _ne_means_name(entries: Sequence[tuple[str, str, str]]) -> bool:
    """Shared tasks label names so, beside their pair of languages or on capitalised words."""
    words = [token for _, token, label in entries if label.lower() == "ne"]
    if not words or 10 * len(words) > 3 * len(entries) or any(map(_DEVANAGARI.search, words)):
        return False
    others = set(map(LabelReader(), {label for *_, label in entries})) - NOT_LANGUAGES - {"ne"}
    return len(others) > 1 or None in others or 2 * sum(w[0].isupper() for w in words) > len(words)


def _unknown_labels(place: str, labels: Iterable[str], read_label: LabelReader) -> GoldError:
    """Names them all, so that one more try is enough."""
    first, *rest = (label for label in dict.fromkeys(labels) if label and not read_label(label))
    message = f"{place}: the label {first!r:.60} {NO_LABEL}"
    if rest:
        listed = ", ".join(f"{label!r:.20}" for label in rest[:_LABELS_LISTED])
        message += f"; nor are {listed}{' and more' if rest[_LABELS_LISTED:] else ''}"
    example = f"{first}=TAG,..." if first.isalnum() and len(first) < 20 else None
    return GoldError(message, Hint("labels", example, "to say what they stand for"))
