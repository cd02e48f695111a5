"""Kokborok as it is written: standard Roman, chat spellings, detached suffixes, Bengali script."""

import re
import unicodedata
from itertools import product

from profiles import facts
from profiles.wordlists import Frequencies

TAG = "trp"
# The share of suffixes that chat writes as words of their own.
_DETACHED = 0.2
# Word-for-word translation put these for "the" and "to".
_INFLATED = {"ah": 0.2, "bwkhak": 0.3}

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


def as_chatted(frequencies: Frequencies) -> Frequencies:
    """With some suffixes written as words of their own, and without the marks of translation."""
    result = {word: f * _INFLATED.get(word, 1) for word, f in frequencies.items()}
    for word, frequency in list(result.items()):
        for suffix in facts.suffixes(TAG):
            stem = word.removesuffix(suffix)
            if stem != word and len(stem) > 1 and stem in frequencies:
                result[word] -= _DETACHED * frequency
                for part in (stem, suffix):
                    result[part] = result.get(part, 0) + _DETACHED * frequency
                break
    return result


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


def in_bengali_script(roman: Frequencies) -> Frequencies:
    """The Roman lexicon in every spelling that books use."""
    result: Frequencies = {}
    for w_sign, o_form, ng_form in product(_W_SIGNS, _O_FORMS, _NG_FORMS):
        share = _W_SIGNS[w_sign] * _O_FORMS[o_form] * _NG_FORMS[ng_form]
        for word, frequency in roman.items():
            if written := transliterate(word, w_sign, o_form, ng_form):
                result[written] = result.get(written, 0) + share * frequency
    return result
