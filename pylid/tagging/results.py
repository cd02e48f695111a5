"""What `tag` returns. Offsets count code points of the caller's own string."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from pylid.arrays import Array, run_sizes, run_starts
from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.tagging.affixes import Blend
from pylid.tagging.shares import word_weights

NOT_A_WORD = -1
MILLIONTHS = 1_000_000
_TOKENS_AT_ONCE = 1 << 16
_SPAN_FIELDS = ("text", "start", "end", "language", "confidence")
_OPENERS = "([{<«‹“„‘¿¡「『（《"


@dataclass(frozen=True, slots=True)
class Span:
    """A run of one language, `text[start:end]`."""

    text: str
    start: int
    end: int
    language: str
    confidence: float

    def to_dict(self) -> dict[str, Any]:
        """The fields, for JSON."""
        return {name: getattr(self, name) for name in _SPAN_FIELDS}


@dataclass(frozen=True, slots=True)
class Token:
    """A word with its language, or a number, address, emoji or punctuation mark with "zxx"."""

    text: str
    start: int
    end: int
    language: str  # of the stem, if the word is mixed
    confidence: float
    parts: tuple[Span, ...] = ()  # stem and affixes, if they are of different languages

    @property
    def mixed(self) -> bool:
        """Whether the word is made of two languages."""
        return bool(self.parts)

    def to_dict(self) -> dict[str, Any]:
        """The fields, for JSON. Only a mixed word has "parts"."""
        fields = {name: getattr(self, name) for name in _SPAN_FIELDS}
        return fields | {"parts": [part.to_dict() for part in self.parts]} if self.parts else fields


class Labels(NamedTuple):
    """A text's tokens, as columns."""

    starts: Array
    ends: Array
    columns: Array  # into the tags; NOT_A_WORD for "zxx"
    confidences: Array  # in MILLIONTHS, which take half the room of floats
    blends: Mapping[int, Blend]  # by token


def _joined(
    starts: Array, ends: Array, columns: Array, sums: Array, sizes: Array
) -> tuple[Array, ...]:
    """Join neighbouring runs of one language. Each has a sum of confidences and a size in words."""
    firsts = run_starts(columns)
    lasts = firsts + run_sizes(firsts, len(columns)) - 1
    totals = (np.add.reduceat(values, firsts, dtype=np.float64) for values in (sums, sizes))
    return starts[firsts], ends[lasts], columns[firsts], *totals


