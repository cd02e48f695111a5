"""Sort the words of some texts by script, and weigh each script within its text."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array, run_starts
from pylid.text.characters import UNSPACED, WORD_WEIGHT, script_codes
from pylid.text.words import Words

# In words. A quotation must weigh less than the two words of `Is ... polite?`, and more than one.
LONGEST_QUOTATION, QUOTATION_WEIGHT = 6.0, 1.5


class Portion(NamedTuple):
    """The words of one script."""

    script: int
    words: Words
    names: Array  # by word: whether it has a capital that its place does not explain
    weights: Array


def portions(words: Words) -> Iterator[Portion]:
    """Each script's words, less those of a text in which another script has twice as many."""
    pieces = words.pieces()
    if not len(pieces.starts):
        return
    same_text = pieces.owners[1:] == pieces.owners[:-1]
    names = pieces.capitalised.copy()
    names[1:] &= same_text
    names[0] = False
    weights = pieces.weights()
    changes = pieces.scripts[1:] != pieces.scripts[:-1]
    if not np.count_nonzero(changes):
        yield Portion(pieces.scripts.item(0), pieces, names, weights)
        return
    scripts = pieces.scripts.astype(np.intp)
    if len(mixed := pieces.owners[1:][changes & same_text]):
        in_mixed = np.zeros(pieces.owners[-1] + 1, np.bool_)
        in_mixed[mixed] = True
        chosen = in_mixed.take(pieces.owners).nonzero()[0]
        weights[chosen], minor = _reweighed(pieces, chosen, names[chosen], weights[chosen])
        scripts[chosen[minor]] = 0
    for script in (np.bincount(scripts)[1:].nonzero()[0] + 1).tolist():
        chosen = (scripts == script).nonzero()[0]
        yield Portion(script, pieces.select(chosen), names.take(chosen), weights.take(chosen))


def _reweighed(pieces: Words, chosen: Array, names: Array, weights: Array) -> tuple[Array, Array]:
    """For the words of texts in several scripts: their weights, and which are in a minor one.

    Names travel between scripts, and count half. One short run of an unspaced script, in a text
    that opens with spaced words, is a quotation: `What does お疲れ様でした mean?`
    """
    scripts, firsts = pieces.scripts[chosen], run_starts(pieces.owners[chosen])
    owners = firsts.searchsorted(np.arange(len(chosen)), "right") - 1
    weights = weights >> names

    unspaced = _is_unspaced().take(scripts)
    opens_run = unspaced & (pieces.stream[pieces.starts[chosen] - 1] == ord(" "))
    quoted = np.bincount(owners, weights * unspaced) / WORD_WEIGHT
    quotes = (np.bincount(owners, opens_run) == 1) & ~unspaced[firsts]
    quotes &= np.bincount(owners, ~unspaced & ~names) >= 2
    quotes &= (quoted > QUOTATION_WEIGHT) & (quoted <= LONGEST_QUOTATION)
    inside = unspaced & quotes[owners]
    weights[inside] = weights[inside] * QUOTATION_WEIGHT // quoted[owners[inside]]

    cells = owners * len(script_codes()) + scripts
    totals = np.bincount(cells, weights).take(cells)
    return weights, 2 * totals <= np.maximum.reduceat(totals, firsts).take(owners)


@cache
def _is_unspaced() -> Array:
    return np.array([code in UNSPACED for code in script_codes()])
