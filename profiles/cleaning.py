"""Take out of word lists what is not their language: other languages' words, and names."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import quantiles

from profiles import facts
from profiles.wordlists import Frequencies, WordList, blend, scaled, top

Lists = Mapping[str, list[WordList]]

# A word is a leak unless it is this many times commoner than the leak explains.
_LEAK_MARGIN, _MOST_LEAKED = 6.0, 0.7
# Slang and content words travel without their grammar, so they leak by at least this share.
_QUOTED, _QUOTED_BELOW = 0.2, 2e-4
_MARKERS = 60
# In text with guest words, a word is one if the donor has it this often, by its length. Short words
# match by chance, so one stays if it is far commoner here than there.
_GUEST_FREQUENCY, _LONG_GUEST_FREQUENCY = {1: 1, 2: 1, 3: 1e-4, 4: 1e-5, 5: 2e-6}, 5e-7
_SHORT, _FAR_COMMONER = 4, 20
# A Bible's name is in this many Bibles, about as often in each: its quartiles are this close.
_BIBLES, _STEADY = 25, 3.5
# Or it is in a few, and is a word of a language that Bibles are translated from.
_FEW_BIBLES, _LONG_NAME, _IN_ORIGINAL = 4, 5, 1e-6
# What is left of a name with an ending, which does show the language but is rare outside the Bible.
_INFLECTED_NAME = 0.1


def _without_leak(own: Frequencies, donor: Frequencies, markers: Sequence[str]) -> Frequencies:
    """Measure how much of a donor language a list holds, on its commonest words, and remove it."""
    leak = _LEAK_MARGIN * quantiles((own.get(w, 0) / donor[w] for w in markers), n=5)[1]
    result = dict(own)
    for word in own.keys() & donor.keys():
        share = max(leak, _QUOTED) if donor[word] < _QUOTED_BELOW and len(word) > 2 else leak
        result[word] -= min(share, _MOST_LEAKED) * donor[word]
        if result[word] <= 0:
            del result[word]
    return result


def _is_guest(word: str, own: float, in_donor: float) -> bool:
    if len(word) <= _SHORT and own > _FAR_COMMONER * in_donor:
        return False
    return in_donor >= _GUEST_FREQUENCY.get(len(word), _LONG_GUEST_FREQUENCY)


def _remove_donor(takers: Sequence[WordList], donor: Frequencies) -> None:
    markers = list(top({w: f for w, f in donor.items() if len(w) > 2}, _MARKERS))
    for found in takers:
        own = _without_leak(found.frequencies, donor, markers)
        if "guests" in found.source.traits and own:
            own = {w: f for w, f in own.items() if not _is_guest(w, f, donor.get(w, 0))}
            own = scaled(own, sum(found.frequencies.values()) / (sum(own.values()) or 1))
        found.frequencies = own


def _remove_leaks(lists: Lists) -> None:
    known, guest = facts.about("lists"), facts.about("tags")["guest"]
    hosts = [tag for tag in lists if tag not in (guest, *known["built_on_guest"].split())]
    leaks = {guest: hosts} | {donor: tags.split() for donor, tags in known["leaks"].items()}
    for donor in filter(lists.__contains__, leaks):
        takers = [found for tag in leaks[donor] for found in lists.get(tag, ())]
        _remove_donor(takers, blend(lists[donor]))


def _remove_translated_names(lists: Lists) -> None:
    """Translations of one text carry the same names into every language."""
    by_source = defaultdict(list)
    for tag in lists.keys() - {facts.about("tags")["guest"]}:
        for found in lists[tag]:
            if "parallel" in found.source.traits:
                by_source[found.source].append(found)
    for versions in by_source.values():
        spread = Counter(word for f in versions for word in f.frequencies if len(word) > 3)
        names = {word for word, count in spread.items() if count > max(8, len(versions) / 5)}
        for version in versions:
            version.frequencies = {w: f for w, f in version.frequencies.items() if w not in names}


def _bible_names(bibles: Sequence[WordList], originals: Sequence[Frequencies]) -> set[str]:
    spread = Counter(word for bible in bibles for word in bible.frequencies if len(word) > 3)
    names = {
        word
        for word, count in spread.items()
        if count >= _FEW_BIBLES and len(word) >= _LONG_NAME
        if any(original.get(word, 0) > _IN_ORIGINAL for original in originals)
    }
    for word in (word for word, count in spread.items() if count >= _BIBLES):
        low, _, high = quantiles(b.frequencies[word] for b in bibles if word in b.frequencies)
        if high < _STEADY * low:
            names.add(word)
    return names


def _remove_bible_names(lists: Lists) -> None:
    originals = facts.about("lists")["bible_originals"].split()
    bibles = [
        f for t in lists if t not in originals for f in lists[t] if "bible" in f.source.traits
    ]
    names = _bible_names(bibles, [blend(lists[tag]) for tag in originals if tag in lists])
    for bible in bibles:
        own = bible.frequencies
        stems = {name for name in own.keys() & names if len(name) >= _LONG_NAME}
        bible.frequencies = {
            word: frequency * (_INFLECTED_NAME if word[:5] in stems or word[:6] in stems else 1)
            for word, frequency in own.items()
            if word not in names
        }


def clean(lists: Lists) -> None:
    """Clean the lists of one script's languages, in place."""
    _remove_leaks(lists)
    _remove_translated_names(lists)
    _remove_bible_names(lists)
