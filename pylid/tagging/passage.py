"""A bounded stretch of a text's words, with the evidence about each and how far to trust it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pylid.arrays import Array, code_points, ranges, run_sizes, run_starts
from pylid.model.likelihoods import Evidence, Likelihoods
from pylid.tagging.hmm import Lanes
from pylid.text.characters import kinds
from pylid.text.tokens import PLAIN, PUNCTUATION, SENTENCE, Tokens

WORDS_AT_ONCE = 1 << 13
# A sentence longer than this is taken in parts, which bounds the steps that a passage needs.
LONGEST_SENTENCE = 200
# Relative evidence below this means that a word is not in a language's script.
OUT_OF_SCRIPT = -1e6
# Log probabilities. Of a rare word only the spelling speaks.
RARE, COMMON = -14.0, -7.5
SHORT = 3
# The evidence of a rare or a short word is too sure, and counts for this share.
DOUBT = 0.85

# What a word's capitals say about it.
ORDINARY, OPENING, CAPITALISED, IN_NAME = range(4)
# These give every noun a capital, so there a capital does not mark a name.
CAPITALISING = ("de", "lb", "gsw", "hrx")
# Hesitation and laughter sound alike everywhere, so they follow their neighbours.
_NEUTRAL = re.compile("e+h+m*|e+m+|h+m+|m+h+m*|[aou]+h+|a?(?:h+[aei]){2,40}h?", re.IGNORECASE)
_CHAT_SIGNS = re.compile("[@#\U0001f300-\U0001faff]")


@dataclass
class Passage:
    """Some consecutive words. Each distinct spelling is scored once."""

    evidence: Evidence
    words: slice  # among all the input's words
    text: str
    spellings: list[str]
    types: Array  # each word's index into `spellings`
    kinds: Array  # the break before each word: PLAIN or PUNCTUATION
    firsts: Array  # the words that begin a sentence

    @cached_property
    def likelihoods(self) -> Likelihoods:
        """The evidence about each spelling."""
        return self.evidence.likelihoods(self.spellings)

    @cached_property
    def lanes(self) -> Lanes:
        """Its sentences side by side."""
        return Lanes(self.firsts, len(self.types))

    @cached_property
    def short(self) -> Array:
        """Which spellings are so short that languages share them by chance."""
        return np.array([len(word) <= SHORT and word < "\u0e00" for word in self.spellings])

    @cached_property
    def neutral(self) -> Array:
        """Which spellings are hesitation or laughter."""
        return np.array([bool(_NEUTRAL.fullmatch(word)) for word in self.spellings])

    @property
    def is_chat(self) -> bool:
        """Whether it has a handle, hashtag, emoji, hesitation or laughter."""
        return bool(self.neutral.any() or _CHAT_SIGNS.search(self.text))

    @cached_property
    def roles(self) -> Array:
        """ORDINARY, OPENING a sentence, CAPITALISED alone, or IN_NAME of several words."""
        has_capital = np.array([word != word.lower() for word in self.spellings])[self.types]
        shouted = np.array([word.isupper() for word in self.spellings])[self.types]
        sizes = run_sizes(self.firsts, len(self.types))
        quiet = 2 * np.add.reduceat(shouted, self.firsts, dtype=np.intp) < sizes
        short = self.short[self.types]
        capitals = has_capital & (~shouted | quiet.repeat(sizes))
        roles = np.where(capitals, CAPITALISED, ORDINARY)
        # A sentence's first word has a capital anyway: only a rare one may be a name.
        rare = self.likelihoods.best[self.types[self.firsts]] < COMMON
        roles[self.firsts] = np.where(capitals[self.firsts] & rare, OPENING, ORDINARY)
        capitals &= (roles != ORDINARY) & ~(shouted & short)
        joined = self.kinds == PLAIN
        pairs = capitals[:-1] & capitals[1:] & joined[1:]
        bridged = capitals[:-2] & short[1:-1] & capitals[2:] & joined[1:-1] & joined[2:]
        for part in (roles[:-1], roles[1:]):
            part[pairs] = IN_NAME
        for part in (roles[:-2], roles[1:-1], roles[2:]):
            part[bridged] = IN_NAME
        return roles

    @cached_property
    def _han(self) -> Array:
        firsts = code_points("".join(word[0] for word in self.spellings))
        places: Array = (kinds().take(firsts) == ord("h"))[self.types].nonzero()[0]
        return places

    def in_script(self, columns: Sequence[int]) -> list[int]:
        """Those of the columns whose script some word uses."""
        used = self.likelihoods.relative.take(columns, 1).max(axis=0) > OUT_OF_SCRIPT
        return [column for column, kept in zip(columns, used.tolist(), strict=True) if kept]

    def nats(self, columns: Sequence[int] | Array) -> Array:
        """(words, columns): how far each language is behind the word's likeliest of them."""
        nats: Array = self.likelihoods.relative.take(columns, 1)
        best = nats.max(axis=1)
        nats -= best[:, None]
        trust = np.where(self.short | (self.likelihoods.best + best < RARE), DOUBT, 1.0)
        trust[self.neutral] = 0
        nats *= trust.astype(np.float32)[:, None]
        nats = nats.take(self.types, 0)
        # One Han character says too little to tell Chinese from Japanese; its sentence does.
        if len(han := self._han):
            starts = run_starts(self.firsts.searchsorted(han, "right"))
            sizes = run_sizes(starts, len(han))
            sums = np.add.reduceat(nats[han], starts, 0, np.float64)
            nats[han] = (sums / sizes[:, None]).repeat(sizes, 0)
        return nats

    def caps(self, columns: Sequence[int] | Array, by_role: Sequence[float]) -> Array:
        """(words, columns): the most that each word may say for each language."""
        table = np.array(by_role, np.float32)[:, None].repeat(len(columns), 1)
        nouns = [
            self.evidence.tags[column] in CAPITALISING for column in np.array(columns).tolist()
        ]
        table[CAPITALISED, nouns] = by_role[ORDINARY]
        caps: Array = table.take(self.roles, 0)
        # A run of an unspaced script is one token, but many words.
        caps *= np.maximum(self.likelihoods.counts / 2, 1).astype(np.float32)[self.types, None]
        return caps


