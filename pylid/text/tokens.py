"""Cut chat into tokens. Offsets index the caller's string, which is never rewritten.

The pattern runs on a shadow of the text that has one ASCII letter for each character's kind (see
`characters.kinds`), and `N` and `n` for the first and further characters of noise.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, code_points
from pylid.text import signs
from pylid.text.characters import kinds
from pylid.text.cleaning import ENTITY, noise_spans, slices, unescaped
from pylid.text.disguises import without_lookalikes, without_small_capitals

_TOKEN = re.compile(
    rb"""
      0*+'?(?<=0')a[am0ij]*+
    | 0*+a[am0ij]*+(?:['-]a[am0ij]*+)*+
    | h[mi]*+
    | u[umij]*+
    | Nn*+
    | \#[0_]*+[auh][auhm0_ij]*+
    | (?:[e0\#*]t|e)t*+(?:jet*+)*+
    | ff?
    | 0++(?:[.,:/]0++)*+
    | [:;]-?[()]++
    | \.++
    | [^ \nij]
    """,
    re.VERBOSE,
)
_IS_LETTER, _IS_STOP = (bytes(kind in some for kind in range(256)) for some in (b"auh", b".\n"))
_CHARACTERS_AT_ONCE = 1 << 20

# What stands between a word and the one before it.
PLAIN, PUNCTUATION, SENTENCE = range(3)


class Tokens(NamedTuple):
    """The tokens of some texts that were joined by newlines."""

    shadow: bytes
    starts: Array
    ends: Array

    def words(self, chosen: slice) -> tuple[Array, Array]:
        """The indices of the chosen tokens that have a language, and the break before each."""
        origin = self.starts.item(chosen.start)
        starts, ends = self.starts[chosen] - origin, self.ends[chosen] - origin
        shadow = self.shadow[origin : origin + ends.item(-1)]
        words = _holds(shadow, _IS_LETTER, starts, ends).nonzero()[0]
        breaks = np.full(len(words), SENTENCE, np.intp)
        stops = _holds(shadow, _IS_STOP, ends[words[:-1]], starts[words[1:]])
        breaks[1:] = np.where(stops, SENTENCE, words[1:] - words[:-1] > 1)
        return words + chosen.start, breaks


def _holds(shadow: bytes, wanted: bytes, starts: Array, ends: Array) -> Array:
    """Whether each stretch of the shadow has a character of a wanted kind."""
    before = np.frombuffer(b"\0" + shadow.translate(wanted), np.uint8).cumsum(dtype=np.int32)
    found: Array = before.take(ends) > before.take(starts)
    return found


def _part_shadow(text: str) -> bytes:
    shadow = kinds().take(code_points(text))
    spans = []
    for entity in ENTITY.finditer(text) if "&" in text else ():
        kind = kinds()[ord((unescaped(entity[0]) or " ")[0])]
        if kind in b"a'":
            shadow[entity.start() : entity.end()] = ord("a")
        else:
            spans.append(entity.span())
    for start, end in chain(spans, noise_spans(text)):
        shadow[start:end] = ord("n")
        shadow[start] = ord("N")
    return shadow.tobytes()


def _shadow(text: str) -> bytes:
    return b"".join(map(_part_shadow, slices(text, _CHARACTERS_AT_ONCE)))


def undisguised(text: str) -> str:
    """`text`, letter for letter, without the look-alikes and small capitals that cross words."""
    found = 0 if text.isascii() else signs.signs_in(text)
    if found & signs.UNNORMALISED:
        text = without_small_capitals(text)
    return without_lookalikes(text) if found & signs.MIXED_SCRIPTS else text


def _bounded(shadow: bytes, spans: Iterable[tuple[int, int]]) -> Tokens:
    bounds = np.fromiter(chain.from_iterable(spans), np.int32)
    return Tokens(shadow, bounds[::2], bounds[1::2])


def tokenise(texts: Sequence[str]) -> Tokens:
    """Find the tokens of texts: words, hashtags, numbers, addresses, emoji and punctuation."""
    shadow = b"\n".join(map(_shadow, texts))
    return _bounded(shadow, map(re.Match.span, _TOKEN.finditer(shadow)))


def ready_made(sentences: Sequence[Sequence[str]]) -> Tokens:
    """Describe tokens that the caller cut, as if spaces joined them."""
    shadow = b"\n".join(b" ".join(map(_shadow, tokens)) for tokens in sentences)
    spans, position = [], 0
    for tokens in sentences:
        for token in tokens:
            spans.append((position, position + len(token)))
            position += len(token) + 1
        position += not tokens
    return _bounded(shadow, spans)
