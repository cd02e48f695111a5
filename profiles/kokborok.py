"""Kokborok as it is written: standard Roman, chat spellings, detached suffixes, Bengali script."""

import re
import unicodedata
from collections import Counter
from itertools import product
from pathlib import Path

from profiles.sources import Frequencies, WordList, blend, parallel_rows, word_list
from profiles.spellings import Habit, respelt, swap
from pylid.tagging.affixes import SUFFIXES

# The share of suffixes that chat writes as words of their own.
_DETACHED = 0.2
# Sentence-final particles of speech, which translated prose hardly has, with a guessed frequency.
_PARTICLES = {"do": 0.006, "de": 0.003, "da": 0.003, "di": 0.003, "ba": 0.003, "le": 0.002}
# Word-for-word translation put these for "the" and "to".
_INFLATED = {"ah": 0.2, "bwkhak": 0.3}
# A word seen this seldom is a loan if English has it this often. Short ones may match by chance.
_SELDOM, _IN_ENGLISH, _SHORT_IN_ENGLISH = 3, 3e-7, 2e-5

_CHAT: list[Habit] = [
    (swap("wi$", "woi"), 0.06),
    (swap("wi$", "ui"), 0.12),
    (swap("wi$", "oi"), 0.04),
    (swap("wng", "ong"), 0.1),
    (swap("w", "u"), 0.15),
    (swap("w", "o"), 0.08),
    (swap("w", "a"), 0.05),
    (swap("w", "i"), 0.04),
    (swap("(?<=[^aeiou])w(?=[^aeiou])", ""), 0.06),
    (swap("ph", "f"), 0.3),
]

_CONSONANTS = {
    "kh": "খ", "ch": "চ", "th": "থ", "ph": "ফ", "sh": "স", "k": "ক", "g": "গ", "j": "জ", "t": "ত",
    "d": "দ", "n": "ন", "p": "প", "b": "ব", "m": "ম", "r": "র", "l": "ল", "s": "স", "h": "হ",
    "y": "য়", "f": "ফ", "c": "চ", "z": "জ", "v": "ব",
}  # fmt: skip
# A vowel's letter, and its sign after a consonant.
_VOWELS = {"a": ("আ", "া"), "i": ("ই", "ি"), "u": ("উ", "ু"), "e": ("এ", "ে")}
# Books differ on three sounds. Each way of writing one has a share of the whole.
_W_SIGNS = {"ৗ": 0.45, "ী": 0.3, "ু": 0.25}
_O_FORMS = {("অ", ""): 0.7, ("ও", "ো"): 0.3}
_NG_FORMS = {"ঙ": 0.5, "ং": 0.5}
_SOUND = re.compile("ng|kh|ch|th|ph|sh|.")


def _is_loan(word: str, count: int, english: Frequencies) -> bool:
    least = _IN_ENGLISH if len(word) > 4 else _SHORT_IN_ENGLISH
    return count <= _SELDOM and english.get(word, 0) >= least


def read_lists(data: Path, english: Frequencies) -> list[WordList]:
    """Standard Kokborok, without the English words that the translators kept."""
    lists = []
    for path in sorted((data / "text" / "trp").glob("*.tsv")):
        counts: Counter[str] = Counter()
        kept_in_english: Counter[str] = Counter()
        for words, translation in parallel_rows(path):
            for word in words:
                stems = {word, word + "s", word.removesuffix("s")}
                stems |= {word.removesuffix(end) for end in SUFFIXES["trp"] if len(word) > 6}
                (kept_in_english if stems & translation else counts)[word] += 1
        rows = {
            word: max(1, count * _INFLATED.get(word, 1))
            for word, count in counts.items()
            if count > kept_in_english[word] and not _is_loan(word, count, english)
        }
        lists.append(word_list(path.stem, rows, "Latn"))
    return lists


def _with_detached_suffixes(frequencies: Frequencies) -> Frequencies:
    result = dict(frequencies)
    for word, frequency in frequencies.items():
        for suffix in SUFFIXES["trp"]:
            stem = word.removesuffix(suffix)
            if stem != word and len(stem) > 1 and stem in frequencies:
                result[word] -= _DETACHED * frequency
                for part in (stem, suffix):
                    result[part] = result.get(part, 0) + _DETACHED * frequency
                break
    for particle, frequency in _PARTICLES.items():
        result[particle] = max(result.get(particle, 0), frequency)
    return result


def in_roman(lists: list[WordList]) -> Frequencies:
    """Standard and chat Kokborok together."""
    return respelt(_with_detached_suffixes(blend(lists)), _CHAT)


def transliterate(word: str, w_sign: str, o_form: tuple[str, str], ng_form: str) -> str:
    """A Roman word in Bengali script, by one book's conventions."""
    vowels = _VOWELS | {"o": o_form, "w": ("আ" + w_sign, w_sign)}
    sounds = _SOUND.findall(word)
    written, after_consonant = "", False
    for sound, following in zip(sounds, [*sounds[1:], ""], strict=True):
        if sound == "w" and following == "a":
            written, after_consonant = written + ("ুয়" if after_consonant else "ওয়"), True
        elif sound in vowels:
            written, after_consonant = written + vowels[sound][after_consonant], False
        elif sound == "ng":
            written, after_consonant = written + ng_form, ng_form == "ঙ"
        else:
            written, after_consonant = written + _CONSONANTS.get(sound, ""), True
    return unicodedata.normalize("NFKC", written)


def in_bengali_script(lists: list[WordList]) -> Frequencies:
    """The Roman lexicon in every spelling that books use."""
    result: Frequencies = {}
    roman = _with_detached_suffixes(blend(lists))
    for w_sign, o_form, ng_form in product(_W_SIGNS, _O_FORMS, _NG_FORMS):
        share = _W_SIGNS[w_sign] * _O_FORMS[o_form] * _NG_FORMS[ng_form]
        for word, frequency in roman.items():
            if written := transliterate(word, w_sign, o_form, ng_form):
                result[written] = result.get(written, 0) + share * frequency
    return result
