"""What labelled words say of one community's writing, laid over the model's own account."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from pylid.arrays import Array
from pylid.corrections import Corrections, key
from pylid.model.likelihoods import Likelihoods
from pylid.tagging import constants as fitted
from pylid.tagging.passage import OUT_OF_SCRIPT, Scorer

# A trigram's counts start from the languages' shares of all trigrams, with this weight.
_TRIGRAM_SMOOTHING = 2.0


def _trigrams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[start : start + 3] for start in range(len(word))]


class Habits:
    """The counts of any number of corrections, added up."""

    def __init__(self, corrections: Iterable[Corrections] = ()) -> None:
        self._lexicon: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._transitions: Counter[tuple[str, str]] = Counter()
        for each in corrections:
            for tag, words in each.lexicon.items():
                self._lexicon[tag].update(words)
            for tag, row in each.transitions.items():
                self._transitions.update({(tag, after): count for after, count in row.items()})
        # Each language that had labelled words, and how many.
        self.totals = {tag: words.total() for tag, words in self._lexicon.items()}

    def columns(self, tags: Sequence[str]) -> list[int]:
        """Where the languages that had labelled words are among `tags`."""
        return [tags.index(tag) for tag in self.totals if tag in tags]

    def transitions(self, tags: Sequence[str]) -> Array:
        """How often a word of each language was followed by one of each."""
        return np.array([[self._transitions[tag, after] for after in tags] for tag in tags])

    def scorer(self, tags: Sequence[str], score: Scorer) -> Scorer:
        """`score`, adjusted for the languages that had labelled words."""
        columns = self.columns(tags)

        def adjusted(words: list[str]) -> Likelihoods:
            relative, best, counts, background = score(words)
            nats = relative.take(columns, 1) + best[:, None]
            nats = self._learnt(list(map(key, words)), [tags[c] for c in columns], nats)
            relative[:, columns] = (nats - best[:, None]).round(3)
            rise = np.maximum(relative.take(columns, 1).max(axis=1), 0)
            return Likelihoods(relative - rise[:, None], best + rise, counts, background - rise)

        return adjusted if columns else score

    def _learnt(self, words: list[str], tags: list[str], nats: Array) -> Array:
        """(words, tags): the model's log probabilities, moved by the counts.

        A labelled word adds its frequency in its language to the model's probability, weighted by
        how much was labelled. Any other word leans to the language with words spelt like it.
        """
        seen = np.array([[self._lexicon[tag][word] for tag in tags] for word in words])
        totals = np.array([self.totals[tag] for tag in tags]) + fitted.MODEL_WORDS
        met = (seen > 0) & (nats > OUT_OF_SCRIPT)
        weighted = seen / totals * (totals.mean() / fitted.MODEL_WORDS)
        nats[met] = np.logaddexp(nats[met], np.log(weighted[met]))
        if len(new := np.flatnonzero(seen.sum(axis=1) == 0)):
            likeness = self._likeness([words[index] for index in new.tolist()], tags)
            leaning = nats[new] + fitted.LIKENESS_TRUST * likeness
            nats[new] = leaning + (nats[new].max(axis=1) - leaning.max(axis=1))[:, None]
        return nats

    @cached_property
    def _spelling(self) -> dict[str, tuple[Counter[str], int]]:
        """Each language's trigrams, counted once for each different word, and their total."""
        counted = {
            tag: Counter(trigram for word in words for trigram in _trigrams(word))
            for tag, words in self._lexicon.items()
        }
        return {tag: (trigrams, trigrams.total() + 1) for tag, trigrams in counted.items()}

    def _likeness(self, words: list[str], tags: list[str]) -> Array:
        """(words, tags): naive Bayes on trigrams, up to a constant for each word."""
        tables, totals = zip(*map(self._spelling.__getitem__, tags), strict=True)
        trigrams = [trigram for word in words for trigram in _trigrams(word)]
        counts = np.array([[table.get(each, 0) for each in trigrams] for table in tables]).T
        logs = np.log(counts * (sum(totals) / np.array(totals)) + _TRIGRAM_SMOOTHING)
        sizes = np.array(list(map(len, words)), np.intp)
        sums: Array = np.add.reduceat(logs, sizes.cumsum(dtype=np.intp) - sizes)
        return sums
