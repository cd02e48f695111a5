"""Corrections that subtitles, the nearest source to speech, need or make possible."""

from collections.abc import Mapping, Sequence

from profiles import facts
from profiles.inventory import sources
from profiles.wordlists import Frequencies, WordList, blend, highest, scaled

_MOST_RAISED = 4.0
# Below this frequency, one list's lacking a word says nothing.
_CHANCE = 2e-6


def among(lists: Sequence[WordList]) -> list[WordList]:
    """Those of a language's lists that are subtitles."""
    return [found for found in lists if found.source.name == "opensubtitles"]


def unmix(lists: Mapping[str, list[WordList]]) -> None:
    """Thin out, in place, the subtitle words that edited text gives to another of a group."""
    mingled = facts.about("lists")["mingled"]
    unedited = mingled["unedited"].split()
    for group in map(str.split, mingled["groups"]):
        edited = {
            tag: blend([found for found in lists[tag] if found.source.name not in unedited])
            for tag in filter(lists.__contains__, group)
        }
        most = highest(edited.values())
        for tag, own in edited.items():
            for subtitles in among(lists[tag])[:1]:
                subtitles.source = sources()["mixed subtitles"]
                for word in subtitles.frequencies:
                    share = (own.get(word, 0) + _CHANCE) / (most.get(word, 0) + _CHANCE)
                    subtitles.frequencies[word] *= min(1, 2 * share)


def as_spoken(own: Frequencies, relative: Sequence[WordList]) -> Frequencies:
    """Raise the words that a relative uses more in subtitles than in news, by as much."""
    said = blend(among(relative))
    written = blend([found for found in relative if found.source.name == "unilex"])
    raised = {
        word: frequency * min(max(said.get(word, 0) / written.get(word, 1), 1), _MOST_RAISED)
        for word, frequency in own.items()
    }
    return scaled(raised, sum(own.values()) / sum(raised.values()))
