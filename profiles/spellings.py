"""Add the spellings that people type and word lists lack: no diacritics, chat forms, mashing."""

import random
import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Sequence
from functools import partial

from profiles import conversions, facts
from profiles.wordlists import Frequencies

# A way to respell a word, and the share of its uses that are spelt so.
Habit = tuple[Callable[[str], str], float]

_BARE_LETTERS = str.maketrans(
    dict(zip("ıłđðøħŧəɛɔŋɓɗƙɨʉɩʋɖ", "ilddohteeonbdkiuiud", strict=True))
    | {"ß": "ss", "æ": "ae", "œ": "oe"}
)
_MARKS = re.compile("[\u0300-\u036f]")
# Accents, and the lines under a letter that show tone or length.
_TONES = re.compile("[\u0300-\u0302\u0304\u030c\u0320\u0330\u0331]")
# A language has a sign if this share of its words do.
_SIGNED_SHARE = 0.03
# Habits multiply spellings. One that would be rarer than this is not made.
_RAREST_VARIANT = 5e-9


def without_diacritics(word: str) -> str:
    """As typed on a plain keyboard."""
    if word.isascii():
        return word
    return _MARKS.sub("", unicodedata.normalize("NFD", word)).translate(_BARE_LETTERS)


def _without_tones(word: str) -> str:
    return unicodedata.normalize("NFC", _TONES.sub("", unicodedata.normalize("NFD", word)))


def _swapped(pattern: re.Pattern[str], replacement: str, word: str) -> str:
    return (
        unicodedata.normalize("NFC", pattern.sub(replacement, word))
        if pattern.search(word)
        else word
    )


def _habit(how: str | dict[str, str] | list[str]) -> Callable[[str], str]:
    if isinstance(how, dict):
        table = str.maketrans(how)
        return lambda word: unicodedata.normalize("NFC", word.translate(table))
    if how == "simplified":
        return conversions.to_simplified()
    if isinstance(how, str):
        return {"bare": without_diacritics, "toneless": _without_tones}[how]
    return partial(_swapped, re.compile(how[0]), how[1])


def habits(tag: str, script: str) -> list[Habit]:
    """How people depart from a language's standard spelling, as `facts/spellings.toml` says."""
    known = facts.about("spellings")
    own = known["languages"].get(tag, {})
    shares = own | known["scripts"].get(script, {}) | own
    return [(_habit(known["habits"][name]), share) for name, share in shares.items() if share]


def bible_habits(frequencies: Frequencies) -> list[Habit]:
    """How people depart from the spelling of a Bible with these words."""
    known, least = facts.about("spellings"), _SIGNED_SHARE * sum(frequencies.values())
    found = []
    for rule in known["bibles"]:
        sign = re.compile(rule["sign"])
        if sum(frequency for word, frequency in frequencies.items() if sign.search(word)) > least:
            found += [
                (_habit(known["habits"][name]), share) for name, share in rule["habits"].items()
            ]
    return found


def respelt(
    frequencies: Frequencies, habits: Iterable[Habit], taken: Container[str]
) -> Frequencies:
    """`frequencies` after each habit in turn has moved its share of uses to another spelling.

    A spelling that is `taken` is used only if the language has it already.
    """
    result = dict(frequencies)
    for respell, share in habits:
        for word, frequency in list(result.items()):
            moved = share * frequency
            variant = respell(word) if moved > _RAREST_VARIANT else word
            if variant and variant != word and (variant in result or variant not in taken):
                result[word] -= moved
                result[variant] = result.get(variant, 0) + moved
    return result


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
