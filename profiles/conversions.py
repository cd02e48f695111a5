"""Convert word frequencies into a language's other script, which has little or no text."""

import gzip
import re
from collections.abc import Callable, Sequence

import msgpack
from wordfreq.util import data_path

from profiles import facts
from profiles.transliterators import LIBRARIES
from profiles.wordlists import Frequencies, letter_uses, scaled

# Unicode lays out the nine scripts from Devanagari to Malayalam alike, 128 places apart.
_AS_DEVANAGARI = {point: 0x900 + point % 0x80 for point in range(0x980, 0xD80)}


def origin(tag: str) -> str | None:
    """The language whose words are converted for `tag`, if any."""
    found: str | None = facts.about("conversions").get(tag, {}).get("from")
    return found


def _table(pairs: str) -> dict[str, str]:
    return {letter: roman for letter, _, roman in (pair.partition(":") for pair in pairs.split())}


def _rewriter(rules: Sequence[Sequence[str]]) -> Callable[[str], str]:
    compiled = [(re.compile(pattern), replacement) for pattern, replacement in rules]

    def rewrite(word: str) -> str:
        for pattern, replacement in compiled:
            word = pattern.sub(replacement, word)
        return word

    return rewrite


def romaniser(tag: str) -> Callable[[str], str]:
    """The rules of `facts/conversions.toml` for one tag. A word that they cannot spell gives ""."""
    known = facts.about("conversions")
    rules = known[tag]
    before, after = _rewriter(rules.get("before", ())), _rewriter(rules.get("after", ()))
    letters = _table(known["alphabets"].get(rules.get("alphabet"), ""))
    table = str.maketrans(letters | _table(rules.get("letters", "")))
    library = LIBRARIES[rules["library"]]() if "library" in rules else str

    def romanise(word: str) -> str:
        roman = library(before(word)).translate(_AS_DEVANAGARI).translate(table)
        roman = after(roman.replace("A<", "").replace("<", "")).lower()
        return roman if roman and max(roman) < "\u0370" else ""

    return romanise


def converted(frequencies: Frequencies, convert: Callable[[str], str]) -> Frequencies:
    """The frequencies of the converted words. One may become several, or none."""
    result: Frequencies = {}
    for word, frequency in frequencies.items():
        for written in convert(word).split():
            result[written] = result.get(written, 0) + frequency
    return scaled(result, sum(frequencies.values()) / sum(result.values())) if result else {}


def _simplified() -> dict[int, str]:
    with gzip.open(data_path("_chinese_mapping.msgpack.gz")) as file:
        table: dict[int, str] = msgpack.load(file, strict_map_key=False)
    return table


def to_simplified() -> Callable[[str], str]:
    """Gives each traditional Chinese character its simplified form."""
    table = _simplified()
    return lambda word: word.translate(table)


def to_traditional(traditional: Frequencies) -> Callable[[str], str]:
    """Gives each simplified character the form of it that `traditional` uses most."""
    simplified = _simplified()
    uses = letter_uses([traditional])
    table = {ord(form.translate(simplified)): form for form, _ in reversed(uses.most_common())}
    return lambda word: word.translate(table)
