"""Make close relatives' word lists differ where the languages do, and not where the sources do."""

from collections.abc import Mapping

from profiles.sources import Frequencies, WordList, blend

# A language with little data takes this share of its words from a close relative with much, so that
# a word it has not seen counts little against it, and the words that it does have decide.
_LENDERS = {
    "rw": ("rn", 0.2),
    "hi": ("awa mag hne bho", 0.1),
    "es": ("ast", 0.1),
    "ar": ("arz ary apc", 0.1),
    "bm": ("dyu", 0.2),
    "tl": ("ceb", 0.1),
}
_WORDS_LENT = 15_000
# Frisian has only web text, so `ik` and `ja` would look Dutch in any conversation.
_SPEAKS_LIKE = {"fy": "nl"}
_MOST_RAISED = 4.0

# These share nearly all their words, and subtitles in each are filed under the others.
_SERBO_CROATIAN = ("bs", "hr", "sr-Latn")
_UNEDITED = ("opensubtitles", "tesseract", "tesseract_lstm")
# Below this frequency, one list's lacking a word says nothing.
_CHANCE = 2e-6
# Each has a word at least this share as often as the others do, up to this frequency.
_SHARED, _MOST_SHARED = 0.2, 2e-7


def spoken(lists: list[WordList]) -> Frequencies:
    """The frequencies in a language's subtitles."""
    return next(found.frequencies for found in lists if found.source == "opensubtitles")


def _highest(vocabularies: Mapping[str, Frequencies]) -> Frequencies:
    highest: Frequencies = {}
    for tag in _SERBO_CROATIAN:
        for word, frequency in vocabularies[tag].items():
            highest[word] = max(frequency, highest.get(word, 0))
    return highest


def unmix_subtitles(lists: dict[str, list[WordList]]) -> None:
    """Thin out, in place, the subtitle words that edited text gives to another of the three."""
    if not lists.keys() >= set(_SERBO_CROATIAN):
        return
    edited = {t: blend([f for f in lists[t] if f.source not in _UNEDITED]) for t in _SERBO_CROATIAN}
    highest = _highest(edited)
    for tag, own in edited.items():
        subtitles = next(found for found in lists[tag] if found.source == "opensubtitles")
        subtitles.source = "mixed subtitles"
        for word in subtitles.frequencies:
            share = (own.get(word, 0) + _CHANCE) / (highest.get(word, 0) + _CHANCE)
            subtitles.frequencies[word] *= min(1, 2 * share)


def _borrowing(own: Frequencies, lender: Frequencies, share: float) -> Frequencies:
    result = {word: (1 - share) * frequency for word, frequency in own.items()}
    for word in sorted(lender, key=lender.__getitem__, reverse=True)[:_WORDS_LENT]:
        result[word] = result.get(word, 0) + share * lender[word]
    return result


def _in_speech(own: Frequencies, relative: list[WordList]) -> Frequencies:
    """Raise the words that a relative uses more in speech than in writing, by as much."""
    said = spoken(relative)
    written = blend([found for found in relative if found.source == "unilex"])
    return {
        word: frequency * min(max(said.get(word, 0) / written.get(word, 1), 1), _MOST_RAISED)
        for word, frequency in own.items()
    }


def fill_gaps(blended: dict[str, Frequencies], lists: Mapping[str, list[WordList]]) -> None:
    """Give each language, in place, what its relatives' lists show that its own must lack."""
    for lender, (borrowers, share) in _LENDERS.items():
        for borrower in borrowers.split() if lender in blended else ():
            blended[borrower] = _borrowing(blended[borrower], blended[lender], share)
    for tag in _SPEAKS_LIKE.keys() & blended.keys():
        blended[tag] = _in_speech(blended[tag], lists[_SPEAKS_LIKE[tag]])
    if blended.keys() >= set(_SERBO_CROATIAN):
        floors = {w: min(_SHARED * f, _MOST_SHARED) for w, f in _highest(blended).items()}
        for tag in _SERBO_CROATIAN:
            blended[tag] = {w: blended[tag].get(w, 0) + floor for w, floor in floors.items()}
