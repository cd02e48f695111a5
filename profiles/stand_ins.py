"""The vocabularies of the columns that are no language: see `pylid.model.rounds`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from profiles import spellings
from profiles.layout import STARTER, Plan, Room
from profiles.wordlists import Frequencies, top
from pylid.model.rounds import BACKGROUND, MASHING
from pylid.text.characters import UNSPACED

# A background of fewer languages than this would be too like each of them to test one against.
_FEWEST_FOR_BACKGROUND = 12
_WORDS_OF_EACH = 1_000
_BACKGROUND_ROOM_EACH, _MOST_BACKGROUND_ROOM = 100, 20_000
_MASHING_NGRAMS = 6_000


def stand_ins(
    script: str, plan: Plan, vocabularies: Mapping[str, Frequencies]
) -> Iterator[tuple[str, Frequencies, Room]]:
    """The tag, words and room of each stand-in of a block."""
    if plan.depth == 0 and script in spellings.KEYBOARDS:
        yield MASHING, spellings.mashing(spellings.KEYBOARDS[script]), Room(_MASHING_NGRAMS, 0)
    if plan.stage == STARTER:
        return
    if plan.depth == 0 and len(vocabularies) >= _FEWEST_FOR_BACKGROUND and script not in UNSPACED:
        mean: defaultdict[str, float] = defaultdict(float)
        for vocabulary in vocabularies.values():
            for word, frequency in top(vocabulary, _WORDS_OF_EACH).items():
                mean[word] += frequency / len(vocabularies)
        size = min(_BACKGROUND_ROOM_EACH * len(vocabularies), _MOST_BACKGROUND_ROOM)
        yield BACKGROUND, mean, Room(size, size)
