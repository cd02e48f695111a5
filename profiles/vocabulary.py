"""Each language's final word frequencies, one script at a time."""

from collections.abc import Sequence
from pathlib import Path

from profiles import hindi, kokborok, sources, spellings
from profiles.index import Entry
from profiles.sources import Frequencies, WordList

# A language with little data takes this share of its words from a close relative with much, so that
# a word it has not seen counts little against it, and the words that it does have decide.
_LENDERS = {
    "rw": ("rn", 0.2),
    "hi": ("awa mag hne bho", 0.1),
    "es": ("ast", 0.1),
    "ar": ("arz ary apc", 0.1),
    "bm": ("dyu", 0.2),
}
_WORDS_LENT = 15_000
# Frisian has only web text, so `ik` and `ja` would look Dutch in any conversation.
_SPEAKS_LIKE = {"fy": "nl"}
_MOST_RAISED = 4.0


def _borrowing(own: Frequencies, lender: Frequencies, share: float) -> Frequencies:
    result = {word: (1 - share) * frequency for word, frequency in own.items()}
    for word in sorted(lender, key=lender.__getitem__, reverse=True)[:_WORDS_LENT]:
        result[word] = result.get(word, 0) + share * lender[word]
    return result


def _spoken(lists: Sequence[WordList]) -> Frequencies:
    return next(found.frequencies for found in lists if found.source == "opensubtitles")


def _in_speech(own: Frequencies, relative: Sequence[WordList]) -> Frequencies:
    """Raise the words that a relative uses more in speech than in writing, by as much."""
    spoken = _spoken(relative)
    written = sources.blend([found for found in relative if found.source == "unilex"])
    return {
        word: frequency * min(max(spoken.get(word, 0) / written.get(word, 1), 1), _MOST_RAISED)
        for word, frequency in own.items()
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
    if "sr-Latn" in lists:
        lists["sr-Latn"] += [
            WordList(found.source, spellings.serbian_in_latin(found.frequencies))
            for found in _lists_of("sr", "Cyrl", data)
        ]
    if "zh-Hant" in lists:
        # Its own subtitles are unusable, and without any it would lose all chat to Cantonese.
        spoken, written = _spoken(lists["zh"]), sources.blend(lists["zh-Hant"])
        converted = spellings.chinese_in_traditional(spoken, written)
        lists["zh-Hant"].append(WordList("opensubtitles", converted))
    return lists


def frequencies(lists: dict[str, list[WordList]], script: str) -> dict[str, Frequencies]:
    """Clean and blend each language's lists, and add the spellings that they lack."""
    sources.clean(lists)
    special = {"trp": kokborok.in_roman, "trp-Beng": kokborok.in_bengali_script}
    blended = {tag: special.get(tag, sources.blend)(found) for tag, found in lists.items()}
    for lender, (borrowers, share) in _LENDERS.items():
        for borrower in borrowers.split() if lender in blended else ():
            blended[borrower] = _borrowing(blended[borrower], blended[lender], share)
    for tag in _SPEAKS_LIKE.keys() & blended.keys():
        blended[tag] = _in_speech(blended[tag], lists[_SPEAKS_LIKE[tag]])
    return {t: spellings.respelt(f, spellings.habits(t, script)) for t, f in blended.items()}
