"""Telling an annotated file from others, and opening it as a source."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Sequence

from pylid.catalogue import NO_LANGUAGE, shipped
from pylid.files.annotated import columns, token_lists, token_rows, word_sheet
from pylid.files.annotated.labels import NOT_LANGUAGES, LabelReader, read_label
from pylid.files.annotated.sentences import Sentence, read_sentences
from pylid.files.annotated.vetting import vetted
from pylid.files.source import ReadOptions, Source, peek

_CONLLU_ROW = re.compile(r"[0-9]++(?:[-.][0-9]++)?(?:\t[^\t]*+){9}")
_NUMBERED_LANGUAGE = re.compile(r"lang[0-9]", re.IGNORECASE)


def annotated_kind(head: Sequence[str], options: ReadOptions) -> str | None:
    """The kind of annotated file that starts with these lines, if it is plainly one."""
    if any("<ANNOTATION_DOCUMENT" in line for line in head[:5]):
        return "eaf"
    rows = [line.rstrip() for line in head if line.strip() and not line.startswith(("#", "```"))]
    if rows and _CONLLU_ROW.fullmatch(rows[0]) and any("\t_\t" in row for row in rows):
        return "conllu"
    if options.labels or options.label_column:
        return "conll"
    if token_rows.is_slashed(rows):
        labels = token_rows.slashed_labels(rows)
        parted = options.expect_labels or len(labels) > len(rows)
        return "conll" if parted and _are_labels(labels) else None
    table = [row.split("\t") for row in rows if not token_rows.is_comment(row)]
    paired = sum(len(cells) == 2 for cells in table)
    if paired == len(table) and any(line.startswith("# text = ") for line in head):
        return "conll"
    parted = "" in "\n".join(head).strip().split("\n")
    parted = parted or (options.expect_labels and 10 * paired > 9 * len(table))
    if not parted or 5 * sum(" " in row for row in rows) >= len(rows):
        return None
    others = itertools.islice(itertools.zip_longest(*table, fillvalue=""), 1, columns.MOST_COLUMNS)
    return "conll" if any(map(_are_labels, others)) else None


def _are_labels(cells: Sequence[str]) -> bool:
    known = sum(
        label in shipped() or label in NOT_LANGUAGES or bool(_NUMBERED_LANGUAGE.fullmatch(cell))
        for cell, label in zip(cells, map(read_label, cells), strict=True)
    )
    return 10 * known > 9 * len(cells)


def sentences_of(
    source: Source, lines: Iterable[str], options: ReadOptions
) -> tuple[str, Iterable[Sentence]]:
    """Whether each "word" or "text" has a label, and the sentences. Libraries load when needed."""
    head, lines = peek(lines)
    if source.kind == "conll":  # CoNLL-U goes by that name too
        source.kind = annotated_kind(head, options) or source.kind
    labels = LabelReader(options.labels)
    if source.kind == "eaf":
        from pylid.files.annotated import elan

        return "word", elan.sentences(source, lines, options.tier)
    if source.kind == "conllu":
        from pylid.files.annotated import conllu

        return "word", conllu.sentences(source, lines, labels, options.label_column)
    return token_rows.parse_lines(source, list(lines), labels, options.label_column)


def read_annotated(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    unit, sentences = sentences_of(source, lines, options)
    if unit == "text":
        raise source.error("has no word and label on each line")
    _read(source, sentences, options)


def _read(source: Source, sentences: Iterable[Sentence], options: ReadOptions) -> None:
    unmarked = {"other": NO_LANGUAGE} if source.kind == "conllu" else {}
    labels = LabelReader({**unmarked, **(options.labels or {})})
    strict = options.expect_labels and not options.any_labels
    read_sentences(source, vetted(source, sentences, labels, strict), labels)


def read_labelled_table(source: Source, options: ReadOptions) -> None:
    """Turns an open table of labelled words into a source of its messages. Leaves any other."""
    if options.column is not None:
        return
    sentences: Iterable[Sentence] | None = None
    if options.expect_labels:
        sentences = token_lists.sentences(source, options.label_column)
    if sentences is None and _has_row_a_word(source, options):
        labels, rows = LabelReader(options.labels), token_rows.table_rows(source)
        sentences = token_rows.parse_rows(source, rows, labels, options.label_column).sentences
    if sentences is not None:
        source.kind, source.schema = "words", None
        source.notes.clear()  # they are about a column of texts
        _read(source, sentences, options)


def _has_row_a_word(source: Source, options: ReadOptions) -> bool:
    if source.kind not in ("csv", "xlsx", "parquet"):
        return False
    if not options.expect_labels:
        return word_sheet.is_word_sheet(source.columns)
    wanted = None if str(options.label_column).isdecimal() else options.label_column
    layout = columns.from_header([(0, source.columns)], LabelReader(), wanted)
    return layout is not None and layout.unit == "word"
