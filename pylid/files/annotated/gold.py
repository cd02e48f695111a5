"""Gold labels, from any annotated file or table."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pylid.errors import Hint, Note
from pylid.files.annotated import token_lists, token_rows
from pylid.files.annotated.labels import NOT_LANGUAGES, LabelReader
from pylid.files.annotated.reading import sentences_of
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.files.annotated.vetting import refuse_unknown, settle_homonyms
from pylid.files.compression import plain_suffix
from pylid.files.opening import open_source, read_lines
from pylid.files.source import ReadOptions, Source


@dataclass(frozen=True, slots=True)
class Gold:
    unit: str  # "word" or "text"
    sentences: tuple[Sentence, ...]
    source: str = "gold"
    # Each language that the labels name, and where it first stands.
    languages: dict[str, str] = field(default_factory=dict, compare=False)
    notes: Sequence[Note] = field(default=(), compare=False)
    unchecked: int = field(default=0, compare=False)  # labels that may be pylid's own guesses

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
        return replace(self, sentences=sentences, languages=languages, unchecked=0)


def read_gold(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    labels: Mapping[str, str] | None = None,
    label_column: str | None = None,
) -> Gold:
    """Read a gold file in any of the layouts of docs/study.md.

    `labels` renames the file's own, as in `{"0": "en"}`. `label_column` is the name or number of
    the column that holds them or, in CoNLL-U, their key in MISC.
    """
    name = os.fspath(path)
    options = ReadOptions("1", encoding, labels=labels, label_column=label_column, cells_only=True)
    if plain_suffix(name) not in (".xlsx", ".jsonl", ".parquet"):
        return _from_lines(name, read_lines(path, encoding), options)
    with open_source(path, options) as table:
        if listed := token_lists.sentences(table, label_column):
            return validated(Source(name), "word", listed, labels)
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
    written = [label for sentence in sentences for label in sentence.labels]
    if not written or (source.kind in ("conllu", "eaf") and not any(written)):
        hints = [Hint("label_column", when="if MISC has them")] * (source.kind == "conllu")
        raise GoldError(f"{source.name}: holds no labelled tokens or texts", *hints)
    read = LabelReader(renamed)
    if unit == "word":
        settle_homonyms(source, sentences, read)
    is_saved_work = source.kind in ("words", "eaf") or any(s.checked for s in sentences)
    languages: dict[str, str] = {}
    unchecked = 0
    for sentence in sentences:
        for index, (token, cell) in enumerate(zip(sentence.tokens, sentence.labels, strict=True)):
            if not cell.strip() and source.kind not in ("words", "eaf"):
                problem = f"{token!r:.60} needs a text and a label, or '# ' to make it a comment"
                raise GoldError(f"{source.name}: {sentence.place(index, counter)}: {problem}")
            if (label := read(cell)) and label not in NOT_LANGUAGES:
                languages.setdefault(label, sentence.place(index, counter))
                unchecked += is_saved_work and index not in sentence.checked
    refuse_unknown(source, sentences, read, counter)
    spelt = (
        replace(s, labels=tuple(read(one) or "unknown" for one in s.labels)) for s in sentences
    )
    return Gold(unit, tuple(spelt), source.name, languages, source.notes, unchecked)
