"""The words that were left as typed, though they may be names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from pylid.files.pseudonyms import cues
from pylid.files.pseudonyms.names import Found, NameFinder, Place, place_of
from pylid.files.pseudonyms.spelling import Word, is_caseless
from pylid.files.pseudonyms.vocabulary import Vocabulary

# In ln P(word): commoner than "John", and commoner than most words that open a sentence.
_BARS = {Place.CAPITALISED: -6.5, Place.OPENING: -9.5, Place.ALONE: -9.5}
_TITLED = re.compile(
    rf"[\u3400-\u9fff]{{1,2}}(?={'|'.join(cues.TITLES_AFTER)})|[가-힣]{{2,3}}(?=씨|님)"
    r"|[ァ-ー]{2,8}(?=さん|くん|ちゃん)"
)
_USER_NAME = re.compile(r"(?<![\w#])[A-Za-z]{3,}+(?:_++[A-Za-z0-9]++|[0-9]{2,}+)++")


class Leftovers:
    def __init__(self, names: NameFinder, vocabulary: Vocabulary) -> None:
        self._names, self._vocabulary = names, vocabulary
        self._suspects: Counter[str] = Counter()
        self._capitalised: Counter[tuple[str, Place]] = Counter()
        self._small: Counter[str] = Counter()

    def add(self, text: str, words: Sequence[Word], hidden: Sequence[Found]) -> None:
        covered = {at for start, end, _ in hidden for at in range(start, end)}
        for pattern in (_TITLED, _USER_NAME):
            self._suspects.update(m[0] for m in pattern.finditer(text) if m.start() not in covered)
        for at, word in enumerate(words):
            if not word.spaced or word.end - 1 in covered or word.start in covered:
                continue
            titled = at + 1 < len(words) and words[at + 1].text in cues.HONORIFICS
            if self._names.resembles(word) or (titled and is_caseless(word.text)):
                self._suspects[word.text] += len(word.text) > 1
            elif word.text.islower():
                self._small[word.text] += 1
            elif len(word.text) > 1 and (place := place_of(text, words, at)) in _BARS:
                self._capitalised[word.text, place] += 1

    def name_like(self) -> list[tuple[str, int]]:
        """Words that may be senders' names, user names, and rare words with capitals."""
        self._vocabulary.look_up(word for word, _ in self._capitalised)
        found = +self._suspects
        evidence = Counter(dict.fromkeys(found, self._capitalised.total()))  # so these lead
        for (word, place), count in self._capitalised.items():
            # Any word may open a sentence, and most are seen elsewhere in small letters.
            ordinary = place != Place.CAPITALISED and self._small[word.lower()] >= count
            if not ordinary and self._vocabulary.commonness(word) < _BARS[place]:
                found[word] += count
                evidence[word] += count * (place == Place.CAPITALISED)
        return sorted(found.items(), key=lambda item: (-evidence[item[0]], -item[1]))
