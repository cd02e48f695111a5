"""Cut a text's words, between sentences, into parts of bounded size."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.text.tokens import SENTENCE, Tokens, undisguised

# A passage has at most so many tokens, and fewer among many languages, which bounds its tables.
MOST_TOKENS, _MOST_CELLS = 1 << 16, 1 << 23
# The rest of a longer word adds nothing to what is known of it.
_LONGEST_SPELLING = 400


class Excerpt(NamedTuple):
    """Some consecutive words of a text."""

    text: str  # from the first token to the last
    words: list[str]
    breaks: Array  # before each word: PLAIN, PUNCTUATION or SENTENCE


def excerpts(text: str, tokens: Tokens, columns: int) -> Iterator[tuple[Array, Excerpt]]:
    """The text, a passage's worth at a time, with the indices of the tokens that are its words."""
    total, size = len(tokens.starts), min(MOST_TOKENS, _MOST_CELLS // columns)
    start = 0
    while start < total:
        # The last passage may be larger, so that it is not left with too little to go on.
        stop = total if total - start < 1.25 * size else start + size
        words, breaks = tokens.words(slice(start, stop))
        if stop < total and len(words):
            last = (breaks == SENTENCE).nonzero()[0].item(-1)
            if last > len(words) // 2:
                stop, words, breaks = words.item(last), words[:last], breaks[:last]
        if len(words):
            origin = tokens.starts.item(start)
            plain = undisguised(text[origin : tokens.ends.item(stop - 1)])
            starts = tokens.starts[words] - origin
            ends = np.minimum(tokens.ends[words] - origin, starts + _LONGEST_SPELLING)
            bounds = zip(starts.tolist(), ends.tolist(), strict=True)
            yield words, Excerpt(plain, [plain[a:b] for a, b in bounds], breaks)
        start = stop
