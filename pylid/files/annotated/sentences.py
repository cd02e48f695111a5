"""What the readers of annotated files give, and how it becomes records."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pylid.errors import FileError
from pylid.files.annotated.labels import LabelReader
from pylid.files.column_names import unused_name
from pylid.files.source import Record, Source, peek
from pylid.tagging.results import Token

SPEAKER_COLUMNS = ("sender", "speaker")

_SPELT = re.compile(r"(\\x[0-9a-f]{2}|\\u[0-9a-f]{4}|\\r| )")


class GoldError(FileError):
    """Labels that cannot be read or used."""


@dataclass(frozen=True, slots=True)
class Sentence:
    """Labelled tokens. A labelled whole text is a sentence with one token."""

    tokens: tuple[str, ...]
    labels: tuple[str, ...]  # as written, "" for none; in `Gold`, as `read_label` spells them
    comments: tuple[str, ...] = ()
    checked: frozenset[int] = frozenset()  # the tokens whose labels a person has checked
    lines: Sequence[int] = field(default=(), compare=False)  # of each token
    fields: Mapping[str, object] = field(default_factory=dict, compare=False)  # "text", "sender"...
    confidences: Sequence[float] = field(default=(), compare=False)
    original: object = field(default=None, compare=False)  # for the writer of the same format

    def place(self, index: int, counter: str = "line") -> str:
        """Where a token stands, for a message."""
        return f"{counter} {self.lines[index]}" if self.lines else f"at {self.fields.get('time')}"


class WordFields(tuple[Mapping[str, object], ...]):
    """The other cells of each word's row, such as a person's notes on it."""

    __slots__ = ()

    def merged(self) -> dict[str, object]:
        """Those of the sentence: each column's different values, side by side."""
        names = dict.fromkeys(name for row in self for name in row)
        values = {name: dict.fromkeys(str(row.get(name, "")) for row in self) for name in names}
        return {name: " | ".join(filter(None, found)) for name, found in values.items()}


@dataclass(slots=True)
class AnnotatedRecord(Record):
    """A record whose file has cut it into tokens already, or must be written back around it."""

    tokens: Sequence[Token] = ()  # with the language "" or the confidence 0 where the file has none
    checked: frozenset[int] = frozenset()


def read_sentences(source: Source, sentences: Iterable[Sentence], read_label: LabelReader) -> None:
    head, sentences = peek(map(_with_text, sentences))
    keys = [*dict.fromkeys(key for sentence in head for key in sentence.fields if key != "text")]
    source.columns, source.column = [*keys, "text"], len(keys)
    source.records = (
        _record(sentence, number, keys, read_label) for number, sentence in enumerate(sentences, 1)
    )


def _with_text(sentence: Sentence) -> Sentence:
    """Where the tokens are not those of the text, they make a new one, and the old is kept."""
    fields = dict(sentence.fields)
    text = str(fields.setdefault("text", ""))
    if len(list(locate(sentence.tokens, text))) < len(sentence.tokens):
        if text:
            fields[unused_name("original_text", fields, "")] = text
        fields["text"] = " ".join(sentence.tokens)
    return replace(sentence, fields=fields)


def _record(
    sentence: Sentence, number: int, keys: Sequence[str], read_label: LabelReader
) -> AnnotatedRecord:
    fields = dict(sentence.fields)
    text = str(fields.pop("text"))
    bounds = list(locate(sentence.tokens, text))
    confidences = sentence.confidences or [at in sentence.checked for at in range(len(bounds))]
    tokens = [
        Token(text[start:end], start, end, read_label(label) or label.strip(), float(confidence))
        for (start, end), label, confidence in zip(
            bounds, sentence.labels, confidences, strict=True
        )
    ]
    cells = [*map(fields.get, keys), text]
    if others := {key: value for key, value in fields.items() if key not in keys}:
        cells.append(others)
    return AnnotatedRecord(
        text,
        sentence.lines[0] if sentence.lines else number,
        cells,
        fields=fields | {"text": text} if others else None,
        chat=not fields.keys().isdisjoint(SPEAKER_COLUMNS),
        tokens=tokens,
        checked=sentence.checked,
        original=sentence.original,
    )


def locate(words: Iterable[str], text: str) -> Iterator[tuple[int, int]]:
    r"""Where each word starts and ends, until one is missing. Files spell control characters out.

    >>> list(locate(["a", r"\x1bb", "z"], "a \x1bb c"))
    [(0, 1), (2, 4)]
    """
    position = 0
    for word in words:
        if _SPELT.search(word):
            found = re.compile(_as_pattern(word)).search(text, position)
            start, position = found.span() if found else (-1, -1)
        else:
            start = text.find(word, position)
            position = start + len(word)
        if start < 0:
            return
        yield start, position


def _as_pattern(word: str) -> str:
    """Matches the word, and whatever `printable` turns into it."""
    pieces = _SPELT.split(word)
    for index, piece in enumerate(pieces):
        meant = r"\s" if piece == " " else piece  # a pattern reads escapes as Python does
        pieces[index] = f"(?:{meant}|{re.escape(piece)})" if index % 2 else re.escape(piece)
    return "".join(pieces)
