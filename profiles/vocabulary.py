"""Each language's final word frequencies, one script at a time."""

from collections.abc import Sequence
from pathlib import Path

from profiles import (
    apostrophes,
    cleaning,
    conversions,
    facts,
    kokborok,
    reading,
    relatives,
    spellings,
)
from profiles.index import Entry, read_catalogue
from profiles.inventory import sources
from profiles.wordlists import Frequencies, WordList, blend, scaled, top

_WORDS_CONVERTED = 30_000
# How much of everyday text the words of a Bible or an interface cover.
_NARROW_COVERAGE = 0.8
_MOST_COVERAGE = 0.995


def _converted_lists(tag: str, data: Path) -> list[WordList]:
    """A language's lists in its other script, converted."""
    if not (origin := conversions.origin(tag)):
        return []
    originals = [entry for entry in read_catalogue(data) if entry.tag == origin]
    if tag == "trp-Beng":
        lists = [found for entry in originals for found in _clean_lists([entry], data)[origin]]
        written = kokborok.in_bengali_script(kokborok.as_chatted(blend(lists)))
        return [WordList(sources()["converted"], written)] if lists else []
    lists = [found for e in originals for found in reading.read_lists(origin, e.group, data)]
    romanise = conversions.romaniser(tag)
    if not facts.about("conversions")[tag].get("each_list") and lists:
        lists = [WordList(sources()["converted"], top(blend(lists), _WORDS_CONVERTED))]
    return [WordList(f.source, conversions.converted(f.frequencies, romanise)) for f in lists]


def _clean_lists(entries: Sequence[Entry], data: Path) -> dict[str, list[WordList]]:
    script, guest = entries[0].group, facts.about("tags")["guest"]
    lists = {
        tag: reading.read_lists(tag, script, data) + _converted_lists(tag, data)
        for tag in (entry.tag for entry in entries)
    }
    if script == "Latn" and guest not in lists:
        lists[guest] = reading.read_lists(guest, script, data)
    if lists.keys() >= {"zh", "zh-Hant"}:
        # Its own subtitles are unusable, and without any it would lose all chat to Cantonese.
        forms = conversions.traditional_forms(blend(lists["zh-Hant"]))
        lists["zh-Hant"] += [
            WordList(f.source, conversions.converted(f.frequencies, lambda w: w.translate(forms)))
            for f in relatives.from_source(lists["zh"], "opensubtitles")
        ]
    for found in lists.values():
        apostrophes.mend(found)
    cleaning.clean({tag: found for tag, found in lists.items() if found})
    relatives.unmix_subtitles(lists)
    return lists


def _blended(lists: Sequence[WordList]) -> Frequencies:
    narrow = sum(found.weight for found in lists if "narrow" in found.source.traits)
    share = narrow / sum(found.weight for found in lists)
    return scaled(blend(lists), 1 - share * (1 - _NARROW_COVERAGE))


def read(entries: Sequence[Entry], data: Path) -> dict[str, Frequencies]:
    """The frequencies of one script's languages. What they lack of 1 is for unseen words."""
    lists = _clean_lists(entries, data)
    blended = {entry.tag: _blended(lists[entry.tag]) for entry in entries}
    if "trp" in blended:
        blended["trp"] = kokborok.as_chatted(blended["trp"])
    relatives.fill_gaps(blended, lists)
    del lists
    for tag, frequencies in blended.items():
        frequencies = spellings.respelt(frequencies, spellings.habits(tag, entries[0].group))
        blended[tag] = scaled(frequencies, min(1, _MOST_COVERAGE / sum(frequencies.values())))
    return blended