@dataclass(init=False, repr=False, eq=False)
class Tagging:
    """The language of each word of a text. Tokens and spans are built when first asked for."""

    text: str
    if not TYPE_CHECKING:  # the properties below, declared as fields so that `asdict` finds them
        languages: dict[str, float]
        mixing_index: float
        switches: list[int]
        spans: list[Span]
        tokens: list[Token]

    def __init__(self, text: str, labels: Labels, tags: Sequence[str], favoured: str = "") -> None:
        """Of languages with equal shares, `favoured` comes first."""
        self.text = text
        self._labels = labels
        self._tags = tags
        self._favoured = favoured

    @classmethod
    def from_tokens(cls, text: str, tokens: Iterable[Token]) -> "Tagging":
        """A tagging with these labels, such as corrected ones. Tokens are in the text's order.

        >>> tokens = [Token("Hola", 0, 4, "es", 1.0), Token("you", 5, 8, "en", 1.0)]
        >>> Tagging.from_tokens("Hola you", tokens).switches
        [5]
        """
        tokens = list(tokens)
        tags = list(dict.fromkeys(t.language for t in tokens if t.language != NO_LANGUAGE))
        columns = {tag: column for column, tag in enumerate(tags)} | {NO_LANGUAGE: NOT_A_WORD}
        labels = Labels(
            np.array([token.start for token in tokens], np.intp),
            np.array([token.end for token in tokens], np.intp),
            np.array([columns[token.language] for token in tokens], np.intp),
            np.array([round(token.confidence * MILLIONTHS) for token in tokens], np.int32),
            {},
        )
        tagging = cls(text, labels, tags)
        tagging.tokens = tokens
        return tagging

    @cached_property
    def tokens(self) -> list[Token]:
        """Everything in the text but white space."""
        text, tags, blends = self.text, [*self._tags, NO_LANGUAGE], self._labels.blends
        columns = (*self._labels[:3], self._labels.confidences / MILLIONTHS)
        rows = zip(*(column.tolist() for column in columns), strict=True)
        tokens = [Token(text[a:b], a, b, tags[column], sure) for a, b, column, sure in rows]
        for index, blend in blends.items():
            tokens[index] = self._with_parts(tokens[index], blend)
        return tokens

    @cached_property
    def spans(self) -> list[Span]:
        """The longest runs of one language. Joined, they are the text."""
        parts = [_joined(*words, np.ones(len(words[0]))) for words in self._words()]
        if not parts:
            return [Span(self.text, 0, len(self.text), NO_LANGUAGE, 1.0)] if self.text else []
        starts, ends, columns, sums, sizes = _joined(*map(np.concatenate, zip(*parts, strict=True)))
        means = (sums / sizes / MILLIONTHS).round(6).tolist()
        cuts = [0, *map(self._cut, ends[:-1].tolist(), starts[1:].tolist()), len(self.text)]
        rows = zip(cuts, cuts[1:], columns.tolist(), means, strict=False)
        return [Span(self.text[a:b], a, b, self._tags[column], mean) for a, b, column, mean in rows]

    @cached_property
    def word_counts(self) -> dict[str, float]:
        """How many words each language has, largest first. Unspaced scripts count by length."""
        counts: dict[str, float] = {}
        for starts, ends, columns, _ in self._words():
            sums = np.bincount(columns, word_weights(self.text, starts, ends)).tolist()
            for column in dict.fromkeys(columns.tolist()):
                tag = self._tags[column]
                counts[tag] = round(counts.get(tag, 0) + sums[column], 6)
        return dict(sorted(counts.items(), key=lambda row: (-row[1], row[0] != self._favoured)))

    @cached_property
    def languages(self) -> dict[str, float]:
        """Each language's share of the words, largest first."""
        total = sum(self.word_counts.values())
        return {tag: count / total for tag, count in self.word_counts.items()}

    @property
    def switches(self) -> list[int]:
        """The offsets at which the language changes."""
        return [span.start for span in self.spans[1:]]

    @property
    def mixing_index(self) -> float:
        """The code-mixing index: the percentage of words not in the commonest language."""
        shares = [share for tag, share in self.languages.items() if tag != UNDETERMINED]
        return 100 * (1 - max(shares) / sum(shares)) if shares else 0.0

    def to_dict(self) -> dict[str, Any]:
        """Everything but the text, for JSON."""
        return {
            "languages": dict(self.languages),
            "mixing_index": self.mixing_index,
            "switches": self.switches,
            "spans": [span.to_dict() for span in self.spans],
            "tokens": [token.to_dict() for token in self.tokens],
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tagging) and (self.text, self.tokens) == (other.text, other.tokens)

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        shown = ", ".join(f"{span.language}: {span.text[:40]!r}" for span in self.spans[:8])
        return f"Tagging({shown}{', ...' if len(self.spans) > 8 else ''})"

    def _words(self) -> Iterator[tuple[Array, Array, Array, Array]]:
        """The words' starts, ends, columns and confidences, in parts that take little memory."""
        for first in range(0, len(self._labels.starts), _TOKENS_AT_ONCE):
            starts, ends, columns, confidences = (
                column[first : first + _TOKENS_AT_ONCE] for column in self._labels[:4]
            )
            if len(words := (columns != NOT_A_WORD).nonzero()[0]):
                yield starts[words], ends[words], columns[words], confidences[words]

    def _cut(self, left: int, right: int) -> int:
        """Where one span gives way to the next: an opening bracket or quote goes with the next."""
        between = self.text[left:right]
        kept = between.rstrip(_OPENERS + "\"'*_")
        return left + len(kept if kept[-1:].isspace() else between.rstrip(_OPENERS))

    def _with_parts(self, token: Token, blend: Blend) -> Token:
        cuts = (0, blend.stem_start, blend.stem_end, len(token.text))
        columns = (blend.affix_column, blend.stem_column, blend.affix_column)
        parts = tuple(
            Span(token.text[a:b], token.start + a, token.start + b, self._tags[c], token.confidence)
            for a, b, c in zip(cuts, cuts[1:], columns, strict=False)
            if a < b
        )
        return Token(token.text, token.start, token.end, token.language, token.confidence, parts)


@dataclass(frozen=True)
class Trellis:
    """The numbers behind one Viterbi search, as natural logarithms of probabilities."""

    words: list[str]
    languages: list[str]
    emissions: Array  # (words, languages), relative to each word's likeliest language
    start: Array  # (languages,)
    transitions: Array  # (languages, languages): from, to
    scores: Array  # (words, languages): the best path to each cell
    previous: Array  # (words, languages): the language before on that path; -1 for the first word
    path: list[int]  # each word's index into `languages`
    labels: list[int]  # the same, but for single words that are borrowed from another language
