"""Train one script's blocks, and keep what earns its room."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from profiles import jumble, layout, second_stage, variants
from profiles.index import Entry
from profiles.layout import Plan, Room
from profiles.stand_ins import stand_ins
from profiles.wordlists import Frequencies, top
from profiles.worth import word_worths
from pylid.arrays import Array
from pylid.model import building
from pylid.model.building import Trained
from pylid.model.rounds import BACKGROUND, MASHING
from pylid.settings import Settings

# A word stays if it is worth this much for its room. This sets the size of the wheel.
LEAST_WORTH = 1.34e-5
# Keys for each word, times the block's languages: an unknown word lifts any one language about
# once in this many times.
_KEY_SPACE, _FEWEST_KEYS, _MOST_KEYS = 3000, 4, 40
# Past a share of the commonest words, levels are rounded to a step. It saves over a bit an entry.
_COARSE_STEP, _FINE_SHARE = 3, 0.4
_HIGHEST_LEVEL = 42
_SMALL_VOCABULARY = 20_000
_HAN_ORDER = 3


def blocks(
    entries: Sequence[Entry],
    vocabularies: Mapping[str, Frequencies],
    data: Path,
    settings: Settings,
) -> Iterator[tuple[Plan, list[str], dict[str, Array]]]:
    """Each block of one script: its plan, its columns' tags, and its arrays."""
    script = entries[0].group
    order = min(settings.ngram_order, _HAN_ORDER) if script == "Hani" else settings.ngram_order

    def train(words: Frequencies, room: Room) -> Trained:
        smoothing = settings.ngram_smoothing
        return building.train(words, order=order, smoothing=smoothing, size=room.ngrams)

    plans = list(layout.plans(entries))
    main = {tag: r for plan in plans if plan.stage == layout.MAIN for tag, r in plan.rooms.items()}
    trained = {tag: train(vocabularies[tag], room) for tag, room in main.items()}
    worths = word_worths(trained, [room.importance for room in main.values()])
    for plan in plans:
        columns = {}
        for tag, room in plan.rooms.items():
            if plan.stage == layout.MAIN:
                columns[tag] = _pruned(trained[tag], room, worths[tag] > LEAST_WORTH)
            else:
                columns[tag] = _pruned(train(top(vocabularies[tag], _SMALL_VOCABULARY), room), room)
        for tag, words, room in stand_ins(script, plan, vocabularies):
            columns[tag] = _pruned(train(words, room), room)
        is_first = plan.stage == layout.MAIN and plan.depth == 0
        if is_first and BACKGROUND not in columns and jumble.is_wanted(script, len(main)):
            columns[MASHING] = jumble.trained(script, vocabularies.values(), order)
        keys = min(max(_KEY_SPACE // len(columns), _FEWEST_KEYS), _MOST_KEYS)
        arrays = building.pack(list(columns.values()), keys)
        if plan.stage == layout.MAIN:
            arrays |= second_stage.arrays(list(columns), vocabularies, data)
        yield plan, list(columns), arrays | variants.arrays(list(columns), vocabularies)


def _pruned(language: Trained, room: Room, worthy: Array | bool = False) -> Trained:
    """With only its commonest words, and those that are `worthy`."""
    ranks = (-language.frequencies).argsort(kind="stable").argsort()
    coarse = (language.levels + _COARSE_STEP // 2) // _COARSE_STEP * _COARSE_STEP
    levels = np.where(ranks < _FINE_SHARE * room.words, language.levels, coarse).clip(
        0, _HIGHEST_LEVEL
    )
    # Where two words share a key the commoner keeps it, so a word of a larger language counts more.
    frequencies = language.frequencies * (room.importance or 1)
    return language._replace(
        levels=levels * ((ranks < room.words) | worthy), frequencies=frequencies
    )
