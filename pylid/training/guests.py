"""Find the words of other languages in training text, so that they are not learnt as its own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from pylid.catalogue import Language, guest, shipped
from pylid.identifier import Identifier
from pylid.profile import Profile, commonest
from pylid.settings import Settings
from pylid.text.words import count_words

# Fitted on the tuning halves of four mixed sets, to find nine guest words in ten and lose few of
# the host's; `python -m tests.benchmarks.own_language` measures both.
_SUSPECT_PROBABILITY = 0.05
_DOUBTED_OCCURRENCES = 5

_LEAST_GUEST_SHARE = 0.02
# A "new" language with more of its words than this in English is a variety of English.
_MOST_GUEST_SHARE = 0.85
_TRIAL_WORDS = 5_000


def guest_words(profile: Profile, passages: Sequence[str], older: Profile | None) -> set[str]:
    """The words of a profile that belong to another language. `passages` sample its text.

    A word is suspect if, alone, it looks like a guest. The tagger then hears each in context,
    against the other words and the `older` profile. That saves Kokborok `do` and Tok Pisin `long`.
    """
    identifier = Identifier()
    guests = _guest_languages(identifier, profile.extends, passages)
    if not guests:
        return set()
    suspects = _suspects(identifier, profile, guests)
    known = [each for each in (older, _doubting(profile, suspects)) if each]
    if not known and not profile.extends:
        return set()
    judge = Identifier([profile.tag, *guests], known)
    tokens = [token for tagging in judge.tag_many(passages) for token in tagging.tokens]
    as_guest = count_words(token.text for token in tokens if token.language in guests)
    as_host = count_words(token.text for token in tokens if token.language not in guests)
    return {word for word in suspects if as_guest.get(word, 0) >= as_host.get(word, 0)}


def _suspects(identifier: Identifier, profile: Profile, guests: list[str]) -> set[str]:
    """The words that, each on its own, may well be a guest's."""
    words = list(profile.counts)
    if not profile.extends:
        # A new language may just be spelt like English, so only words in its lexicon count.
        spelling = Identifier(settings=Settings(lexicon_weight=0)).commonness(words, guests)
        words = list(compress(words, ~np.isclose(identifier.commonness(words, guests), spelling)))
    return {
        word
        for word, found in zip(words, identifier.identify_many(words), strict=True)
        if sum(chance for tag, chance in found.ranking if tag in guests) >= _SUSPECT_PROBABILITY
    }


def _guest_languages(
    identifier: Identifier, host: Language | None, passages: Sequence[str]
) -> list[str]:
    """A new language has only English for a guest: it may be a close relative of any other."""
    counts = Counter[str]()
    for tagging in identifier.tag_many(passages):
        counts.update(tagging.word_counts)
    total = counts.total()
    if host is None:
        return [guest()] if counts[guest()] < _MOST_GUEST_SHARE * total else []
    wider = (
        tag
        for tag, count in counts.items()
        if count >= _LEAST_GUEST_SHARE * total
        and tag in shipped()
        and shipped()[tag].prior > host.prior
    )
    return sorted({guest(), *wider} - {host.tag})


def _doubting(profile: Profile, suspects: set[str]) -> Profile | None:
    """The profile with suspects counted only where they are too frequent to be chance guests.

    A shipped language knows its frequent words already, so there they do not count at all.
    """
    doubted = float("inf") if profile.extends else _DOUBTED_OCCURRENCES
    counts = {w: count - doubted if w in suspects else count for w, count in profile.counts.items()}
    counts = commonest({word: count for word, count in counts.items() if count > 0}, _TRIAL_WORDS)
    return replace(profile, counts=counts) if counts else None
