"""The languages of an identifier, by script, in the rounds in which they are scored.

Most texts are in a widely written language, so those come first, in a narrow block. Each later
round adds columns to the right. A user's profiles are blocks of the first round.
"""

import math
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

import numpy as np

from pylid.arrays import Array
from pylid.catalogue.languages import index, shipped
from pylid.model.block import Block, own_block, shipped_block
from pylid.model.hashing import distinct
from pylid.model.lexicon import bonus_table, level_bonuses
from pylid.model.units import EXCLUDED, UNITS_PER_NAT
from pylid.profile import Profile
from pylid.resources import stages_present
from pylid.text.characters import UNSPACED, script_codes, script_group
from pylid.text.words import Words

# Columns that are no language. The background is all the script's languages as one, and
# mashing is keys hit at random, or letters in no order.
BACKGROUND, MASHING, NOTHING = "*background", "*mashing", "*"

# A sample that extends English counts as much as the shipped lists once it has this many words,
# and one that extends a rarer language sooner.
_WORDS_FOR_EQUAL_SAY = 20_000
# Among fewer words than this, finding the repeats costs more than scoring them.
_FEW_WORDS = 128


class Rounds:
    """One script's columns. `tags` names them all, and `widths` says where each round ends."""

    def __init__(self, code: str, bonuses: Array) -> None:
        self.spaced = code not in UNSPACED
        self.tags: list[str] = []
        self.widths: list[int] = []
        self.depths: dict[str, int] = {}  # the round by which a language is wholly scored
        self._bonuses = bonuses
        self._languages: dict[int, tuple[Array, list[str]]] = {}
        self._blocks: list[list[tuple[Callable[[], Block], int]]] = []
        # A column that repeats a tag is merged into the first, and one left out into nothing.
        self._merges: list[tuple[int | None, int]] = []

    def add_round(self) -> None:
        """Blocks added from now on are scored only if those before did not settle the text."""
        self._blocks.append([])
        self.widths.append(len(self.tags))

    def add_block(
        self,
        load: Callable[[], Block],
        tags: Sequence[str],
        left_out: Collection[str] = (),
        penalty: float = 0.0,
    ) -> None:
        """Add columns to the last round. Each word costs `penalty` nats more in them."""
        self._blocks[-1].append((cache(load), round(penalty * UNITS_PER_NAT)))
        for tag in tags:
            repeated = tag in self.depths
            if repeated or tag in left_out:
                into = None if tag in left_out else self.tags.index(tag)
                self._merges.append((into, len(self.tags)))
            if tag not in left_out:
                self.depths[tag] = len(self.widths) - 1
            self.tags.append(NOTHING if repeated or tag in left_out else tag)
        self.tags += [NOTHING] * (-len(tags) % 8)
        self.widths[-1] = len(self.tags)

    def languages(self, depth: int) -> tuple[Array, list[str]]:
        """The columns up to a round that are languages, and their tags."""
        if depth not in self._languages:
            found = [
                n for n, tag in enumerate(self.tags[: self.widths[depth]]) if tag[0] != NOTHING
            ]
            self._languages[depth] = np.array(found, np.intp), [self.tags[n] for n in found]
        return self._languages[depth]

    def loaders(self) -> list[Callable[[], Block]]:
        """What loads each block."""
        return [load for blocks in self._blocks for load, _ in blocks]

    def costs(self, words: Words, hashes: Array, depth: int, known: Array | None = None) -> Array:
        """(words, columns) up to round `depth`. `known` holds those of earlier rounds."""
        start = 0 if known is None else known.shape[1]
        places = None
        # Pieces of an unspaced run depend on their neighbours; other words are scored once.
        if self.spaced and len(hashes) > _FEW_WORDS:
            firsts, places = distinct(hashes, words.sizes)
            words, hashes = words.select(firsts), hashes.take(firsts)
        parts = [] if known is None else [known]
        for blocks, width in zip(self._blocks[: depth + 1], self.widths, strict=False):
            for load, penalty in blocks if width > start else ():
                costs = load().costs(words, hashes, self._bonuses)
                if penalty:
                    costs += penalty
                parts.append(costs if places is None else costs.take(places, 0, mode="clip"))
        costs = parts[0] if len(parts) == 1 else np.concatenate(parts, axis=1)
        for into, column in self._merges:
            if start <= column < costs.shape[1]:
                if into is not None:
                    np.minimum(costs[:, into], costs[:, column], out=costs[:, into])
                costs[:, column] = EXCLUDED
        return costs


def arrange(
    shipped_tags: Collection[str], profiles: Sequence[Profile], lexicon_weight: float
) -> dict[int, Rounds]:
    """The rounds of each script, by its index, from the stages of the model that are here."""
    bonuses = bonus_table(level_bonuses(lexicon_weight))
    scripts: dict[str, Rounds] = {}

    def rounds_of(code: str, depth: int) -> Rounds:
        rounds = scripts.setdefault(code, Rounds(code, bonuses))
        if depth == len(rounds.widths):
            rounds.add_round()
        return rounds

    for profile in profiles:
        penalty = _extension_nats(profile) if profile.tag in shipped_tags else 0.0
        rounds = rounds_of(script_group(profile.script), 0)
        rounds.add_block(partial(own_block, profile), [profile.tag], penalty=penalty)
    left_out = shipped().keys() - shipped_tags
    stage = stages_present()[0] - 1
    for name, code, depth, stages, tags in index()["blocks"] if shipped_tags else ():
        if stage in stages:
            rounds_of(code, depth).add_block(partial(shipped_block, name), tags.split(), left_out)
    return {script_codes().index(code): rounds for code, rounds in scripts.items()}


def _extension_nats(profile: Profile) -> float:
    """-ln of the share that a sample has in the shipped language that it extends."""
    language = shipped()[profile.tag]
    if script_group(language.script) != script_group(profile.script):
        return 0.0
    return math.log1p(_WORDS_FOR_EQUAL_SAY * math.exp(language.prior / 2) / profile.words)
