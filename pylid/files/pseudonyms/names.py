"""Finding people's names among the words of a message.

Many names are words too. Such a word stays if it is commoner than the name would be in that place.
The bars below are in ln P(word). Each was set between the commonest names and the rarest ordinary
words that the tests put in that place; where the two overlap, the word is taken for a name.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from pylid.files.pseudonyms import cues
from pylid.files.pseudonyms.directory import MOST_PARTS, Directory, Entry, Role
from pylid.files.pseudonyms.spelling import Word, folded, humps, is_caseless
from pylid.files.pseudonyms.vocabulary import Vocabulary


class Place(Enum):
    CAPITALISED = auto()  # inside a sentence: "ask Will"
    ALONE = auto()  # a whole message or call, which a word of grammar seldom is: "Li, come"
    OPENING = auto()  # with the capital that any word would have: "Will is late"
    ADDRESSED = auto()  # in small letters, at the edge of a clause: "thanks will"
    PLAIN = auto()
    CASELESS = auto()


# For a later part of a name, and for the given name.
_BARS = {
    Place.CAPITALISED: (0.0, 0.0),
    Place.ALONE: (0.0, 0.0),
    Place.OPENING: (-6.5, -4.6),
    Place.ADDRESSED: (-6.5, -4.6),
    Place.PLAIN: (-6.8, -6.1),
    Place.CASELESS: (-4.6, 0.0),
}
_CONTRACTION = -8.5  # "don't", beside a sender named Don
# A name with an ending may be another word: "ramen", "Benz".
_ENDED_WORD, _ENDED_NAME = -13.5, -10.5
_UNHEARD_OF = -15.0  # so rare that any ending will do: "Mehmetle", but not "Christmas"
_LONGEST_ENDING = 5
_GLUED = -7.5  # ln P(a name is run together with its neighbours)
_WORD_OF_ITS_OWN = -9.0  # a commoner one is part of compounds: "Kleingewerbe"
_LONGEST_GLUED = 40
_TELLING_SURNAME = 6  # letters; a shorter one with an ending is too often another word

_SENTENCE_END = re.compile(r"[.!?…:\n\"“„«*¿¡।]|[^\x00-\u2100]")  # an emoji ends one too
_PHRASE_GAP = re.compile(r"[\s.'’‐‑_-]{1,3}")
_NOMINATIVE = re.compile(r"(?<=...)(?:[aаяиь]|[αηο]σ)$")  # as folded
_FLEETING = re.compile(r"(?<=...)[eе](?=.$)")  # "Pavel", "Pavlem"
_APOSTROPHES = ("'", "’")
_HONORIFICS = frozenset(map(folded, cues.HONORIFICS))
_CLITICS = frozenset(map(folded, cues.CLITICS))


class Found(NamedTuple):
    start: int
    end: int
    handle: str


def place_of(text: str, words: Sequence[Word], at: int) -> Place:
    word = words[at]
    if is_caseless(word.text):
        return Place.CASELESS
    if len(words) == 1:
        return Place.ALONE
    neighbours = [other.text for other in words[max(0, at - 1) : at + 2]]
    shouted = len(neighbours) > 1 and len(word.text) > 1 and "".join(neighbours).isupper()
    if word.text[0].isupper() and not shouted:
        if at and not _SENTENCE_END.search(_gap(text, words, at)):
            return Place.CAPITALISED
        return Place.ALONE if text.startswith((",", "!", "?"), word.end) else Place.OPENING
    ends_clause = at + 1 == len(words) or not _gap(text, words, at + 1).isspace()
    return Place.ADDRESSED if ends_clause else Place.PLAIN


def _gap(text: str, words: Sequence[Word], at: int) -> str:
    """What stands before a word."""
    return text[words[at - 1].end : words[at].start]


class NameFinder:
    def __init__(self, directory: Directory, vocabulary: Vocabulary) -> None:
        self._parts, self._phrases = directory.parts, directory.phrases
        self._unspaced, self._unspaced_pattern = directory.unspaced, directory.unspaced_pattern()
        self._phrase_starts = {phrase[0] for phrase in self._phrases}
        self._roots = {_root(part) for part in self._parts if len(part) > 2}
        self._vocabulary = vocabulary
        self._commonness = vocabulary.commonness
        self._inside = cache(self._name_inside)

    def find(self, text: str, words: Sequence[Word]) -> Iterator[Found]:
        done = 0
        for at, word in enumerate(words):
            if word.start < done:
                continue
            if not word.spaced:
                yield from self._in_run(word)
            elif found := self._phrase(text, words, at) or self._word(text, words, at):
                done = found.end
                yield found

    def owner(self, words: Sequence[Word]) -> str | None:
        """Whose name is among the words of a handle or an address, where no word is ordinary."""
        for word in words:
            if not word.spaced:
                found = next(self._in_run(word), None)
            elif len(word.key) > 1 and word.key in self._parts:
                return self._parts[word.key].handle
            else:
                found = self._inside(word.text, capitalised=True)
            if found:
                return found.handle
        return None

    def resembles(self, word: Word) -> bool:
        """Whether a word is a name, or is rare and starts as one does: "Mikolle" beside Mikko."""
        if word.key in self._parts:
            return True
        bar = _ENDED_NAME if word.text[0].isupper() else _UNHEARD_OF
        roots = (word.key[:size] for size in range(len(word.key))[-_LONGEST_ENDING:])
        return not self._roots.isdisjoint(roots) and self._commonness(word.text) < bar

    def _in_run(self, run: Word) -> Iterator[Found]:
        for name in self._unspaced_pattern.finditer(run.text):
            handle = self._unspaced[name[0]].handle
            yield Found(run.start + name.start(), run.start + name.end(), handle)

    def _phrase(self, text: str, words: Sequence[Word], at: int) -> Found | None:
        """The whole of a name counts however it is typed. A stretch of it needs its capitals."""
        if words[at].key not in self._phrase_starts:
            return None
        for end in range(min(len(words), at + MOST_PARTS), at + 1, -1):
            run = words[at:end]
            handle, whole = self._phrases.get(tuple(word.key for word in run), ("", False))
            joined = (_PHRASE_GAP.fullmatch(_gap(text, words, n)) for n in range(at + 1, end))
            if handle and all(joined) and (whole or not any(w.text.islower() for w in run)):
                return Found(run[0].start, run[-1].end, handle)
        return None

    def _word(self, text: str, words: Sequence[Word], at: int) -> Found | None:
        word = words[at]
        if entry := self._parts.get(word.key):
            is_name = entry.role == Role.ADDED or not self._is_ordinary(text, words, at, entry)
            return Found(word.start, word.end, entry.handle) if is_name else None
        found = self._inside(word.text, word.text[0].isupper())
        return found and Found(word.start + found.start, word.start + found.end, found.handle)

    def _is_ordinary(self, text: str, words: Sequence[Word], at: int, entry: Entry) -> bool:
        word, place = words[at], place_of(text, words, at)
        if len(word.text) == 1 and (word.text.islower() or word.text == "I"):
            return True
        if self._is_contracted(text, words, at):
            return True
        if word.key in cues.ENGLISH_WORDS and place != Place.CAPITALISED:
            verdict = _by_english_neighbours(text, words, at, place)
            nearby = text[max(0, word.start - 80) : word.end + 80]
            if verdict is False or (verdict and self._vocabulary.is_english(nearby)):
                return verdict
        return self._commonness(word.text) > _BARS[place][entry.role]

    def _is_contracted(self, text: str, words: Sequence[Word], at: int) -> bool:
        return any(
            _gap(text, words, second) in _APOSTROPHES
            and self._commonness(f"{words[second - 1].text}'{words[second].text}") > _CONTRACTION
            for second in (at, at + 1)
            if 0 < second < len(words)
        )

    def _name_inside(self, word: str, capitalised: bool) -> Found | None:
        """A name with an honorific, an ending or other words joined to it."""
        key = folded(word)
        for part, (role, handle) in self._parts.items() if len(key) <= _LONGEST_GLUED else ():
            if len(part) < 2 or _root(part) not in key:
                continue
            if (commonness := self._commonness(word)) > _ENDED_NAME:
                return None
            before, name, after = key.partition(part)
            if name and not before and after in _HONORIFICS:
                return Found(0, _length_of(word, part), handle)
            if name and before in _CLITICS and not after:
                return Found(len(before), len(word), handle)
            is_telling = role > Role.LATER or len(part) >= _TELLING_SURNAME
            looks_like_name = capitalised or is_caseless(word)
            may_be_ended = is_telling and (looks_like_name or commonness < _ENDED_WORD)
            leads = is_telling and len(part) > (2 if capitalised else 3) and name and not before
            if (
                part in map(folded, humps(word))
                or (name and self._is_glued(before, part, after))
                or (may_be_ended and _is_inflected(key, part))
                or (leads and len(after) <= _LONGEST_ENDING and commonness < _UNHEARD_OF)
            ):
                return Found(0, len(word), handle)
        return None

    def _is_glued(self, before: str, name: str, after: str) -> bool:
        """Whether a name beside other words explains these letters better than one word does."""
        others = [rest for rest in (before, after) if rest and rest not in self._parts]
        if others and (len(name) < 4 or self._commonness(name) > _WORD_OF_ITS_OWN):
            return False
        return _GLUED + sum(map(self._commonness, others)) > self._commonness(before + name + after)


def _by_english_neighbours(text: str, words: Sequence[Word], at: int, place: Place) -> bool | None:
    """Whether a word such as "mark" is used as that word. None if its neighbours do not say."""
    before, after = (_neighbour(text, words, at, step) for step in (-1, 1))
    if before in cues.SUBJECTS | cues.DETERMINERS:
        return True
    if before in cues.BEFORE_NAMES or after in cues.AFTER_NAMES:
        return False
    if before and (place == Place.PLAIN or _neighbour(text, words, at - 1, -1) in cues.DETERMINERS):
        return True
    return after in cues.SUBJECTS | cues.DETERMINERS | cues.AFTER_VERBS or None


def _neighbour(text: str, words: Sequence[Word], at: int, step: int) -> str:
    """The word on one side, if only a space comes between."""
    other = at + step
    near = 0 <= other < len(words) and _gap(text, words, max(at, other)) == " "
    return words[other].key if near else ""


def _root(name: str) -> str:
    """As much of a name as its endings leave alone."""
    return name[: max(3, len(name) - 2)]


def _is_inflected(key: str, name: str) -> bool:
    """Whether a word is the name with a case ending, perhaps in place of its own."""
    stems = (name, _NOMINATIVE.sub("", name), _FLEETING.sub("", name))
    endings = (key.removeprefix(stem) for stem in stems if key.startswith(stem))
    return len(name) > 2 and any(
        ending in cues.ENDINGS if ending.isascii() else len(ending) <= 2 for ending in endings
    )


def _length_of(word: str, key: str) -> int:
    """How much of a word folds to the start of its key."""
    return max((n for n in range(len(word)) if folded(word[:n]) == key), default=len(word))
