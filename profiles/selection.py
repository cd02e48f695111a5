"""Leave out a language that takes more right answers than it wins: `python -m profiles.selection`.

The doubtful languages are trained beside their rivals with some words held back, and asked to name
short texts drawn from each source's whole list. No evaluation text is used.
"""

import math
import random
import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from profiles import index, inventory, vocabulary
from profiles.index import Entry
from profiles.wordlists import Frequencies, WordList, top
from pylid.decision.constants import FITTED
from pylid.model import building, lexicon
from pylid.model.block import Block
from pylid.model.hashing import word_hashes
from pylid.model.units import UNITS_PER_NAT
from pylid.settings import Settings
from pylid.text.characters import UNSPACED
from pylid.text.words import LONGEST_PIECE, from_strings

# A language is doubtful if a likelier one shares this much of its commonest words.
_OVERLAP = 0.3
# Languages with at least this prior are everyone's rivals.
_WIDELY_WRITTEN = -1.6
# Of the words after a list's commonest, one in so many is held back.
_ALWAYS_KEPT, _HELD_BACK = 200, 5
_TEXTS, _WORDS_A_TEXT, _LONGEST_RUN = 400, 4, 8
_WORDS, _NGRAMS, _KEYS_PER_WORD = 15_000, 4_000, 100


class Outcome(NamedTuple):
    """In percent of its own texts. A rival's text counts as the square root of its odds."""

    wins: float
    takes: float
    most_from: str


def _trial(entries: Sequence[Entry], data: Path) -> tuple[set[str], list[Entry]]:
    """One script's doubtful languages, those converted by rule too, and all that take part."""
    priors = {entry.tag: entry.prior for entry in entries}
    doubtful = {entry.tag for entry in entries if not inventory.holdings(entry.tag, data)}
    rivals = {tag for tag, prior in priors.items() if prior >= _WIDELY_WRITTEN}
    for row in index.newcomers(data):
        for rival, overlap in (("nearest", "overlap"), ("nearest_shipped", "overlap_shipped")):
            # The overlap is measured in words, which says nothing of a script without spaces.
            close = float(row[overlap] or 0) >= _OVERLAP or entries[0].group in UNSPACED
            if close and priors.get(row[rival], -math.inf) >= priors.get(row["tag"], math.inf):
                doubtful.add(row["tag"])
                rivals.add(row[rival])
    return doubtful, [entry for entry in entries if entry.tag in doubtful | rivals]


def _held_back(found: WordList) -> WordList:
    kept = {
        word: frequency
        for rank, (word, frequency) in enumerate(top(found.frequencies, _WORDS).items())
        if rank < _ALWAYS_KEPT or zlib.crc32(f"{found.source.name} {word}".encode()) % _HELD_BACK
    }
    return WordList(found.source, kept)


def _drawn(frequencies: Frequencies, spaced: bool) -> list[str]:
    """The words of `_TEXTS` texts, end to end. In a script without spaces a text is one run."""
    size = _TEXTS * (_WORDS_A_TEXT if spaced else 1)
    drawn = random.Random(0).choices(list(frequencies), list(frequencies.values()), k=size)
    return [word[: LONGEST_PIECE - 1 if spaced else _LONGEST_RUN] for word in drawn]


def outcomes(entries: Sequence[Entry], lists: Mapping[str, list[WordList]]) -> dict[str, Outcome]:
    """What each of one script's languages wins, and takes from the others."""
    settings, spaced = Settings(), entries[0].group not in UNSPACED
    training = {tag: [_held_back(found) for found in own] for tag, own in lists.items()}
    trained = [
        building.train(top(words, _WORDS), order=settings.ngram_order, smoothing=None, size=_NGRAMS)
        for words in vocabulary.from_lists(entries, training).values()
    ]
    block = Block(building.pack(trained, _KEYS_PER_WORD))
    bonuses = lexicon.bonus_table(lexicon.level_bonuses(settings.lexicon_weight))
    wins = {entry.tag: 0.0 for entry in entries}
    takes = {entry.tag: dict.fromkeys(wins, 0.0) for entry in entries}
    for truth, entry in enumerate(entries):
        share = 100 / _TEXTS / len(lists[entry.tag])
        for found in filter(lambda each: each.frequencies, lists[entry.tag]):
            words = from_strings(_drawn(found.frequencies, spaced))
            costs = block.costs(words, word_hashes(words), bonuses)[:, : len(entries)]
            nats = costs.reshape(_TEXTS, -1, len(entries)).sum(axis=1) / UNITS_PER_NAT
            scores = FITTED.trust * nats - np.array([each.prior for each in entries])
            for first, second in scores.argsort(axis=1, kind="stable")[:, :2].tolist():
                if first == truth:
                    wins[entry.tag] += share
                elif second == truth:
                    odds = math.exp(entry.prior - entries[first].prior)
                    takes[entries[first].tag][entry.tag] += share * math.sqrt(odds)
    return {
        tag: Outcome(wins[tag], sum(taken.values()), max(taken, key=taken.__getitem__))
        for tag, taken in takes.items()
    }


def tried(data: Path) -> Iterator[tuple[str, Outcome]]:
    """The outcome for every doubtful language."""
    for _, group in groupby(index.candidates(data), lambda entry: entry.group):
        doubtful, entries = _trial(list(group), data)
        if doubtful and len(entries) > 1:
            found = outcomes(entries, vocabulary.clean_lists(entries, data))
            yield from ((tag, found[tag]) for tag in sorted(doubtful))


def record(data: Path) -> None:
    """Write the table of languages left out, which `index.read_catalogue` obeys."""
    rows = [
        f"{tag}\t{wins:.0f}\t{takes:.0f}\t{most_from}\n"
        for tag, (wins, takes, most_from) in tried(data)
        if takes > wins
    ]
    index.LEFT_OUT.write_text("tag\twins\ttakes\tmost_from\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    record(inventory.DATA)
