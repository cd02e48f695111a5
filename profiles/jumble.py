"""A column for letters in no order, as wrongly decoded text has them.

A script with few languages has no background to test the winner against. Real text still beats a
jumble of its letters, and rubbish does not.
"""

from collections.abc import Collection

import numpy as np

from profiles.wordlists import Frequencies, letter_uses
from pylid.model.building import Trained
from pylid.model.markov import Chain, Level, as_units
from pylid.text.characters import SPACE, UNSPACED
from pylid.text.words import from_strings

# Chosen on the tuning halves, and on those decoded wrongly. A letter comes as often as its
# frequency to a power, and no letter costs more nats than one of 22,000 would.
_FLATTENING, _MOST_NATS = 0.25, 10.0
_WORD_END_NATS = 1.5


def is_wanted(script: str, languages: int) -> bool:
    """A lone language is never scored. In an unspaced alphabet, a jumble would win real names."""
    return languages > 1 and UNSPACED.get(script, 1) == 1


def trained(script: str, vocabularies: Collection[Frequencies], order: int) -> Trained:
    """A chain of this order that knows only single letters, and no lexicon."""
    uses = {
        letter: share for letter, share in letter_uses(vocabularies).items() if letter.isalpha()
    }
    letters = from_strings(list(uses))
    shares = np.array(list(uses.values())) ** _FLATTENING
    nats = np.log(shares.sum() / shares)
    listed = nats < _MOST_NATS
    cells = np.append(letters.stream[letters.starts[listed]], np.uint32(SPACE))
    costs = as_units(np.append(nats[listed], 0 if script in UNSPACED else _WORD_END_NATS))
    first = Level(np.zeros(len(cells), np.intp), cells, costs)
    longer = Level(*(column[:0] for column in first))
    chain = Chain(int(as_units(np.array(_MOST_NATS))), [first, *[longer] * (order - 1)])
    return Trained(chain, [], np.zeros(0, np.uint64), np.zeros(0), np.zeros(0, np.uint8))
