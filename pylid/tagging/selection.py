"""Choose a passage's languages, and find the words that are in none of the caller's."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from pylid.arrays import Array, run_sizes
from pylid.catalogue import guest
from pylid.catalogue.mixing import local_to, wider_than
from pylid.tagging import constants as fitted
from pylid.tagging.hmm import viterbi
from pylid.tagging.passage import LONGEST_SENTENCE, OUT_OF_SCRIPT, Passage
from pylid.tagging.rivals import SENTENCE_WORDS, Challenge

_MOST_REVIEWED = 5
# The most that one word counts against a language, when a script's first is chosen.
_WIDEST_GAP = 12.0
# A text this short pays no toll for its length.
_FEW_WORDS = 4


class Search:
    """Starts from the text's language, and adds each other one that repays an entry cost."""

    def __init__(
        self, passage: Passage, columns: Array, priors: Array, known: Mapping[int, float]
    ) -> None:
        """`columns` are the candidates. `known` says how sure it is that some are in the text."""
        self._passage, self._columns, self._priors, self._known = passage, columns, priors, known
        self._leans = np.zeros(len(passage.tags), np.float32)
        self._leans[columns] = fitted.PRIOR_PER_WORD * priors
        for column, sureness in known.items():
            self._leans[column] *= 1 - sureness
        self._places = {passage.tags[c]: place for place, c in enumerate(columns.tolist())}

    def languages(self, start: list[int]) -> list[int]:
        """The columns of the passage's languages."""
        chosen = self._with_every_script(start)
        while chosen and (joining := self._joining(chosen)):
            chosen = chosen + joining
        if len(chosen) <= _MOST_REVIEWED and len(self._passage) <= LONGEST_SENTENCE:
            # In a short text, a language may only have stood in for those that came after it.
            for language in chosen[:-1]:
                rest = [other for other in chosen if other != language]
                if rest and not self._unplaced(rest).any():
                    chosen = rest + self._joining(rest)
        return chosen

    def _unplaced(self, chosen: list[int]) -> Array:
        """The words that need a language of another script, where a candidate has that script."""
        passage = self._passage
        unwritten = passage.unwritten(chosen)
        if not unwritten.any():
            return unwritten[passage.types]
        weighed = (passage.scores.relative.take(self._columns, 1) + self._priors).max(axis=1)
        unwritten &= weighed > OUT_OF_SCRIPT
        signless = passage.no_sign_of_language(passage.scores.best + weighed)
        words: Array = unwritten[passage.types] & ~signless
        return words

    def _with_every_script(self, chosen: list[int]) -> list[int]:
        passage = self._passage
        while (unplaced := self._unplaced(chosen)).any():
            counts = np.bincount(passage.types[unplaced])
            types = counts.nonzero()[0]
            nats = passage.scores.relative[types].take(self._columns, 1)
            capped = np.maximum(nats, -_WIDEST_GAP) + self._leans[self._columns]
            support = counts[types] @ capped - self._entries(chosen)
            support[nats[0] < OUT_OF_SCRIPT] = -np.inf
            chosen = [*chosen, self._columns.item(support.round(3).argmax())]
        return chosen

    def _entries(self, chosen: list[int]) -> Array:
        """What each candidate must gain to join the chosen ones."""
        tags = [self._passage.tags[column] for column in chosen]
        entries = fitted.ENTRY_STRANGER - fitted.ENTRY_PER_PRIOR * self._priors
        near = self._placed(other for tag in tags for other in local_to(tag) | wider_than(tag))
        entries[near] = fitted.ENTRY_NEAR
        informal = fitted.INFORMAL * math.sqrt(self._passage.informal_signs)
        entries[self._placed([guest()])] = fitted.ENTRY_GUEST - informal
        length = min(max(len(self._passage), _FEW_WORDS), SENTENCE_WORDS)
        entries += fitted.TOLL * math.log(length / _FEW_WORDS)
        np.maximum(entries, 0, out=entries)
        for column, sureness in self._known.items():
            for place in self._placed([self._passage.tags[column]]):
                entries[place] -= sureness * max(entries[place] - fitted.ENTRY_KNOWN, 0)
        entries[self._placed(tags)] = np.inf
        return entries

    def _placed(self, tags: Iterable[str]) -> list[int]:
        return [self._places[tag] for tag in tags if tag in self._places]

    def _joining(self, chosen: list[int]) -> list[int]:
        """The candidate that would gain most, if any repays its entry, and others like it."""
        entries = self._entries(chosen)
        challenge = Challenge(self._passage, chosen, self._leans)
        _, rivals, gains = challenge.gains(self._columns, entries)
        entries = entries[rivals]
        profits = gains.sum(axis=0) - entries
        if not (profits > 0).any():
            return []
        # Each sentence backs one language, so those that explain different sentences join at
        # once, while rivals for the same words do not.
        backed = (gains - entries / np.maximum(np.count_nonzero(gains, 0), 1)).argmax(axis=1)
        backing = np.bincount(backed, gains[np.arange(len(gains)), backed], len(rivals))
        joins = backing > np.maximum(entries, profits / 2)
        joins[profits.argmax()] = True
        joining: list[int] = self._columns[rivals[joins]].tolist()
        return joining


def outsiders(passage: Passage, present: list[int], others: Array, needed: float) -> Array:
    """Which words are plainly in one of the `others`: runs that lead by more than `needed`."""
    leans = np.zeros(len(passage.tags), np.float32)
    leans[others] = -fitted.OUTSIDER_HANDICAP
    challenge = Challenge(passage, present, leans)
    sentences, rivals, gains = challenge.gains(others, 0.0, needed)
    if not gains.any():
        return np.zeros(len(passage), np.bool_)
    winners = np.full(len(passage.firsts), -1, np.intp)
    winners[sentences] = np.where(gains.any(axis=1), others[rivals[gains.argmax(axis=1)]], -1)
    winners = winners.repeat(run_sizes(passage.firsts, len(passage)))
    # Once the sentence is known to hold the outsider, its words compete on equal terms.
    leads = challenge.leads(
        np.arange(len(passage), dtype=np.intp),
        passage.scores.relative[passage.types, winners][:, None],
    )
    leads[winners < 0] = -1
    moves = (np.eye(2) - 1) * np.array([needed / 2, fitted.SWITCH])[:, None, None]
    emissions = np.hstack([np.zeros_like(leads), leads]).astype(np.float64).round(3)
    found: Array = viterbi(passage.lanes, emissions, np.zeros(2), moves, passage.kinds).states == 1
    return found
