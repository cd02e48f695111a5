"""Leave out a language that takes more right answers than it wins: `python -m profiles.selection`.

The doubtful languages are trained beside their rivals with some words held back, and asked to name
short texts drawn from each source's whole list. No evaluation text is used.
"""

import math
import zlib
from collections.abc import Container, Mapping, Sequence, Set
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from profiles import index, inventory, vocabulary
from profiles.index import Entry
from profiles.wordlists import Frequencies, WordList, sample, top
from pylid.arrays import Array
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
_TEXTS, _WORDS_A_TEXT = 400, 4
_RANKED = 8
# About what the decision believes of the evidence. Set here, so that no refit changes the list.
_TRUST = 0.53
# A language known from an interface is tried on interface text alone, which flatters it. This much
# of what it wins is believed: a guess.
_INTERFACE_WINS = 1 / 3
_WORDS, _NGRAMS, _KEYS_PER_WORD = 15_000, 4_000, 100


class Outcome(NamedTuple):
    """In percent of its own texts. A rival's text counts as often as it is likelier."""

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


def _drawn(frequencies: Frequencies, script: str) -> list[str]:
    """The words of `_TEXTS` texts, end to end. In a script without spaces a text is one run."""
    size = _TEXTS * _WORDS_A_TEXT
    drawn = sample(frequencies, size)
    if script not in UNSPACED:
        return [word[: LONGEST_PIECE - 1] for word in drawn]
    runs = ("".join(drawn[n : n + _WORDS_A_TEXT]) for n in range(0, size, _WORDS_A_TEXT))
    return [run[: _WORDS_A_TEXT * UNSPACED[script]] for run in runs]


def rankings(entries: Sequence[Entry], lists: Mapping[str, list[WordList]]) -> list[Array]:
    """For each of one script's languages, (its texts, the likeliest few languages of each)."""
    settings = Settings()
    training = {tag: [_held_back(found) for found in own] for tag, own in lists.items()}
    trained = [
        building.train(top(words, _WORDS), order=settings.ngram_order, smoothing=None, size=_NGRAMS)
        for words in vocabulary.from_lists(entries, training).values()
    ]
    block = Block(building.pack(trained, _KEYS_PER_WORD))
    bonuses = lexicon.bonus_table(lexicon.level_bonuses(settings.lexicon_weight))
    priors = np.array([entry.prior for entry in entries])

    def ranked(found: WordList) -> Array:
        words = from_strings(_drawn(found.frequencies, entries[0].group))
        costs = block.costs(words, word_hashes(words), bonuses)[:, : len(entries)]
        nats = costs.reshape(_TEXTS, -1, len(entries)).sum(axis=1) / UNITS_PER_NAT
        order: Array = (_TRUST * nats - priors).argsort(axis=1, kind="stable")
        return order[:, :_RANKED].copy()

    return [np.concatenate([ranked(f) for f in lists[e.tag] if f.frequencies]) for e in entries]


def outcomes(
    entries: Sequence[Entry], ranked: Sequence[Array], gone: Container[str] = ()
) -> dict[str, Outcome]:
    """What each language wins and takes, once those that are `gone` are passed over."""
    absent = np.array([entry.tag in gone for entry in entries])
    answers = np.zeros((len(entries), len(entries)))  # by language, and by the one that it beats
    for truth in np.flatnonzero(~absent).tolist():
        order = absent[ranked[truth]].argsort(axis=1, kind="stable")
        first, second = np.take_along_axis(ranked[truth], order, axis=1).T[:2]
        decisive = first[(first == truth) | (second == truth)]
        answers[:, truth] = 100 * np.bincount(decisive, minlength=len(entries)) / len(first)
    priors = np.array([entry.prior for entry in entries])
    takes = answers * np.exp(priors - priors[:, None])
    np.fill_diagonal(takes, 0)
    interface = inventory.sources()["mediawiki"].kind
    return {
        entry.tag: Outcome(
            answers[n, n] * (_INTERFACE_WINS if entry.source.startswith(interface) else 1),
            takes[n].sum(),
            entries[takes[n].argmax()].tag,
        )
        for n, entry in enumerate(entries)
    }


def losers(
    entries: Sequence[Entry], ranked: Sequence[Array], doubtful: Set[str]
) -> dict[str, Outcome]:
    """The worst goes first, since what it took may then fall to another."""
    gone: dict[str, Outcome] = {}
    while left := sorted(doubtful - gone.keys()):
        found = outcomes(entries, ranked, gone)
        worst = max(left, key=lambda tag: found[tag].takes - found[tag].wins)
        if found[worst].takes <= found[worst].wins:
            break
        gone[worst] = found[worst]
    return gone


def record(data: Path) -> None:
    """Write the table of languages left out, which `index.read_catalogue` obeys."""
    gone: dict[str, Outcome] = {}
    for _, group in groupby(index.candidates(data), lambda entry: entry.group):
        doubtful, entries = _trial(list(group), data)
        if doubtful and len(entries) > 1:
            ranked = rankings(entries, vocabulary.clean_lists(entries, data))
            gone |= losers(entries, ranked, doubtful)
    rows = [f"{t}\t{o.wins:.0f}\t{o.takes:.0f}\t{o.most_from}\n" for t, o in sorted(gone.items())]
    index.LEFT_OUT.write_text("tag\twins\ttakes\tmost_from\n" + "".join(rows), encoding="utf-8")


if __name__ == "__main__":
    record(inventory.DATA)