def capped(nats: Array, caps: Array) -> Array:
    """Log likelihoods, the best being 0, in which none leads another by more than its cap."""
    nats = nats - nats.max(axis=1, keepdims=True)
    limits = caps[np.arange(len(nats)), nats.argmax(axis=1)]
    result: Array = np.maximum(nats, -limits[:, None]).astype(np.float64)
    return result


def passages(evidence: Evidence, text: str, tokens: Tokens) -> Iterator[Passage]:
    """The words of `text`, cut between sentences into passages."""
    total = len(tokens.words)
    firsts = (tokens.breaks == SENTENCE).nonzero()[0]
    parts = (run_sizes(firsts, total) - 1) // LONGEST_SENTENCE + 1
    firsts = firsts.repeat(parts) + ranges(np.zeros_like(parts), parts) * LONGEST_SENTENCE
    # Passages are of even size, so that the last is not left with too little to go on.
    size = total // (total // WORDS_AT_ONCE + 1) + 1
    start = offset = 0
    while start < len(firsts):
        stop = int(firsts.searchsorted(firsts[start] + size))
        words = slice(int(firsts[start]), int(firsts[stop]) if stop < len(firsts) else total)
        chosen = tokens.words[words]
        bounds = zip(tokens.starts[chosen].tolist(), tokens.ends[chosen].tolist(), strict=True)
        numbers: dict[str, int] = {}
        types = np.array([numbers.setdefault(text[a:b], len(numbers)) for a, b in bounds], np.intp)
        breaks = np.minimum(tokens.breaks[words], PUNCTUATION).astype(np.intp)
        end = int(tokens.ends[chosen[-1]]) if stop < len(firsts) else len(text)
        own_firsts = firsts[start:stop] - words.start
        yield Passage(evidence, words, text[offset:end], list(numbers), types, breaks, own_firsts)
        start, offset = stop, end
