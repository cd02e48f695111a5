"""Find the words of other languages in training text, so that they are not learnt as its own."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from pylid.catalogue import NO_LANGUAGE, Language, guest, shipped
from pylid.identifier import Identifier
from pylid.profile import Profile, commonest
from pylid.settings import Settings
from pylid.text.characters import UNSPACED, script_group
from pylid.text.words import count_words

# Fitted on the tuning halves of four mixed sets, to find nine guest words in ten and lose few of
# the host's; `python -m tests.benchmarks.own_language` measures both. An extension can be
# stricter, since the shipped language speaks for its own words.
_SUSPECT_IF_NEW = 0.2
_SUSPECT_IF_EXTENDING = 0.05
_DOUBTED_OCCURRENCES = 5
_MOST_BORROWED = 0.1  # not fitted: low, since the model lifts the probability of short words

_LEAST_GUEST_SHARE = 0.02
# The median word's lead is 0 to 1.5 nats for Spanish in Galician and the like, and 2.5 or more for
# the guests of the mixed sets.
_FOREIGN_NATS = 2.0
# A "new" language with more of its words than this in English is a variety of English.
_MOST_GUEST_SHARE = 0.85
_TRIAL_WORDS = 5_000


def guest_words(profile: Profile, passages: Sequence[str], older: Profile | None) -> set[str]:
    """The words of a profile that belong to another language. `passages` sample its text.

    A word is suspect if, alone, it looks like a guest. The tagger then hears each in context,
    against the other words and the `older` profile. That saves Kokborok `do` and Tok Pisin `long`.
    """
    if script_group(profile.script) in UNSPACED:
        return set()  # its "words" are whole phrases, and guests come in other scripts
    identifier = Identifier()
    guests = _guest_languages(identifier, profile.extends, passages)
    if not guests:
        return set()
    suspects = _suspects(identifier, profile, guests)
    known = [each for each in (older, _doubting(profile, suspects)) if each]
    if not known and not profile.extends:
        return set()
    judge = Identifier([profile.tag, *guests], known)
    taggings = (tagging for tagging in judge.tag_many(passages) if " " in tagging.text)
    tokens = [token for tagging in taggings for token in tagging.tokens]
    as_guest = count_words(token.text for token in tokens if token.language in guests)
    as_host = count_words(token.text for token in tokens if token.language not in guests)
    unheard = sorted(suspects - as_guest.keys() - as_host.keys())
    suspects -= _too_frequent(identifier, profile, unheard, guests)
    return {word for word in suspects if as_guest.get(word, 0) >= as_host.get(word, 0)}


def _too_frequent(
    identifier: Identifier, profile: Profile, words: list[str], guests: list[str]
) -> set[str]:
    """Without context, as in a word list: a guest's word is far rarer here than at home."""
    shares = np.array([profile.counts[word] for word in words]) / sum(profile.counts.values())
    at_home = np.exp(identifier.commonness(words, guests))
    least = np.maximum(_MOST_BORROWED * at_home, _DOUBTED_OCCURRENCES / profile.words)
    return set(compress(words, shares > least))


def _suspects(identifier: Identifier, profile: Profile, guests: list[str]) -> set[str]:
    """The words that, each on its own, may well be a guest's."""
    words = list(profile.counts)
    if not profile.extends:
        # A new language may just be spelt like English, so only words in its lexicon count.
        spelling = Identifier(settings=Settings(lexicon_weight=0)).commonness(words, guests)
        words = list(compress(words, ~np.isclose(identifier.commonness(words, guests), spelling)))
    else:
        there, here = (identifier.commonness(words, each) for each in (guests, [profile.tag]))
        words = list(compress(words, there > here))
    least = _SUSPECT_IF_EXTENDING if profile.extends else _SUSPECT_IF_NEW
    return {
        word
        for word, found in zip(words, identifier.identify_many(words), strict=True)
        if sum(chance for tag, chance in found.ranking if tag in guests) >= least
    }


def _guest_languages(
    identifier: Identifier, host: Language | None, passages: Sequence[str]
) -> list[str]:
    """A new language has only English for a guest: it may be a close relative of any other."""
    heard = defaultdict(list)
    for tagging in identifier.tag_many(passages):
        for token in tagging.tokens:
            if token.language != NO_LANGUAGE:
                heard[token.language].append(token.text)
    total = sum(map(len, heard.values()))
    if host is None:
        return [guest()] if len(heard[guest()]) < _MOST_GUEST_SHARE * total else []
    wider = (
        tag
        for tag, words in heard.items()
        if len(words) >= _LEAST_GUEST_SHARE * total
        and tag in shipped()
        and shipped()[tag].prior > host.prior
        and _are_foreign(identifier, words, tag, host.tag)
    )
    return sorted({guest(), *wider} - {host.tag})


def _are_foreign(identifier: Identifier, words: list[str], tag: str, host: str) -> bool:
    """False for a close relative, whose words are about as common in the host."""
    there, here = (identifier.commonness(words, [each]) for each in (tag, host))
    return bool(np.mean(there > here + _FOREIGN_NATS) >= 0.5)


def _doubting(profile: Profile, suspects: set[str]) -> Profile | None:
    """The profile with suspects counted only where they are too frequent to be chance guests.

    A shipped language knows its frequent words already, so there they do not count at all.
    """
    doubted = float("inf") if profile.extends else _DOUBTED_OCCURRENCES
    counts = {w: count - doubted if w in suspects else count for w, count in profile.counts.items()}
    counts = commonest({word: count for word, count in counts.items() if count > 0}, _TRIAL_WORDS)
    return replace(profile, counts=counts) if counts else None
