"""Find words whose stem is borrowed and whose affixes are not: `schoolni`, `Bahnhof'a`."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from pylid.model.likelihoods import Evidence, Likelihoods


def _listed(affixes: str) -> tuple[str, ...]:
    return tuple(sorted(affixes.split(), key=len, reverse=True))


# The affixes that each language commonly puts on borrowed words, longest first.
SUFFIXES = {
    "trp": _listed("o no ni di kha rok rog do bo bai nai na ya wi khe rokni rokno roko ma mani"),
    "id": _listed("nya ku mu in kan an lah"),
    "jv": _listed("e ne ku mu ake ke"),
    "hi-Latn": _listed("on ein wala wali wale giri"),
}
_PREFIXES = {"id": "di|nge|ter|ke|se", "jv": "di|nge"}
# Turkish strings them together: plural, possessive and case, or a verb made with -la.
_TURKISH = (
    "(?:c[iıuü]|l[iıuü]k?|s[iıuü]z)?(?:l[ae]r)?(?:s?[iıuü]|[iıuü]?[mn](?:[iıuü]z)?)?"
    "(?:[yn]?[aeiıuü]|n?[dt][ae](?:n|ki)?|n?[iıuü]n|y?l[ae])?(?:y?[dt][iıuü][rmk]?)?"
    "|l[ae](?:m[ae]k?|d[iıuü][mnk]?|m[iı][şs]|r|n[a-zçğış]{2,8})|l[iıuü]yor[a-zıü]{0,5}"
)
_JOINERS = "'’-"
_SHORTEST_STEM, _LONGEST_SUFFIX, _LONGEST_WORD = 3, 10, 40

# In nats: what it costs to borrow a stem, and what each letter of the affixes costs.
BORROWING, PER_LETTER = 6.0, 0.7
JOINED_BONUS = 3.0
# A stem must be this much likelier in its own language, or it is as good as native.
FOREIGN = 3.0
# A stem that is rarer than this is more likely a name, or chance.
RAREST_STEM = -14.0
# From a language that the text has no other word of, these many more are asked.
STRANGER = 4.0
# A word this common is a word as it stands.
_COMMON = -10.0


class Blend(NamedTuple):
    """How a word divides. Languages are columns of the evidence."""

    stem_start: int
    stem_end: int
    stem_column: int
    affix_column: int
    confidence: float


@cache
def _patterns(tag: str) -> tuple[re.Pattern[str], re.Pattern[str] | None]:
    suffix = _TURKISH if tag == "tr" else "|".join(SUFFIXES[tag])
    prefix = _PREFIXES.get(tag)
    return (
        re.compile(f"[{_JOINERS}]?(?:{suffix})", re.IGNORECASE),
        re.compile(f"(?:{prefix})-?", re.IGNORECASE) if prefix else None,
    )


def has_affixes(tag: str) -> bool:
    """Whether a language's affixes are known."""
    return tag == "tr" or tag in SUFFIXES


def _stems(word: str, tag: str) -> Iterator[tuple[int, int]]:
    suffix, prefix = _patterns(tag)
    starts = [0, match.end()] if prefix and (match := prefix.match(word)) else [0]
    for end in range(max(_SHORTEST_STEM, len(word) - _LONGEST_SUFFIX), len(word) + 1):
        if word[end - 1] not in _JOINERS and (end == len(word) or suffix.fullmatch(word, end)):
            for start in starts:
                if _SHORTEST_STEM <= end - start < len(word):
                    yield start, end


def blends(
    evidence: Evidence,
    spellings: list[str],
    whole: Likelihoods,
    present: list[int],
    strangers: Mapping[int, float],
) -> dict[int, Blend]:
    """The spellings, by index, that are likelier as a blend than as a word of any one language.

    `present` are the columns of the text's languages. `strangers` may lend stems too, at a price.
    """
    hosts = [column for column in present if has_affixes(evidence.tags[column])]
    if not hosts:
        return {}
    as_one = whole.best + whole.relative.take(present, 1).max(axis=1)
    guesses = [
        (index, host, *stem)
        for index in ((as_one < _COMMON) & (as_one > -1e3)).nonzero()[0].tolist()
        if len(spellings[index]) <= _LONGEST_WORD
        for host in hosts
        for stem in _stems(spellings[index], evidence.tags[host])
    ]
    if not guesses:
        return {}
    donors = [*present, *strangers]
    prices = np.array([0.0] * len(present) + [STRANGER - prior for prior in strangers.values()])
    stems = evidence.likelihoods([spellings[i][start:end] for i, _, start, end in guesses])
    nats = stems.relative.take(donors, 1) + stems.best[:, None]
    choices = (nats - prices).argmax(axis=1).tolist()

    found: dict[int, Blend] = {}
    for (index, host, start, end), row, donor in zip(guesses, nats.tolist(), choices, strict=True):
        word, stem = spellings[index], row[donor] - prices.item(donor) / 2
        if stem < RAREST_STEM or stem - prices.item(donor) / 2 < row[donors.index(host)] + FOREIGN:
            continue
        joined = word[end : end + 1] in tuple(_JOINERS)
        affixes = BORROWING + PER_LETTER * (len(word) - end + start) - JOINED_BONUS * joined
        # Scored as two words, stem'suffix would look as likely whole as it is divided.
        lead = max(stem - affixes - as_one.item(index), 2.0 if joined else -np.inf)
        confidence = round(float(1 / (1 + np.exp(-lead))), 6) if lead > 0 else 0.0
        if confidence > (found[index].confidence if index in found else 0.5):
            found[index] = Blend(start, end, donors[donor], host, confidence)
    return found
