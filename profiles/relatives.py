"""Make close relatives' word lists differ where the languages do, and not where the sources do."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from profiles import facts
from profiles.inventory import sources
from profiles.wordlists import Frequencies, WordList, blend, scaled, top

_WORDS_LENT = 15_000
_MOST_RAISED = 4.0
# Below this frequency, one list's lacking a word says nothing.
_CHANCE = 2e-6
# Each of a mingled group has a word at least this share as often as the others, up to a frequency.
_SHARED, _MOST_SHARED = 0.2, 2e-7


def from_source(lists: Sequence[WordList], name: str) -> list[WordList]:
    """Those of a language's lists that one source gave."""
    return [found for found in lists if found.source.name == name]


def _mingled(present: Mapping[str, object]) -> Iterator[list[str]]:
    groups = (group.split() for group in facts.about("lists")["mingled"]["groups"])
    return (group for group in groups if present.keys() >= set(group))


def _highest(vocabularies: Iterable[Frequencies]) -> Frequencies:
    highest: Frequencies = {}
    for vocabulary in vocabularies:
        for word, frequency in vocabulary.items():
            highest[word] = max(frequency, highest.get(word, 0))
    return highest


def unmix_subtitles(lists: Mapping[str, list[WordList]]) -> None:
    """Thin out, in place, the subtitle words that edited text gives to another of a group."""
    unedited = facts.about("lists")["mingled"]["unedited"].split()
    for group in _mingled(lists):
        edited = {t: blend([f for f in lists[t] if f.source.name not in unedited]) for t in group}
        highest = _highest(edited.values())
        for tag, own in edited.items():
            for subtitles in from_source(lists[tag], "opensubtitles")[:1]:
                subtitles.source = sources()["mixed subtitles"]
                for word in subtitles.frequencies:
                    share = (own.get(word, 0) + _CHANCE) / (highest.get(word, 0) + _CHANCE)
                    subtitles.frequencies[word] *= min(1, 2 * share)


def _borrowing(own: Frequencies, lent: Frequencies, share: float) -> Frequencies:
    result = scaled(own, 1 - share)
    for word, frequency in lent.items():
        result[word] = result.get(word, 0) + share * frequency
    return result


def _in_speech(own: Frequencies, relative: list[WordList]) -> Frequencies:
    """Raise the words that a relative uses more in speech than in writing, by as much."""
    said, written = (blend(from_source(relative, name)) for name in ("opensubtitles", "unilex"))
    raised = {
        word: frequency * min(max(said.get(word, 0) / written.get(word, 1), 1), _MOST_RAISED)
        for word, frequency in own.items()
    }
    return scaled(raised, sum(own.values()) / sum(raised.values()))


def fill_gaps(blended: dict[str, Frequencies], lists: Mapping[str, list[WordList]]) -> None:
    """Give each language, in place, what its relatives' lists show that its own must lack."""
    known = facts.about("lists")
    for lender in filter(blended.__contains__, known["lenders"]):
        loan, lent = known["lenders"][lender], top(blended[lender], _WORDS_LENT)
        for tag in filter(blended.__contains__, loan["to"].split()):
            blended[tag] = _borrowing(blended[tag], lent, loan["share"])
    for tag, relative in known["speaks_like"].items():
        if blended.keys() >= {tag, relative}:
            blended[tag] = _in_speech(blended[tag], lists[relative])
    for group in _mingled(blended):
        highest = _highest(blended[tag] for tag in group)
        floors = {w: min(_SHARED * f, _MOST_SHARED) for w, f in highest.items()}
        for tag in group:
            blended[tag] = {w: blended[tag].get(w, 0) + floor for w, floor in floors.items()}
