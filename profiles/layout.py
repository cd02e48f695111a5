"""Which languages go in which block, and how much room each has there."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from profiles import relatives
from profiles.index import Entry

# A page gets the model in stages: a small one that answers at once, the main blocks, and the tail.
STARTER, MAIN, TAIL = range(3)
# Fewer would send more texts on to the second round than the narrower block saves.
_FIRST_ROUND, _BORROWERS_IN_FIRST_ROUND = 102, 8
# A script with more languages than this is scored in rounds.
_ONE_ROUND = 128
_SECOND_ROUND_PRIOR = -4.5

# Room by log prior, between these points. The wheel's limit sets the totals; how they are shared
# was chosen on the tuning halves.
_PRIORS = (-6.5, -4.2, -3.5, -2.5, -0.8, 0.0)
_NGRAMS = (2_400, 4_000, 5_000, 9_000, 11_000, 14_000)
_WORDS = (1_600, 1_600, 2_500, 4_000, 8_000, 12_000)
_IMPORTANCE = (0.05, 0.25, 0.4, 1.0, 2.0, 4.0)
_STARTER_NGRAMS = (600, 1_000, 1_500, 2_500, 3_000, 4_000)
_STARTER_WORDS = (200, 400, 800, 2_000, 3_000, 4_000)
_HAN_NGRAMS = (3_000, 8_000, 15_000, 20_000, 50_000, 50_000)
# A language alone in its script needs only enough to stand beside a user's own profile.
_ALONE = 0.3
_BORROWER_IMPORTANCE = 1.0
_TAIL_WORDS, _TAIL_NGRAMS = 1_600, 2_600


class Room(NamedTuple):
    """What one language may keep."""

    ngrams: int
    words: int  # its commonest
    importance: float = 0.0  # how much its rarer words count, where the rest is shared out


class Plan(NamedTuple):
    """One block."""

    name: str
    stage: int
    depth: int  # its round
    rooms: dict[str, Room]  # by tag

    @property
    def stages(self) -> list[int]:
        """The stages at which it is in use."""
        return [STARTER] if self.stage == STARTER else list(range(self.stage, TAIL + 1))


def plans(entries: Sequence[Entry]) -> Iterator[Plan]:
    """The blocks of one script's languages."""
    script = entries[0].group
    first_stage = set((Path(__file__).parent / "first_stage.txt").read_text("utf-8").split())
    lenders = relatives.lenders()
    ranked = sorted(entries, key=lambda entry: (-entry.prior, entry.tag))

    def by_prior(entry: Entry, values: Sequence[float]) -> int:
        return round(np.interp(entry.prior, _PRIORS, values) * (_ALONE if len(entries) == 1 else 1))

    def main_room(entry: Entry) -> Room:
        # With less room than its lender, a variety would lose on every word that the two share.
        if len(ranked) <= _ONE_ROUND and script != "Hani" and entry.tag in lenders:
            entry = next((other for other in ranked if other.tag == lenders[entry.tag]), entry)
            return Room(by_prior(entry, _NGRAMS), by_prior(entry, _WORDS), _BORROWER_IMPORTANCE)
        ngrams = by_prior(entry, _HAN_NGRAMS if script == "Hani" else _NGRAMS)
        importance = float(np.interp(entry.prior, _PRIORS, _IMPORTANCE))
        return Room(ngrams, by_prior(entry, _WORDS), importance if len(entries) > 1 else 0.0)

    if starters := [entry for entry in ranked if entry.tag in first_stage]:
        rooms = {
            e.tag: Room(by_prior(e, _STARTER_NGRAMS), by_prior(e, _STARTER_WORDS)) for e in starters
        }
        yield Plan(f"{script}.starter.block", STARTER, 0, rooms)
    if len(ranked) <= _ONE_ROUND:
        yield Plan(f"{script}.1.block", MAIN, 0, {e.tag: main_room(e) for e in ranked})
        return
    first, rest = ranked[:_FIRST_ROUND], ranked[_FIRST_ROUND:]
    # A text in one of these fits its lender well enough to end the search.
    first += [entry for entry in rest if entry.tag in lenders][:_BORROWERS_IN_FIRST_ROUND]
    rest = [entry for entry in rest if entry not in first]
    second = [e for e in rest if e.prior > _SECOND_ROUND_PRIOR or e.tag in first_stage]
    tail = sorted({entry.tag for entry in rest} - {entry.tag for entry in second})
    yield Plan(f"{script}.1.block", MAIN, 0, {e.tag: main_room(e) for e in first})
    yield Plan(f"{script}.2.block", MAIN, 1, {e.tag: main_room(e) for e in second})
    yield Plan(f"{script}.3.block", TAIL, 2, dict.fromkeys(tail, Room(_TAIL_NGRAMS, _TAIL_WORDS)))
