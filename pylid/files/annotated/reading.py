"""Telling an annotated file from others, and opening it as a source."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from pylid.catalogue import NO_LANGUAGE, shipped
from pylid.files.annotated import columns, token_rows, word_sheet
from pylid.files.annotated.labels import NOT_LANGUAGES, LabelReader, read_label
from pylid.files.annotated.sentences import Sentence, read_sentences
from pylid.files.source import ReadOptions, Source, peek

_CONLLU_ROW = re.compile(r"[0-9]++(?:[-.][0-9]++)?(?:\t[^\t]*+){9}")
_TOKEN_ROW = re.compile(r"[^\t]*+\t([^\t]++)")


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
        labels = [item.rpartition("/")[2] for row in rows for item in row.split()]
        parted = options.expect_labels or len(labels) > len(rows)
    else:
        labels = [found[1] if (found := _TOKEN_ROW.fullmatch(row)) else "" for row in rows]
        if all(labels) and any(line.startswith("# text = ") for line in head):
            return "conll"
        parted = options.expect_labels or "" in "\n".join(head).strip().split("\n")
        parted = parted and 5 * sum(" " in row for row in rows) < len(rows)
    known = sum(label in shipped() or label in NOT_LANGUAGES for label in map(read_label, labels))
    return "conll" if parted and 10 * known > 9 * len(labels) else None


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
    unmarked = {"other": NO_LANGUAGE} if source.kind == "conllu" else {}
    read_sentences(source, sentences, LabelReader({**unmarked, **(options.labels or {})}))


def is_word_table(source: Source, options: ReadOptions) -> bool:
    """Whether an open table's header says that it has one row a word."""
    if options.column is not None or source.kind not in ("csv", "xlsx", "parquet"):
        return False
    if not options.expect_labels:
        return word_sheet.is_word_sheet(source.columns)
    wanted = None if str(options.label_column).isdecimal() else options.label_column
    layout = columns.from_header([(0, source.columns)], LabelReader(), wanted)
    return layout is not None and layout.unit == "word"


def read_word_table(source: Source, options: ReadOptions) -> None:
    """Turns an open table of one row a word into a source of its messages."""
    labels, rows = LabelReader(options.labels), token_rows.table_rows(source)
    source.kind = "words"
    source.notes.clear()  # they are about a column of texts
    parsed = token_rows.parse_rows(source, rows, labels, options.label_column)
    read_sentences(source, parsed.sentences, labels)
