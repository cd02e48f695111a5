"""Learn which words tell close relatives apart, from their running text.

Frequencies say how often each language uses a word, and most of what differs between relatives'
lists is their subject. A softmax regression over whole lines, in which the relatives compete,
finds the words that decide. Its weights are added to those words' costs: see `pylid.model.block`.

Where the running text is of a few subjects, lines drawn from each relative's word frequencies join
it. Otherwise a greeting belongs to whichever relative was not collected from political tweets.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from profiles import facts, inventory, reading
from profiles.wordlists import Frequencies, sample
from pylid.arrays import Array, run_starts
from pylid.model import building
from pylid.model.hashing import word_hashes
from pylid.text.words import batches

# These three were chosen on the tuning halves: the lines read of a language, the penalty on the
# weights' squares, and the nats of cost that a weight of 1 is worth.
_MOST_LINES, _PENALTY, _NATS_PER_WEIGHT = 3_000, 3.0, 3.5
_STEPS, _RATE = 150, 0.3
_WORDS_IN_DRAWN_LINE = 8


def arrays(
    tags: Sequence[str], vocabularies: Mapping[str, Frequencies], data: Path
) -> dict[str, Array]:
    """The second stage of the block of these `tags`, if it has a group that needs one."""
    entries = []
    for group in facts.about("relatives")["groups"]:
        members = [
            tag for tag in group["tags"].split() if group.get("second_stage") and tag in tags
        ]
        lines = {tag: found for tag in members if (found := _lines(tag, data))}
        for tag, own in lines.items():
            own += _drawn_lines(vocabularies[tag], group.get("drawn", 0) * len(own))
        if len(lines) > 1:
            hashes, weights = _regression(list(lines.values()))
            columns = np.tile([tags.index(tag) for tag in lines], len(hashes))
            entries.append((hashes.repeat(len(lines)), columns, weights.ravel() * _NATS_PER_WEIGHT))
    if not entries:
        return {}
    return building.pack_second_stage(*map(np.concatenate, zip(*entries, strict=True)))


def _lines(tag: str, data: Path) -> list[str]:
    paths = [held.path for held in inventory.holdings(tag, data) if held.path.match("*.txt.xz")]
    return [line for path in paths for line in reading.lines(path)][:_MOST_LINES]


def _drawn_lines(frequencies: Frequencies, count: int) -> list[str]:
    size = _WORDS_IN_DRAWN_LINE
    words = sample(frequencies, count * size)
    return [" ".join(words[start : start + size]) for start in range(0, len(words), size)]


def _regression(lines: Sequence[Sequence[str]]) -> tuple[Array, Array]:
    """The hashes of the words that occur twice or more, and their weights: (words, languages)."""
    read = [
        (numbers[words.owners], word_hashes(words))
        for numbers, words in batches(line for own in lines for line in own)
    ]
    owners, hashes = map(np.concatenate, zip(*read, strict=True))
    distinct, counts = np.unique(hashes, return_counts=True)
    distinct = distinct[counts > 1]
    kept = np.isin(hashes, distinct)
    owners, words = owners[kept], distinct.searchsorted(hashes[kept])
    firsts = run_starts(owners)
    sizes = np.array([len(own) for own in lines])
    labels = np.arange(len(lines)).repeat(sizes)[owners[firsts]]
    # Each language weighs the same, however many lines it has.
    importance = (sizes.mean() / sizes)[labels, None]
    places = firsts.searchsorted(np.arange(len(words)), "right") - 1

    weights, squares = np.zeros((2, len(distinct), len(lines)))
    for _ in range(_STEPS):  # AdaGrad
        logits = np.add.reduceat(weights[words], firsts)
        errors = np.exp(logits - logits.max(axis=1, keepdims=True))
        errors /= errors.sum(axis=1, keepdims=True)
        errors[np.arange(len(labels)), labels] -= 1
        by_word = (errors * importance)[places].T
        slopes = np.stack([np.bincount(words, row) for row in by_word], 1) + _PENALTY * weights
        squares += slopes**2
        weights -= _RATE * slopes / np.sqrt(squares + 1e-9)
    return distinct, weights - weights.mean(axis=1, keepdims=True)
