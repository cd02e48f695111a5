"""Give each word of a passage its language, once the passage's languages are known."""

from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.settings import Settings
from pylid.tagging import switching
from pylid.tagging.affixes import Blend, by_affix, by_script
from pylid.tagging.passage import UNKNOWN, Passage
from pylid.tagging.results import NOT_A_WORD


class Labelled(NamedTuple):
    """By word."""

    columns: Array
    confidences: Array
    blends: dict[int, Blend]


def label(
    passage: Passage,
    present: list[int],
    beliefs: switching.Beliefs,
    lenders: list[int],
    settings: Settings,
) -> Labelled:
    """Label words with the `present` languages.

    A mixed word's stem may also come from one of the `lenders`.
    """
    found = by_affix(passage, present, lenders)
    blends = {place: found[index] for place, index in passage.places_of(found)}
    columns, confidences = np.full(len(passage), present[0], np.intp), np.ones(len(passage))
    if len(present) > 1:
        nats = switching.word_nats(passage, present, settings)
        # A blend belongs to the grammar of its affix, and that is what its neighbours see.
        for place, blend in blends.items():
            nats[place] = np.where(np.equal(present, blend.affix_column), 0, -settings.name_cap)
        hmm = switching.model(passage, present, nats, beliefs, settings)
        _, states = switching.best_labels(passage, hmm)
        columns = np.take(present, states)
        confidences = switching.posteriors(passage, hmm)[np.arange(len(passage)), states]
    for place, blend in blends.items():
        columns[place], confidences[place] = blend.stem_column, blend.confidence

    # Context cannot place a word in another script. A name or a symbol there is in no language.
    unwritten = passage.unwritten(present)[passage.types]
    if unwritten.any():
        columns[unwritten], confidences[unwritten] = UNKNOWN, 0
        if not unwritten.all():
            # Everyday words have brought their languages in, if they could.
            rare = np.full(len(passage.spellings), -np.inf)
            names = unwritten & passage.no_sign_of_language(rare)
            columns[names], confidences[names] = NOT_A_WORD, 1

    for place, blend in by_script(passage, present, columns).items():
        if blend.stem_column == NOT_A_WORD:
            columns[place] = blend.affix_column
        elif blend.stem_column != blend.affix_column:
            blends[place] = blend
    return Labelled(columns, confidences, blends)
