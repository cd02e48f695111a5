"""Choose a passage's languages: the likeliest one, and any other that repays an entry cost."""

import math
from collections.abc import Collection

import numpy as np

from pylid.arrays import Array
from pylid.tagging.contacts import contacts
from pylid.tagging.hmm import viterbi
from pylid.tagging.passage import CAPITALISED, CAPITALISING, Passage, capped

# All in nats, and tuned on the development parts of the code-mixed sets.
# The most that a word can say for a language, by its role in `Passage.roles`. A capitalised word
# says more in a text whose nouns all have capitals, and a short word less.
CAP, OPENING_CAP, NAME_CAP, IN_NAME_CAP = 10.0, 4.0, 2.5, 1.0
NAME_CAPS = (OPENING_CAP, NAME_CAP, IN_NAME_CAP)
NAME_OR_NOUN_CAP, SHORT_CAP = 4.5, 6.0
# A name's evidence counts for this share. Names travel, so German ones lead by less than nouns.
NAME_TRUST = 0.5
# A switch costs this, and more in a long text, where chance offers more places for one.
SWITCH, SWITCH_GROWTH = 1.5, 0.75
# The share of that cost for starting or ending a sentence in the new language.
EDGE = 0.25
# Each word must do this much better in the new language, or close relatives would trade words.
HANDICAP = 0.5
# A second language pays by its prior to enter; more in edited text, which mixes less than chat;
# and more again if it is not spoken beside the first.
ENTRY_PER_PRIOR, EDITED, STRANGER = 1.2, 1.7, 7.0
# A long text offers more chances, so that cost grows as its length to this power.
ENTRY_GROWTH = 0.1
# How much the prior counts when a few words are given their language's name.
NAMING_PRIOR = 3.0
_SENTENCE_WORDS = 20
_MOST_REVIEWED = 5


class Search:
    """Looks for a passage's languages. Each is an index into `columns` and their log `priors`."""

    def __init__(
        self, passage: Passage, columns: Array, priors: Array, first: int, known: Collection[int]
    ) -> None:
        """`first` fits the whole text best. `known` are the languages of earlier passages."""
        tags = tuple(map(passage.evidence.tags.__getitem__, columns.tolist()))
        wider, strangers = contacts(tags, first)
        self._passage, self._first = passage, first
        self._priors = np.where(wider, priors / 2, priors)
        self._nats = np.maximum(passage.nats(columns), np.float32(-100))
        name_cap = NAME_OR_NOUN_CAP
        if tags[first] not in CAPITALISING:
            name_cap = NAME_CAP
            self._nats[passage.roles == CAPITALISED] *= np.float32(NAME_TRUST)
        self._caps = passage.caps(columns, (CAP, OPENING_CAP, name_cap, IN_NAME_CAP))
        short = passage.short[passage.types]
        self._caps[short] = np.minimum(self._caps[short], np.float32(SHORT_CAP))
        length = max(1.0, len(passage.types) / _SENTENCE_WORDS)
        self._switch = round(SWITCH + SWITCH_GROWTH * math.log(length), 2)
        growth = np.full(len(priors), round(length**ENTRY_GROWTH, 2))
        growth[list(known)] = 1
        self._strangeness = STRANGER * (strangers & (priors < 0))
        entries = self._strangeness - ENTRY_PER_PRIOR * self._priors
        self._entries = (entries + EDITED * (not passage.is_chat)) * growth

    def languages(self) -> list[int]:
        """The passage's languages."""
        chosen, options = [self._first], np.arange(len(self._priors), dtype=np.intp)
        while True:
            labels = self._labels(chosen)
            gains = self._gains(labels, options)
            # Gains only fall as languages join, so one that does not pay now never will.
            pays = (gains.sum(axis=0) > self._entries[options]) & ~np.isin(options, chosen)
            if not pays.any():
                return self._reviewed(chosen, labels) if len(chosen) > 1 else chosen
            options, gains = options[pays], gains[:, pays]
            profits = gains.sum(axis=0) - self._entries[options]
            # Each sentence backs one language, so those that explain different sentences join at
            # once, while rivals for the same words do not.
            backed = (gains - self._entries[options] / np.count_nonzero(gains, 0)).argmax(axis=1)
            backing = np.bincount(backed, gains[np.arange(len(gains)), backed], len(options))
            joins = backing > np.maximum(self._entries[options], profits / 2)
            joins[profits.argmax()] = True
            chosen += options[joins].tolist()

    def _labels(self, chosen: list[int]) -> Array:
        """Each word's language among `chosen`."""
        if len(chosen) == 1:
            return np.full(len(self._nats), chosen[0], np.intp)
        nats = capped(self._nats.take(chosen, 1), self._caps.take(chosen, 1))
        moves = (np.eye(len(chosen)) - 1)[None] * self._switch
        paths = viterbi(self._passage.lanes, nats, np.zeros(1), moves, np.zeros(len(nats), np.intp))
        labels: Array = np.array(chosen, np.intp)[paths.states]
        return labels

    def _gains(self, labels: Array, options: Array) -> Array:
        """(sentences, options): what the best stretches of words would gain, net of switches."""
        lanes, switch = self._passage.lanes, np.float32(self._switch)
        held = np.arange(len(labels), dtype=np.intp), labels
        leads = self._nats.take(options, 1)
        leads -= self._nats[held][:, None]
        np.minimum(leads, self._caps.take(options, 1), out=leads)
        np.maximum(leads, -self._caps[held][:, None], out=leads)
        leads = leads[lanes.order] - np.float32(HANDICAP)
        # Each row becomes the best score that ends in the option, less the best that does not.
        # Whatever passes the cost of switching back is won for good.
        leads[lanes.first] -= EDGE * switch
        exits = np.full((len(leads), 1), EDGE * switch, np.float32)
        for before, here in lanes.steps:
            leads[here] += np.maximum(np.minimum(leads[before], switch), -switch)
            exits[before] = switch
        leads -= exits
        won = lanes.restored(leads * (leads > 0))
        gains: Array = np.add.reduceat(won, self._passage.firsts, 0, np.float64).round(3)
        return gains

    def _reviewed(self, chosen: list[int], labels: Array) -> list[int]:
        """Name each language again from its own words, then drop those that no longer pay."""
        nats = capped(self._nats, self._caps)
        sizes = np.bincount(labels, minlength=len(self._priors))

        def renamed(old: int) -> int:
            scores = nats[labels == old].sum(axis=0) + NAMING_PRIOR * self._priors
            if old != self._first:
                scores -= self._strangeness
            return int(scores.round(3).argmax())

        by_size = sorted(chosen, key=sizes.__getitem__)
        chosen = list(dict.fromkeys(renamed(old) for old in by_size if sizes[old]))
        for language in sorted(chosen[:_MOST_REVIEWED], key=self._priors.__getitem__):
            rest = [other for other in chosen if other != language]
            if len(rest) > 1:
                gain = self._gains(self._labels(rest), np.array([language])).sum()
                chosen = chosen if gain > self._entries[language] else rest
        return chosen
