"""Read gold labels: token/label files, CoNLL-U with `Lang=`, and labelled whole texts."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from pylid.errors import PylidError
from pylid.evaluation import layout
from pylid.evaluation.labels import NOT_LANGUAGES, read_label
from pylid.files.opening import open_source, read_lines
from pylid.files.source import ReadOptions

_COMMENT = re.compile(r"#[ \xa0]?[\w.]+[ \xa0]=[ \xa0].*|#(?:[ \xa0][^\t]*)?")
_CODE_FENCE = re.compile(r"```\w*")
_CONLLU_ID = re.compile(r"(?P<first>[0-9]{1,9})(?:(?P<kind>[-.])(?P<last>[0-9]{1,9}))?")
_CONLLU_COLUMNS = 10
_LONGEST_USUAL_WORD = 12


class GoldError(PylidError):
    """Gold labels that cannot be read or used."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """Labelled tokens. A labelled whole text is a sentence with one token."""

    tokens: tuple[str, ...]
    labels: tuple[str, ...]  # tags, or other, name, mixed, unknown, zxx, und
    comments: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Gold:
    unit: str  # "word" or "text"
    sentences: tuple[Sentence, ...]
    source: str = "gold"
    # Each language that the labels name, and where it first stands.
    languages: dict[str, str] = field(default_factory=dict, compare=False)


GoldLike: TypeAlias = (
    str | os.PathLike[str] | Gold | Iterable[Sequence[tuple[str, str]]] | Iterable[tuple[str, str]]
)


class _Entry(NamedTuple):
    place: str
    text: str
    label: str


# Files are read as a stream of entries, comments, and None for the end of a sentence.
_Item: TypeAlias = _Entry | str | None


def read_gold(path: str | os.PathLike[str], *, encoding: str | None = None) -> Gold:
    """Read a gold file in any of the layouts of docs/evaluation.md."""
    source = os.fspath(path)
    if not source.lower().endswith((".xlsx", ".jsonl")):
        return _from_lines(list(read_lines(path, encoding)), source)
    with open_source(path, ReadOptions(column="1", encoding=encoding)) as table:
        made_up = table.columns[0] == "column_1"  # the reader's names for a sheet with no header
        rows = [(0, [] if made_up else list(table.columns))]
        for record in table:
            if record.problem:
                raise GoldError(f"{source}: line {record.line}: {record.problem}")
            if record.line > rows[-1][0] + 1:
                rows.append((record.line - 1, []))
            rows.append((record.line, ["" if cell is None else str(cell) for cell in record.cells]))
    return _from_rows(rows, "\t", {}, source)


def parse_gold(text: str, source: str = "gold") -> Gold:
    """`read_gold`, for the contents of a file.

    >>> parse_gold("school\\tEN\\no\\ttrp\\n!\\tother\\n").sentences[0].labels
    ('en', 'trp', 'other')
    """
    return _from_lines(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), source)


def as_gold(gold: GoldLike, encoding: str | None = None) -> Gold:
    """Gold from a path, from sentences of (token, label) pairs, or from (text, label) pairs."""
    if isinstance(gold, Gold):
        return gold
    if isinstance(gold, str | os.PathLike):
        return read_gold(gold, encoding=encoding)
    given: list[Any] = list(gold)
    unit = "text" if given and _is_pair(given[0]) else "word"
    items: list[_Item] = []
    for number, item in enumerate(given, 1):
        for pair in item if unit == "word" and isinstance(item, Iterable) else [item]:
            if not _is_pair(pair):
                raise GoldError(f"gold: item {number}: {pair!r:.60} is not a text and its label")
            items.append(_Entry(f"item {number}", *pair))
        items.append(None)
    return _assembled(items, unit, "gold")


def _is_pair(item: object) -> bool:
    if isinstance(item, str) or not isinstance(item, Collection):
        return False
    return len(item) == 2 and all(isinstance(cell, str) for cell in item)


def _from_lines(lines: list[str], source: str) -> Gold:
    comments = {}
    for number, line in enumerate(lines, 1):
        if _COMMENT.fullmatch(line.rstrip("\t")):
            comments[number] = line.rstrip("\t")[1:].lstrip()
        if number in comments or _CODE_FENCE.fullmatch(line):
            lines[number - 1] = ""
    head = [line.split("\t") for line in lines if line.strip()][:20]
    if any(len(row) == _CONLLU_COLUMNS and _CONLLU_ID.fullmatch(row[0]) for row in head) and (
        any("lang=" in line.lower() for line in lines) or any("_" in row for row in head)
    ):
        return _assembled(_conllu_items(lines, comments, source), "word", source)
    return _from_rows(*layout.cut(lines), comments, source)


def _conllu_items(lines: list[str], comments: dict[int, str], source: str) -> list[_Item]:
    items: list[_Item] = []
    covered = 0  # the last word of the multiword token that was just read
    for number, line in enumerate(lines, 1):
        if not line.strip():
            items.append(comments.get(number))
            covered = 0
            continue
        cells = line.rstrip().split("\t")
        word = _CONLLU_ID.fullmatch(cells[0].strip())
        if len(cells) != _CONLLU_COLUMNS or not word:
            raise GoldError(
                f"{source}: line {number}: CoNLL-U needs a word's number and nine more columns, "
                f"parted by tabs; found {line!r:.60}"
            )
        pairs = (entry.partition("=") for entry in cells[-1].lower().split("|"))
        misc = {key.strip(): value for key, _, value in pairs}
        label = "mixed" if misc.get("csid") == "mixed" else misc.get("lang", "other")
        if word["kind"] == ".":
            continue
        if int(word["first"]) > covered:
            items.append(_Entry(f"line {number}", cells[1], label))
            covered = int(word["last"] or 0)
        elif isinstance(token := items[-1], _Entry) and label not in ("other", token.label):
            items[-1] = token._replace(label=label if token.label == "other" else "mixed")
    return items


def _from_rows(rows: layout.Rows, separator: str, comments: dict[int, str], source: str) -> Gold:
    found = layout.find_layout(rows, separator)
    items = list(_row_items(rows, found, separator, comments))
    return _assembled(items, found.unit or _unit(items, found), source)


def _row_items(
    rows: layout.Rows, found: layout.Layout, separator: str, comments: dict[int, str]
) -> Iterator[_Item]:
    def cell(cells: list[str], column: int | None) -> str:
        return cells[column].strip(" ") if column is not None and column < len(cells) else ""

    header = None if found.header is None else rows[found.header][1]
    sentence = ""
    for number, cells in rows[0 if found.header is None else found.header :]:
        if not any(cells) or cells == header:
            yield comments.get(number)
            continue
        if cell(cells, found.sentence) not in ("", sentence):
            sentence = cell(cells, found.sentence)
            yield None
        if len(cells) == 1:
            yield _Entry(f"line {number}", cells[0], "")
        elif found.text is None:
            text = separator.join(cells[:-1] if found.label else cells[1:]).strip(" ")
            yield _Entry(f"line {number}", text, cells[found.label])
        else:
            yield _Entry(f"line {number}", cell(cells, found.text), cell(cells, found.label))


def _unit(items: list[_Item], found: layout.Layout) -> str:
    """Whole texts have spaces. Failing that, words come in sentences, or before their labels."""
    places = [index for index, item in enumerate(items) if isinstance(item, _Entry)]
    texts = [item.text for item in items if isinstance(item, _Entry)]
    if 5 * sum(" " in text.strip() for text in texts) > len(texts):
        return "text"
    if any(isinstance(item, str) for item in items) or not places:
        return "word"
    if places[-1] - places[0] >= len(places):
        return "word"
    long = sum(map(len, texts)) > _LONGEST_USUAL_WORD * len(texts)
    return "text" if long or found.label == 0 or found.header is not None else "word"


def _assembled(items: Iterable[_Item], unit: str, source: str) -> Gold:
    sentences = []
    languages: dict[str, str] = {}
    tokens: list[str] = []
    labels: list[str] = []
    comments: list[str] = []
    for item in (*items, None):
        if isinstance(item, _Entry):
            tokens.append(item.text)
            labels.append(_label(item, source))
            if labels[-1] not in NOT_LANGUAGES:
                languages.setdefault(labels[-1], item.place)
            if unit == "word":
                continue
        # An export writes an empty record as comments alone.
        if tokens or (item is None and any(line.startswith("text =") for line in comments)):
            sentences.append(Sentence(tuple(tokens), tuple(labels), tuple(comments)))
            tokens, labels, comments = [], [], []
        if isinstance(item, str):
            comments.append(item)
    if not sentences:
        raise GoldError(f"{source}: holds no labelled tokens or texts")
    return Gold(unit, tuple(sentences), source, languages)


def _label(entry: _Entry, source: str) -> str:
    label = read_label(entry.label)
    if not entry.label.strip():
        problem = f"{entry.text!r:.60} needs a text and a label, or '# ' to make it a comment"
    elif label is None:
        problem = (
            f"the label {entry.label!r:.60} is not a language tag, "
            "nor other, name, mixed or unknown"
        )
    elif not entry.text and label not in NOT_LANGUAGES:
        problem = f"the label {entry.label!r} has no text"
    else:
        return label
    raise GoldError(f"{source}: {entry.place}: {problem}")
