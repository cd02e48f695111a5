"""Find words with a borrowed stem and a native affix: `schoolni`, `nag-drive`, `meeting은`."""

import math
import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.catalogue.mixing import affixes, capitalising, wider_than
from pylid.tagging import constants as fitted
from pylid.tagging.passage import COMMON, ESTABLISHED, OUT_OF_SCRIPT, RARE, Passage

JOINERS = "'’-"
_JOINER = re.compile(f"[{JOINERS}]")
# A joiner counts as a letter of the stem: without one, three letters match by chance.
_SHORTEST_STEM, _LONGEST_AFFIX, _LONGEST_WORD = 4, 7, 30
# A word with a hyphen is scored as two, so dividing it gains nothing. It leads by this much anyway.
_HYPHEN_LEAD = 2.0


class Blend(NamedTuple):
    """How a word divides. Languages are columns of the evidence."""

    stem_start: int
    stem_end: int
    stem_column: int
    affix_column: int
    confidence: float


class Division(NamedTuple):
    """One way to read a word as a stem, `word[start:end]`, and an affix."""

    affix: str
    start: int
    end: int
    joined: bool


def divisions(word: str, among: Container[str] | None = None) -> Iterator[Division]:
    """Each way to cut off an affix, or one `among` some. A word with a joiner is cut there.

    >>> [(cut.affix, cut.start, cut.end) for cut in divisions("nag-drive")]
    [('nag+', 4, 9), ('+drive', 0, 3)]
    """
    joined, size = _JOINER.search(word) is not None, len(word)
    for length in range(1, min(_LONGEST_AFFIX, size - _SHORTEST_STEM) + 1):
        suffix, prefix = f"+{word[-length:].lower()}", f"{word[:length].lower()}+"
        if (among is None or suffix in among) and (not joined or word[-length - 1] in JOINERS):
            yield Division(suffix, 0, size - length - joined, joined)
        if (among is None or prefix in among) and (not joined or word[length] in JOINERS):
            yield Division(prefix, length + joined, size, joined)


def by_affix(passage: Passage, present: list[int], may_lend: Sequence[int]) -> dict[int, Blend]:
    """The spellings, by index, that are likelier as a loan with an affix than as one word.

    `present` are the columns of the text's languages. Wider ones that `may_lend` do so at a price.
    """
    tags, scores = passage.tags, passage.scores
    hosts = [column for column in present if tags[column] in affixes()]
    wider = {tag for host in hosts for tag in wider_than(tags[host])}
    lenders = [column for column in dict.fromkeys([*present, *may_lend]) if tags[column] in wider]
    if not lenders:
        return {}
    as_one = scores.best + scores.relative.take(present, 1).max(axis=1)
    native = scores.relative.take(hosts, 1).max(axis=1)
    abroad = scores.best + scores.relative.take(lenders, 1).max(axis=1)
    is_odd = (as_one < ESTABLISHED) & (abroad < RARE)
    if not any(lender in present for lender in lenders):
        # Text in one language has few such words, and it explains its own better than this.
        is_odd &= native < scores.background + fitted.ODD_WORD
    is_odd |= passage.shapes.hyphenated & (scores.best + native < COMMON)
    is_odd &= (native > OUT_OF_SCRIPT) & (passage.shapes.sizes <= _LONGEST_WORD)
    guesses = [
        (index, host, cut)
        for index in is_odd.nonzero()[0].tolist()
        for host in hosts
        for cut in divisions(passage.spellings[index], affixes()[tags[host]])
    ]
    if not guesses:
        return {}
    stems = passage.score([passage.spellings[i][cut.start : cut.end] for i, _, cut in guesses])
    columns = [*lenders, *hosts]
    rows = (stems.relative.take(columns, 1) + stems.best[:, None]).tolist()
    # A stem is a listed word, or plainly of its language. Others match by chance.
    leasts = np.minimum(stems.best + stems.background + fitted.PLAIN_STEM, RARE).tolist()

    found: dict[int, Blend] = {}
    for (index, host, cut), row, least in zip(guesses, rows, leasts, strict=True):
        nats = dict(zip(columns, row, strict=True))
        word = passage.spellings[index]
        is_name = not word[cut.start : cut.end].islower()
        for lender in lenders:
            price = fitted.ABSENT_LENDER * (lender not in present)
            if price and is_name and tags[lender] not in capitalising():
                continue
            # A hyphen marks a stem as foreign. An apostrophe may only elide: `l'importance`.
            margin = 0 if "-" in word and not is_name else fitted.FOREIGN_STEM + price
            if nats[lender] < max(least, nats[host] + margin):
                continue
            cost = affixes()[tags[host]][cut.affix] + price - fitted.LOANS_UNLISTED
            lead = nats[lender] - cost - as_one.item(index)
            lead = max(lead, _HYPHEN_LEAD if "-" in word else 0)
            confidence = round(1 / (1 + math.exp(-lead)), 6)
            if confidence > (found[index].confidence if index in found else 0.5):
                found[index] = Blend(cut.start, cut.end, lender, host, confidence)
    return found


def by_script(passage: Passage, present: list[int], columns: Array) -> dict[int, Blend]:
    """The words, by place, that change script. `columns` are the languages of all words' stems."""
    if not passage.stems:
        return {}
    rests = [written[:start] or written[end:] for written, start, end in passage.stems.values()]
    relative = passage.score(rests).relative.take(present, 1)
    rows = zip(passage.stems, relative.argmax(1).tolist(), relative.max(1).tolist(), strict=True)
    hosts = {index: present[best] for index, best, nats in rows if nats > OUT_OF_SCRIPT}
    return {
        place: Blend(*passage.stems[index][1:], columns.item(place), hosts[index], 1.0)
        for place, index in passage.places_of(hosts)
    }
