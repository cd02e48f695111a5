"""Make close relatives differ only by the words that really tell them apart.

Left alone, the relative with the most text wins: every word that the others' lists happen to lack
counts against them. So the vocabularies of a group are trained a second time, together:

    f(w) = max((1 - s) own(w) + s lender(w),  1 / (1 / (ρ highest(w)) + tokens / α))

The first term gives a variety the words of its standard language. The second is what a word's
absence from `tokens` words of text shows: nothing if the word is rare among the relatives, so that
they tie on it, and much if it is common.
"""

from collections.abc import Mapping
from typing import Any

from profiles import facts
from profiles.wordlists import Frequencies, highest, scaled, top

_WORDS_LENT = 15_000
# ρ and α, chosen on the tuning halves of the relatives, dialect and Lingua sets.
_SHARED, _UNSEEN_COUNT = 0.3, 0.3
# Heaps' law: a list's tokens are about its distinct words to this power.
_HEAPS = 1.25


def _borrowing(own: Frequencies, lent: Frequencies, share: float) -> Frequencies:
    result = scaled(own, 1 - share)
    for word, frequency in lent.items() if share else ():
        result[word] = result.get(word, 0) + share * frequency
    return result


def _with_floors(own: Frequencies, size: int, commonest: Frequencies) -> Frequencies:
    result = dict(own)
    # More words than this would outnumber its own where its characters are learnt.
    for word, _ in zip(commonest, range(2 * size), strict=False):
        floor = 1 / (1 / (_SHARED * commonest[word]) + size**_HEAPS / _UNSEEN_COUNT)
        result[word] = max(floor, result.get(word, 0))
    return result


def _together(
    members: Mapping[str, Frequencies], group: Mapping[str, Any]
) -> dict[str, Frequencies]:
    first, *others = members
    lent = top(members[first], _WORDS_LENT)
    mixed = {tag: _borrowing(members[tag], lent, group.get("lent", 0)) for tag in others}
    returned = top(highest(members[tag] for tag in others), _WORDS_LENT)
    mixed[first] = _borrowing(members[first], returned, group.get("returned", 0))
    pooled = highest(mixed.values())
    commonest = top(pooled, len(pooled))
    return {tag: _with_floors(mixed[tag], len(own), commonest) for tag, own in members.items()}


def levelled(vocabularies: Mapping[str, Frequencies]) -> dict[str, Frequencies]:
    """`vocabularies`, with each group of `facts/relatives.toml` trained together."""
    result = dict(vocabularies)
    for group in facts.about("relatives")["groups"]:
        members = {tag: result[tag] for tag in group["tags"].split() if tag in result}
        if len(members) > 1:
            result |= _together(members, group)
    return result
