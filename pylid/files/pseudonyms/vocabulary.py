"""How common words are in the languages of one chat."""

from __future__ import annotations

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from pylid.catalogue import UNDETERMINED
from pylid.identifier import Identifier

# Nearly any short name is a common word somewhere, so only languages that are surely in use count.
_SURE = 0.9
_LEAST_SHARE = 0.05
_SAMPLED_TEXTS = 2_000


class Vocabulary:
    def __init__(self, texts: Sequence[str], identifier: Identifier) -> None:
        self._identifier = identifier
        self._known: dict[str, float] = {}
        sample = texts[:: 1 + len(texts) // _SAMPLED_TEXTS]
        found = identifier.identify_many(sample)
        sizes: Counter[str] = Counter()
        for text, tag, sureness in zip(sample, found.languages, found.confidences, strict=True):
            if sureness >= _SURE and tag != UNDETERMINED:
                sizes[tag] += len(text)
        least = _LEAST_SHARE * sizes.total()
        self._languages = sorted({"en", *(tag for tag, size in sizes.items() if size >= least)})

    def look_up(self, words: Iterable[str]) -> None:
        """Asking for many words at once is much faster than asking for each in turn."""
        new = [word for word in dict.fromkeys(words) if word not in self._known]
        if new:
            lowered = [unicodedata.normalize("NFKC", word).lower() for word in new]
            found = self._identifier.commonness(lowered, self._languages)
            self._known.update(zip(new, found.tolist(), strict=True))

    def commonness(self, word: str) -> float:
        """ln P(word): about -5.5 for "will", -8.5 for "office", and under -14 for a rare word."""
        self.look_up([word])
        return self._known[word]

    def is_english(self, text: str) -> bool:
        return self._identifier.identify(text, languages=self._languages).language == "en"
