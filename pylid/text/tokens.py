"""Cut chat into tokens. Offsets index the caller's string, which is never rewritten.

The pattern runs on a shadow of the text that has one ASCII letter for each character's kind (see
`characters.kinds`), and `N` and `n` for the first and further characters of noise.
"""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, code_points
from pylid.text.characters import kinds
from pylid.text.cleaning import ENTITY, noise_spans, unescaped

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
_LETTER_KINDS = b"auh"

# What stands between a word and the one before it.
PLAIN, PUNCTUATION, SENTENCE = range(3)


class Tokens(NamedTuple):
    """The tokens of some texts that were joined by newlines."""

    starts: Array
    ends: Array
    words: Array  # the indices of the tokens that have a language
    breaks: Array  # for each word: PLAIN, PUNCTUATION or SENTENCE


def _shadow(text: str) -> bytes:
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


def _counts_before(shadow: Array, wanted: bytes, places: Array) -> Array:
    """How many characters of the wanted kinds come before each place."""
    is_wanted = np.zeros(128, np.bool_)
    is_wanted[list(wanted)] = True
    counts = np.zeros(len(shadow) + 1, np.int32)
    is_wanted[shadow].cumsum(dtype=np.int32, out=counts[1:])
    found: Array = counts[places]
    return found


def _described(shadow_bytes: bytes, bounds: Array) -> Tokens:
    shadow = np.frombuffer(shadow_bytes, np.uint8)
    letters = _counts_before(shadow, _LETTER_KINDS, bounds)
    words = (letters[:, 1] > letters[:, 0]).nonzero()[0]
    breaks = np.full(len(words), SENTENCE, np.uint8)
    stops = _counts_before(shadow, b".\n", bounds[words])
    breaks[1:] = np.where(stops[1:, 0] > stops[:-1, 1], SENTENCE, np.diff(words) > 1)
    return Tokens(bounds[:, 0], bounds[:, 1], words, breaks)


def tokenise(texts: Sequence[str]) -> Tokens:
    """Find the tokens of texts: words, hashtags, numbers, addresses, emoji and punctuation."""
    shadow = b"\n".join(map(_shadow, texts))
    spans = chain.from_iterable(map(re.Match.span, _TOKEN.finditer(shadow)))
    return _described(shadow, np.fromiter(spans, np.intp).reshape(-1, 2))


def ready_made(sentences: Sequence[Sequence[str]]) -> Tokens:
    """Describe tokens that the caller cut, as if spaces joined them."""
    shadow = b"\n".join(b" ".join(map(_shadow, tokens)) for tokens in sentences)
    bounds, position = [], 0
    for tokens in sentences:
        for token in tokens:
            bounds.append((position, position + len(token)))
            position += len(token) + 1
        position += not tokens
    return _described(shadow, np.array(bounds, np.intp).reshape(-1, 2))
