"""Put back together the words that a source cut at their apostrophes (`don` and `t`)."""

from collections import defaultdict
from collections.abc import Sequence

from profiles.wordlists import Frequencies, WordList, blend

# A language uses apostrophes if some list has them in this share of its words. Another of its lists
# was cut if it has them less than half as often.
_USED = 0.002
# Below this frequency, never having met a piece on its own says little.
_CHANCE = 3e-6
# A list that has a word at this share of the expected frequency did not cut it.
_KEPT_WHOLE = 0.2


def _share_with_apostrophes(found: WordList) -> float:
    return sum(frequency for word, frequency in found.frequencies.items() if "'" in word)


def rejoined(cut: Frequencies, whole: Frequencies) -> Frequencies:
    """`cut`, with its pieces shared among the words that they are part of in `whole`.

    Each piece gives an estimate: its own frequency, times the share of its uses that the word has
    in `whole`. The word gets their geometric mean, weighted by those shares.
    """
    joined = {word: word.split("'") for word in whole if "'" in word}
    uses: defaultdict[str, float] = defaultdict(float)
    for word, pieces in joined.items():
        for piece in pieces:
            uses[piece] += whole[word]
    result = dict(cut)
    for word, pieces in joined.items():
        shares = [whole[word] / (uses[p] + whole.get(p, 0) + _CHANCE) for p in pieces]
        estimate = 1.0
        for piece, share in zip(pieces, shares, strict=True):
            estimate *= (cut.get(piece, 0) * share) ** (share / sum(shares))
        if estimate * _KEPT_WHOLE > cut.get(word, 0):
            result[word] = estimate
            for piece, share in zip(pieces, shares, strict=True):
                result[piece] -= share * cut[piece]
    return result


def mend(lists: Sequence[WordList]) -> None:
    """Rejoin, in place, those of a language's lists that its others show to have been cut."""
    shares = [_share_with_apostrophes(found) for found in lists]
    usual = max((s for s, f in zip(shares, lists, strict=True) if f.source.trust >= 1), default=0)
    if usual < _USED:
        return
    whole = blend([found for found, s in zip(lists, shares, strict=True) if s >= usual / 2])
    for found, share in zip(lists, shares, strict=True):
        if share < usual / 2:
            found.frequencies = rejoined(found.frequencies, whole)
