"""The ways in which each person's contact name may be typed."""

from __future__ import annotations

import re
import unicodedata
from enum import IntEnum
from typing import NamedTuple

from pylid.files.pseudonyms.cues import LABELS, TITLES_AFTER, TITLES_BEFORE
from pylid.files.pseudonyms.spelling import Word, folded, humps, is_caseless, spellings, words_of

SOMEONE = "@someone"
MOST_PARTS = 6


class Role(IntEnum):
    """Why a word is a name, the stronger reasons last."""

    LATER = 0  # a surname, or some note on the contact
    GIVEN = 1
    ADDED = 2  # by the user, so it is replaced wherever it stands


class Entry(NamedTuple):
    role: Role
    handle: str


class Directory:
    """Names by their folded spelling.

    `parts` are single words, and `phrases` are several in a row, with whether they are the whole
    name. `unspaced` are found inside runs of Chinese, Japanese, Korean and Thai.
    """

    def __init__(self) -> None:
        self.parts: dict[str, Entry] = {}
        self.phrases: dict[tuple[str, ...], tuple[str, bool]] = {}
        self.unspaced: dict[str, Entry] = {}

    def add(self, name: str, handle: str, role: Role = Role.GIVEN) -> None:
        words = words_of(unicodedata.normalize("NFKC", name))
        spaced = [word.text for word in words if word.spaced]
        self._add_unspaced([word for word in words if not word.spaced], Entry(role, handle))
        # The user may add a hashtag, whose pieces are ordinary words.
        pieces = spaced if role == Role.ADDED else [p for word in spaced for p in humps(word)]
        for parts in (spaced, pieces):
            self._add_phrases([folded(part) for part in parts[:MOST_PARTS]], handle)
        # Initials and labels count only in a phrase, unless the name has nothing else.
        named = [p for p in dict.fromkeys([*spaced, *pieces]) if _names_someone(p, p in spaced)]
        if not named and len(words) == 1:
            named = spaced
        for at, part in enumerate(named):
            entry = Entry(role if at == 0 or role == Role.ADDED else Role.LATER, handle)
            for key in spellings(part):
                _enter(self.parts, key, entry)
        if len(spaced) > 1:
            _enter(self.parts, folded("".join(spaced)), Entry(Role.LATER, handle))

    def unspaced_pattern(self) -> re.Pattern[str]:
        """A name of one letter counts only alone, or with a title."""
        before, after = ("|".join(titles) for titles in (TITLES_BEFORE, TITLES_AFTER))
        choices = [
            name if len(name) > 1 else f"(?<={before}){name}|{name}(?={after})|^{name}$"
            for name in sorted(self.unspaced, key=len, reverse=True)
        ]
        return re.compile("|".join(choices) or "(?!)")

    def _add_phrases(self, keys: list[str], handle: str) -> None:
        for start in range(len(keys)):
            for end in range(start + 2, len(keys) + 1):
                if (whole := end - start == len(keys)) or not LABELS.issuperset(keys[start:end]):
                    phrase = tuple(keys[start:end])
                    if not self.phrases.get(phrase, ("", False))[1]:
                        self.phrases[phrase] = (handle, whole)

    def _add_unspaced(self, words: list[Word], entry: Entry) -> None:
        names = [word.text for word in words]
        for name in {*names, "".join(names)} - {""}:
            _enter(self.unspaced, name, entry)
            _enter(self.unspaced, unicodedata.normalize("NFD", name), entry)
            if name[0] < "\u3400" or len(name) == 1:
                continue  # Thai and kana are not cut into surname and given name
            # The surname comes first, and each half has one to three letters.
            halves = {name[:2], name[-2:]} | ({name[:3], name[-3:]} if len(name) > 4 else set())
            for half in (halves | ({name[0]} if len(name) < 4 else set())) - {name}:
                _enter(self.unspaced, half, entry._replace(role=Role.LATER))


def _names_someone(part: str, stands_alone: bool) -> bool:
    shortest = 1 if is_caseless(part) else 2 if stands_alone else 3
    return len(part) >= shortest and folded(part) not in LABELS


def _enter(table: dict[str, Entry], key: str, entry: Entry) -> None:
    """A name that two people share with equal right is neither's."""
    old = table.setdefault(key, entry)
    if entry.handle == SOMEONE:  # a name from a mention, or from the user, may well be a sender's
        table[key] = Entry(max(old.role, entry.role), old.handle)
    elif entry.role > old.role:
        table[key] = entry
    elif entry.role == old.role and entry.handle != old.handle:
        table[key] = Entry(entry.role, SOMEONE)
