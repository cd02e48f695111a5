"""Add the spellings that people type and word lists lack: no diacritics, chat forms, mashing."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence

from profiles.sources import Frequencies

# A way to respell a word, and the share of its uses that are spelt so.
Habit = tuple[Callable[[str], str], float]

_BARE_LETTERS = str.maketrans(
    dict(zip("ıłđðøħŧəɛɔŋɓɗƙ", "ilddohteeonbdk", strict=True)) | {"ß": "ss", "æ": "ae", "œ": "oe"}
)
_MARKS = re.compile("[\u0300-\u036f]")
_PENULTIMATE_VOWEL = re.compile("[aeiou](?=[^aeiou]*[aeiou][^aeiou]*$)")


def swap(pattern: str, replacement: str) -> Callable[[str], str]:
    """A respelling by regular expression."""
    compiled = re.compile(pattern)
    return lambda word: compiled.sub(replacement, word)


def _letters(**replacements: str) -> Callable[[str], str]:
    table = str.maketrans(replacements)
    return lambda word: word.translate(table)


def without_diacritics(word: str) -> str:
    """As typed on a plain Latin keyboard."""
    if word.isascii():
        return word
    return _MARKS.sub("", unicodedata.normalize("NFD", word)).translate(_BARE_LETTERS)


def _with_stress_mark(word: str) -> str:
    return unicodedata.normalize("NFC", _PENULTIMATE_VOWEL.sub("\\g<0>\u0301", word))


_ARABIC_KEYBOARD: Habit = (_letters(ی="ي", ک="ك"), 0.1)
_HABITS: dict[str, list[Habit]] = {
    "de": [(_letters(ä="ae", ö="oe", ü="ue", ß="ss"), 0.03)],
    "da": [(_letters(æ="ae", ø="oe", å="aa"), 0.01)],
    "eo": [(_letters(ĉ="cx", ĝ="gx", ĥ="hx", ĵ="jx", ŝ="sx", ŭ="ux"), 0.03)],
    "fa": [_ARABIC_KEYBOARD],
    "fa-AF": [_ARABIC_KEYBOARD],
    # Windows-1254 read as Latin-1, as on many older sites.
    "tr": [(_letters(ı="ý", ş="þ", ğ="ð"), 0.01)],
    # Careful writers of Kapampangan mark stress, which its lists never do.
    "pam": [(_with_stress_mark, 0.15)],
    "ru": [(_letters(ё="е"), 0.3)],
    "cv": [(_letters(ӑ="а", ӗ="е", ҫ="с", ӳ="у"), 0.05)],
    # Romanised Hindi has no standard: chat drops vowels and doubles or singles the long ones.
    "hi-Latn": [
        (swap("aa", "a"), 0.25),
        (swap("ee", "i"), 0.25),
        (swap("oo", "u"), 0.25),
        (swap("(?<=[^aeiou])a(?=[^aeiou]+[aeiou])", ""), 0.06),
        (swap("(?<=[aeiou])n$", ""), 0.15),
        (swap("v", "w"), 0.15),
        (swap("ph", "f"), 0.3),
        (swap("z", "j"), 0.2),
    ],
}
# Capitals hide Turkish ı, and some languages are typed bare far more often than others.
_BARE_SHARES = {"tr": 0.08, "az": 0.06, "ro": 0.1, "yo": 0.2, "ig": 0.2, "vi": 0.01, "jv": 0.6}
_BARE_SHARE = 0.03


def respelt(frequencies: Frequencies, habits: Iterable[Habit]) -> Frequencies:
    """`frequencies` after each habit in turn has moved its share of uses to another spelling."""
    result = dict(frequencies)
    for respell, share in habits:
        for word, frequency in list(result.items()):
            variant = respell(word)
            if variant and variant != word:
                result[word] -= share * frequency
                result[variant] = result.get(variant, 0) + share * frequency
    return result


def habits(tag: str, script: str) -> list[Habit]:
    """How people depart from a language's standard spelling."""
    found = _HABITS.get(tag, [])
    if script == "Latn":
        return [*found, (without_diacritics, _BARE_SHARES.get(tag, _BARE_SHARE))]
    if tag == "el":
        return [(lambda word: _MARKS.sub("", unicodedata.normalize("NFD", word)), 0.1)]
    return found


KEYBOARDS = {
    "Latn": ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    "Cyrl": ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"),
}


def mashing(rows: Sequence[str], count: int = 60_000) -> Frequencies:
    """Non-words from a keyboard: random keys, runs along a row, and two hands drumming."""
    chance = random.Random(0).random  # the one method whose sequence Python promises to keep

    def pick(options: Sequence[str]) -> str:
        return options[int(chance() * len(options))]

    def key_after(key: str, style: str) -> str:
        row = next(row for row in rows if key in row)
        place = row.index(key)
        if style == "random" or chance() < 0.1:
            return pick("".join(rows))
        if style == "drumming":
            return pick(rows[1]) if chance() < 0.8 else pick(row[max(0, place - 2) : place + 3])
        following = place + (1 if style == "forwards" else -1)
        return row[following] if 0 <= following < len(row) else pick(rows)[0]

    words: Frequencies = {}
    for _ in range(count):
        style = pick(("random", "random", "drumming", "drumming", "forwards", "backwards"))
        word = pick(rows)[0] if style == "forwards" and chance() < 0.6 else pick("".join(rows))
        for _ in range(3 + int(chance() ** 2 * 12)):
            word += key_after(word[-1], style)
        words[word] = words.get(word, 0) + 1 / count
    return words
