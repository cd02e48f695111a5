"""Choose a text's languages: the likeliest one, and any other that repays an entry cost."""

import math

import numpy as np

from pylid.arrays import Array
from pylid.tagging.hmm import Lanes, viterbi
from pylid.tagging.passage import Passage

# All in nats. The most that one word can say for a language, and the most that a name can.
CAP, RARE_NAME_CAP, COMMON_NAME_CAP = 10.0, 2.0, 6.0
FIRST_WORD_CAP = 6.0
# A capitalised word that no language uses more often than this is surely a name.
RARE = -12.5
# A switch costs this, and more in a long text, where chance offers more places for one.
SWITCH, SWITCH_GROWTH = 1.5, 0.5
EDGE = 0.5
# Each word must do this much better in the new language, or close relatives would trade words.
HANDICAP = 0.5
# A language's entry costs this, plus its prior's distance from the likeliest times a weight.
ENTRY, ENTRY_PER_PRIOR, ENTRY_GROWTH = 2.0, 1.5, 0.25
RENAME_PRIOR = 1.5
_SENTENCE_WORDS = 20
_SHORTLIST = 8


def _gains(lanes: Lanes, leads: Array, switch: float) -> Array:
    """For each column of `leads`, what the best stretches of words gain net of their switches."""
    leads = leads[lanes.order]
    # Each row becomes the best score that ends in the new language, less the best that does not.
    leads[lanes.first] -= EDGE * switch
    for before, here in lanes.steps:
        leads[here] += leads[before].clip(-switch, switch)
    exits = np.full((len(leads), 1), EDGE * switch, np.float32)
    for before, _ in lanes.steps:
        exits[before] = switch
    leads -= exits
    gains: Array = np.add.reduce(leads * (leads > 0), 0, np.float64).round(3)
    return gains


class _Search:
    """Looks for the languages of one passage."""

    def __init__(self, passage: Passage, columns: Array, priors: Array) -> None:
        self._passage, self._priors = passage, priors
        found = passage.likelihoods
        nats = found.relative.take(columns, 1)
        best = nats.max(axis=1)
        nats -= best[:, None]
        self._nats = np.maximum(nats, np.float32(-2 * CAP))[passage.types]
        rare = (found.best + best < RARE)[passage.types]
        name_caps = np.where(rare, RARE_NAME_CAP, COMMON_NAME_CAP)
        name_caps[passage.firsts] = np.where(rare[passage.firsts], FIRST_WORD_CAP, CAP)
        self._caps = np.where(passage.names, name_caps, CAP).astype(np.float32)[:, None]
        length = max(1.0, len(passage.types) / _SENTENCE_WORDS)
        self._switch = round(SWITCH + SWITCH_GROWTH * math.log(length), 2)
        self._entries = (ENTRY - ENTRY_PER_PRIOR * priors) * length**ENTRY_GROWTH

    def labels(self, chosen: list[int]) -> Array:
        """Each word's language among `chosen`."""
        if len(chosen) == 1:
            return np.full(len(self._nats), chosen[0], np.intp)
        nats = self._nats.take(chosen, 1).astype(np.float64)
        nats = np.maximum(nats - nats.max(axis=1, keepdims=True), -self._caps)
        moves = (np.eye(len(chosen)) - 1)[None] * self._switch
        kinds = np.zeros(len(nats), np.intp)
        paths = viterbi(self._passage.lanes, nats, np.zeros(1), moves, kinds)
        labels: Array = np.array(chosen, np.intp)[paths.states]
        return labels

    def profits(self, labels: Array, options: Array) -> Array:
        """What each optional language would add to words so labelled, less its entry cost."""
        leads = self._nats.take(options, 1)
        leads -= self._nats[np.arange(len(labels)), labels][:, None]
        leads = leads.clip(-self._caps, self._caps) - np.float32(HANDICAP)
        profits: Array = _gains(self._passage.lanes, leads, self._switch) - self._entries[options]
        return profits

    def extend(self, chosen: list[int]) -> None:
        """Add languages to `chosen`, the most profitable first."""
        options = np.arange(len(self._priors), dtype=np.intp)
        profits = self.profits(self.labels(chosen), options)
        profits[chosen] = 0
        while profits.max() > 0:
            chosen.append(int(profits.argmax()))
            profits[chosen[-1]] = 0
            labels, stale = self.labels(chosen), profits > 0
            # Profits only fall, so just the leaders need working out again.
            while stale[profits.argmax()]:
                options = np.where(stale, -profits, 0).argsort(kind="stable")[:_SHORTLIST]
                options = options[stale[options]]
                profits[options], stale[options] = self.profits(labels, options), False

    def reviewed(self, chosen: list[int]) -> list[int]:
        """Name each language again from its own words, then drop those that no longer pay."""
        labels = self.labels(chosen)
        nats = np.maximum(self._nats, -self._caps)
        totals = (nats[labels == old].sum(axis=0, dtype=np.float64) for old in np.unique(labels))
        chosen = list(
            dict.fromkeys(int((t + RENAME_PRIOR * self._priors).argmax()) for t in totals)
        )
        for language in sorted(chosen, key=self._priors.__getitem__):
            rest = [other for other in chosen if other != language]
            if len(rest) > 1 and self.profits(self.labels(rest), np.array([language]))[0] <= 0:
                chosen = rest
        return chosen


def choose(
    passage: Passage, columns: Array, priors: Array, first: int, known: list[int]
) -> list[int]:
    """A passage's languages, as indices into `columns` and their log `priors`.

    `first` is the one language that fits it best, and `known` those of earlier passages.
    """
    search = _Search(passage, columns, priors)
    chosen = list(dict.fromkeys([first, *known]))
    before = len(chosen)
    search.extend(chosen)
    if len(chosen) == before:
        return chosen
    reviewed = search.reviewed(chosen)
    # A text in one language agrees with `identify`.
    return list(dict.fromkeys([*known, *reviewed])) if len(reviewed) > 1 else chosen[:before]
