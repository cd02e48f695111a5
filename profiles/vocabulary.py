"""Each language's final word frequencies, one script at a time."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from profiles import (
    apostrophes,
    cleaning,
    conversions,
    everyday,
    facts,
    kokborok,
    reading,
    relatives,
    spellings,
    subtitles,
)
from profiles.index import Entry, candidates
from profiles.inventory import sources
from profiles.wordlists import Frequencies, WordList, blend, scaled, top

_WORDS_CONVERTED = 30_000
# How much of everyday text the words of a Bible or an interface cover.
_NARROW_COVERAGE = 0.8
# No list covers everything, and none covers much of a language without a standard spelling.
_MOST_COVERAGE, _UNSTANDARDISED_COVERAGE = 0.995, 0.75
# No habit makes up a spelling that is a word of the guest language this common and this long.
_GUEST_FREQUENCY, _GUEST_LENGTH = 1e-5, 4


def _converted_lists(tag: str, data: Path) -> list[WordList]:
    """A language's lists in its other script, converted."""
    original = next((e for e in candidates(data) if e.tag == conversions.origin(tag)), None)
    if original is None:
        return []
    if original.tag == kokborok.TAG:
        roman = _blended(original.tag, clean_lists([original], data))
        return [WordList(sources()["converted"], kokborok.in_bengali_script(roman))]
    lists = reading.read_lists(original.tag, original.group, data)
    if not facts.about("conversions")[tag].get("each_list"):
        lists = [WordList(sources()["converted"], top(blend(lists), _WORDS_CONVERTED))]
    romanise = conversions.romaniser(tag)
    return [WordList(f.source, conversions.converted(f.frequencies, romanise)) for f in lists]


def clean_lists(entries: Sequence[Entry], data: Path) -> dict[str, list[WordList]]:
    """The lists of one script's languages, and the guest language's if it has that script."""
    guest = [e for e in candidates(data) if e.tag == facts.about("tags")["guest"]]
    lists = {
        entry.tag: reading.read_lists(entry.tag, entry.group, data)
        + _converted_lists(entry.tag, data)
        for entry in dict.fromkeys([*entries, *guest])
        if entry.group == entries[0].group
    }
    for tag, simplified in facts.about("lists")["traditional"].items():
        if lists.keys() >= {tag, simplified}:
            convert = conversions.to_traditional(blend(lists[tag]))
            lists[tag] += [
                WordList(found.source, conversions.converted(found.frequencies, convert))
                for found in subtitles.among(lists[simplified])
            ]
    for found in lists.values():
        apostrophes.mend(found)
    cleaning.clean(lists)
    subtitles.unmix(lists)
    return lists


def _share_of(trait: str, lists: Sequence[WordList]) -> float:
    with_trait = sum(found.weight for found in lists if trait in found.source.traits)
    return with_trait / sum(found.weight for found in lists)


def _blended(tag: str, lists: Mapping[str, Sequence[WordList]]) -> Frequencies:
    """One language's lists as one, with what they lack of speech."""
    narrow = _share_of("narrow", lists[tag])
    frequencies = scaled(blend(lists[tag]), 1 - narrow * (1 - _NARROW_COVERAGE))
    if tag == kokborok.TAG:
        frequencies = kokborok.as_chatted(frequencies)
    if (relative := facts.about("lists")["speaks_like"].get(tag)) in lists:
        frequencies = subtitles.as_spoken(frequencies, lists[relative])
    return everyday.added(tag, frequencies)


def from_lists(
    entries: Sequence[Entry], lists: Mapping[str, Sequence[WordList]]
) -> dict[str, Frequencies]:
    """The frequencies of one script's languages. What they lack of 1 is for unseen words."""
    guest = blend(lists.get(facts.about("tags")["guest"], ()))
    taken = {w for w, f in guest.items() if f > _GUEST_FREQUENCY and len(w) >= _GUEST_LENGTH}
    vocabularies = relatives.levelled({entry.tag: _blended(entry.tag, lists) for entry in entries})
    unstandardised = facts.about("spellings")["unstandardised"].split()
    for tag, frequencies in vocabularies.items():
        habits = spellings.habits(tag, entries[0].group)
        if _share_of("bible", lists[tag]) > 0.5:
            habits += spellings.bible_habits(frequencies)
        frequencies = spellings.respelt(frequencies, habits, taken)
        most = _UNSTANDARDISED_COVERAGE if tag in unstandardised else _MOST_COVERAGE
        vocabularies[tag] = scaled(frequencies, min(1, most / sum(frequencies.values())))
    return vocabularies


def read(entries: Sequence[Entry], data: Path) -> dict[str, Frequencies]:
    """`from_lists`, for the lists in a data folder."""
    return from_lists(entries, clean_lists(entries, data))
