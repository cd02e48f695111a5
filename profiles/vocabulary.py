"""Each language's final word frequencies, one script at a time."""

from collections.abc import Sequence
from pathlib import Path

from profiles import hindi, kokborok, relatives, scripts, sources, spellings
from profiles.index import Entry
from profiles.sources import Frequencies, WordList

_FROM_CYRILLIC = {
    "sr-Latn": ("sr", scripts.serbian_in_latin),
    "tt-Latn": ("tt", scripts.tatar_in_latin),
}


def _lists_of(tag: str, script: str, data: Path) -> list[WordList]:
    return sources.read_lists(Entry(tag, "", "", script, 0, (tag,)), data)


def read_script(entries: Sequence[Entry], data: Path) -> dict[str, list[WordList]]:
    """The word lists of one script's languages, as their sources have them."""
    lists = {entry.tag: sources.read_lists(entry, data) for entry in entries}
    for tag in lists.keys() & {"trp", "trp-Beng"}:
        lists[tag] = kokborok.read_lists(data, sources.blend(_lists_of("en", "Latn", data)))
    if "hi-Latn" in lists:
        lists["hi-Latn"] += hindi.read_lists(data, sources.blend(_lists_of("hi", "Deva", data)))
    for tag in lists.keys() & _FROM_CYRILLIC.keys():
        usual, in_latin = _FROM_CYRILLIC[tag]
        lists[tag] += [
            WordList(found.source, in_latin(found.frequencies))
            for found in _lists_of(usual, "Cyrl", data)
        ]
    if "zh-Hant" in lists:
        # Its own subtitles are unusable, and without any it would lose all chat to Cantonese.
        spoken, written = relatives.spoken(lists["zh"]), sources.blend(lists["zh-Hant"])
        converted = scripts.chinese_in_traditional(spoken, written)
        lists["zh-Hant"].append(WordList("opensubtitles", converted))
    return lists


def frequencies(lists: dict[str, list[WordList]], script: str) -> dict[str, Frequencies]:
    """Clean and blend each language's lists, and add the spellings that they lack."""
    sources.clean(lists)
    relatives.unmix_subtitles(lists)
    special = {"trp": kokborok.in_roman, "trp-Beng": kokborok.in_bengali_script}
    blended = {tag: special.get(tag, sources.blend)(found) for tag, found in lists.items()}
    relatives.fill_gaps(blended, lists)
    return {t: spellings.respelt(f, spellings.habits(t, script)) for t, f in blended.items()}
