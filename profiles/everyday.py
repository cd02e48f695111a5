"""Add the everyday words that formal sources lack, from the lists in `facts/everyday/`.

The lists are model-written, and no speaker has checked them. A line is a guessed frequency per
million and some words, or the same with `beginnings + endings`, which stands for every pairing.
"""

from itertools import product
from pathlib import Path

from profiles import facts
from profiles.wordlists import Frequencies, scaled
from pylid.text.words import count_words

# With these words, this much is left of the share of a text that was unseen words.
_STILL_UNSEEN = 0.7


def path(tag: str) -> Path:
    """Where a language's list is, if it has one."""
    return facts.FOLDER / "everyday" / f"{tag}.txt"


def _listed(tag: str) -> Frequencies:
    listed: Frequencies = {}
    for line in reversed(path(tag).read_text(encoding="utf-8").splitlines()):
        per_million, _, words = line.partition(" ")
        pairings = product(*(part.split() for part in words.split("+")))
        listed |= dict.fromkeys(count_words(map("".join, pairings)), int(per_million) / 1e6)
    return listed


def added(tag: str, frequencies: Frequencies) -> Frequencies:
    """`frequencies`, with each listed word at least as common as the list says."""
    if not path(tag).exists():
        return frequencies
    raised = frequencies | {w: max(f, frequencies.get(w, 0)) for w, f in _listed(tag).items()}
    covered = 1 - _STILL_UNSEEN * (1 - sum(frequencies.values()))
    return scaled(raised, min(1, covered / sum(raised.values())))
