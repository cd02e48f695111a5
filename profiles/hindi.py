"""Romanised Hindi: its own sentences, and Devanagari word counts spelt as people type them."""

import re
from collections import Counter
from pathlib import Path

from profiles.sources import Frequencies, WordList, parallel_rows, word_list


def _table(pairs: str) -> dict[str, str]:
    return {letter: roman for letter, _, roman in (pair.partition(":") for pair in pairs.split())}


_CONSONANTS = _table(
    "क:k ख:kh ग:g घ:gh ङ:n च:ch छ:ch ज:j झ:jh ञ:n ट:t ठ:th ड:d ढ:dh ण:n त:t थ:th द:d ध:dh न:n "
    "प:p फ:ph ब:b भ:bh म:m य:y र:r ल:l व:v श:sh ष:sh स:s ह:h ज़:z फ़:f"
)
_SIGNS = _table("ा:aa ि:i ी:ee ु:u ू:oo ृ:ri े:e ै:ai ो:o ौ:au ॉ:o ्:")
_OTHERS = _table("अ:a आ:aa इ:i ई:ee उ:u ऊ:oo ऋ:ri ए:e ऐ:ai ओ:o औ:au ऑ:o ं:n ँ:n ः:h")
_SYLLABLE = re.compile(f"([क-ह]़?)([{''.join(_SIGNS)}]?)|(.)")
# A consonant's own vowel, written A here, is silent at a word's end and between two syllables.
_SILENT_AT_END = re.compile("(?<=[aeiouA])([^aeiouA]+)A$")
_SILENT_INSIDE = re.compile("(.*[aeiouA]n?[^aeiouA]h?)A(?=[^aeiouA]h?[aeiouA])")
# A long vowel is typed single at a word's end.
_LONG_AT_END = re.compile("(aa|ee|oo)(?=n?$)")
_WORDS_ROMANISED = 20_000


def romanise(word: str) -> str:
    """A Devanagari word in the Latin letters of chat."""
    roman = ""
    for consonant, sign, other in _SYLLABLE.findall(word):
        sound = _CONSONANTS.get(consonant) or _CONSONANTS.get(consonant[:1], "")
        roman += sound + _SIGNS.get(sign, "A") if consonant else _OTHERS.get(other, "")
    roman = _SILENT_INSIDE.sub(r"\1", _SILENT_AT_END.sub(r"\1", roman))
    shortened = _LONG_AT_END.sub(lambda vowel: {"aa": "a", "ee": "i", "oo": "u"}[vowel[0]], roman)
    return re.sub("en$", "ein", shortened.lower().replace("ie", "iye").replace("chch", "cch"))


def read_lists(data: Path, devanagari: Frequencies) -> list[WordList]:
    """The sentences' words, less those that their English version has too, and the respelt list."""
    counts: Counter[str] = Counter()
    kept_in_english: Counter[str] = Counter()
    for words, translation in parallel_rows(data / "text/hi-Latn/hinglishtop.tsv"):
        for word in words:
            (kept_in_english if word in translation else counts)[word] += 1
    rows = {word: float(n) for word, n in counts.items() if n > kept_in_english[word] / 2}
    respelt: Frequencies = {}
    for word in sorted(devanagari, key=devanagari.__getitem__, reverse=True)[:_WORDS_ROMANISED]:
        respelt[romanise(word)] = respelt.get(romanise(word), 0) + 1e8 * devanagari[word]
    return [word_list("hinglishtop", rows, "Latn"), word_list("romanised", respelt, "Latn")]
