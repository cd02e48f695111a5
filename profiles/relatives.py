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
# A roof language lends this share of its commonest long words, none above this frequency.
_ROOF_SHARE, _MOST_LEARNED, _WORDS_LEARNED, _SHORTEST_LEARNED = 0.3, 3e-4, 6_000, 6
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
    if "returned" in group:
        returned = top(highest(members[tag] for tag in others), _WORDS_LENT)
        mixed[first] = _borrowing(members[first], returned, group["returned"])
    pooled = highest([members[first], *mixed.values()])
    commonest = top(pooled, len(pooled))
    return {tag: _with_floors(own, len(members[tag]), commonest) for tag, own in mixed.items()}


def lenders() -> dict[str, str]:
    """For each language that borrows words, the one that it borrows them from."""
    known = facts.about("relatives")
    families = [group["tags"].split() for group in known["groups"] if "lent" in group]
    families += [[roof, *tags.split()] for roof, tags in known["roofs"].items()]
    return {tag: lender for lender, *others in families for tag in others}


def _learned_words(roof: Frequencies) -> Frequencies:
    """What a roof language lends: none of its grammar, which is what tells the two apart."""
    return {
        word: _ROOF_SHARE * min(frequency, _MOST_LEARNED)
        for word, frequency in top(roof, _WORDS_LEARNED).items()
        if len(word) >= _SHORTEST_LEARNED
    }


def levelled(vocabularies: Mapping[str, Frequencies]) -> dict[str, Frequencies]:
    """`vocabularies`, with the groups and roofs of `facts/relatives.toml` applied."""
    result = dict(vocabularies)
    for group in facts.about("relatives")["groups"]:
        members = {tag: result[tag] for tag in group["tags"].split() if tag in result}
        if len(members) > 1:
            result |= _together(members, group)
    for roof, tags in facts.about("relatives")["roofs"].items():
        learned = _learned_words(result.get(roof, {}))
        for tag in filter(result.__contains__, tags.split()):
            result[tag] = learned | {w: f + learned.get(w, 0) for w, f in result[tag].items()}
    return result
