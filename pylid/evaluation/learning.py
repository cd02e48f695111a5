"""Learn from labelled words, and measure what that gains on some that were held back."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from pylid.catalogue import shipped
from pylid.corrections import Corrections, Gain, Taught, key, opened, profiles_in
from pylid.evaluation.gold import GoldLike, as_gold
from pylid.files.annotated.gold import Gold
from pylid.files.annotated.sentences import GoldError
from pylid.identifier import Identifier
from pylid.settings import Settings
from pylid.text.words import count_words
from pylid.training.counting import by_script
from pylid.training.naming import tag_and_script
from pylid.training.trainer import train

# One sentence in so many is held back, up to a number that keeps the trial quick.
_HELD_BACK_EVERY, _MOST_HELD_BACK = 5, 1000
_FEWEST_WORDS_HELD_BACK = 30

# A sentence's tokens, each with its language, or None if it has no label that names one.
_Labelled = list[tuple[str, str | None]]


def learn(
    gold: GoldLike,
    *,
    profiles: Iterable[Taught | str | os.PathLike[str]] = (),
    settings: Settings | None = None,
    encoding: str | None = None,
) -> Corrections:
    """What labelled words teach the tagger, to be passed as a profile or saved.

    A label that names no language, such as "unknown", is passed over. A language that neither
    pylid nor `profiles` has is learnt from its words.

    >>> learn([[("Next", "en"), ("week", "en"), ("o", "trp"), ("!", "other")]]).lexicon
    {'en': {'next': 1, 'week': 1}, 'trp': {'o': 1}}
    """
    sentences = _labelled(as_gold(gold, encoding))
    taught = [opened(each) for each in profiles]
    known = {*shipped(), *(profile.tag for profile in profiles_in(taught))}
    gain = _gain(sentences, known, taught, settings)
    return replace(_counted(sentences, known, settings), gain=gain)


def _labelled(gold: Gold) -> list[_Labelled]:
    """Labels become the tags of their words' script, so that `hi` in Roman letters is `hi-Latn`."""
    if gold.unit != "word":
        raise GoldError(f"{gold.source}: this labels whole texts; learning needs a label a word")
    tokens: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in gold.sentences:
        for token, label in zip(sentence.tokens, sentence.labels, strict=True):
            tokens[label][token] += 1
    tags = {
        label: tag_and_script(label, next(iter(by_script(words))))[0]
        for label in gold.languages
        if (words := count_words(tokens[label]))
    }
    if not tags:
        raise GoldError(f"{gold.source}: no word has a label that names a language")
    sentences = (zip(s.tokens, map(tags.get, s.labels), strict=True) for s in gold.sentences)
    return [labelled for labelled in map(list, sentences) if any(tag for _, tag in labelled)]


def _counted(
    sentences: Sequence[_Labelled], known: Collection[str], settings: Settings | None
) -> Corrections:
    lexicon: defaultdict[str, Counter[str]] = defaultdict(Counter)
    transitions: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in sentences:
        words = [(key(token), tag) for token, tag in sentence if any(map(str.isalpha, token))]
        for word, tag in words:
            if tag:
                lexicon[tag][word] += 1
        for (_, tag), (_, after) in pairwise(words):
            if tag and after:
                transitions[tag][after] += 1
    new = (tag for tag in lexicon if tag not in known and count_words(lexicon[tag]))
    profiles = tuple(train(tag, lexicon[tag], settings=settings, keep_guests=True) for tag in new)
    return Corrections(lexicon, transitions, profiles)


def _gain(
    sentences: list[_Labelled], known: set[str], taught: list[Taught], settings: Settings | None
) -> Gain | None:
    every = max(_HELD_BACK_EVERY, len(sentences) // _MOST_HELD_BACK)
    held = sentences[every - 1 :: every]
    labels = [tag for sentence in held for _, tag in sentence]
    words = len(labels) - labels.count(None)
    if words < _FEWEST_WORDS_HELD_BACK:
        return None
    rest = [sentence for number, sentence in enumerate(sentences, 1) if number % every]
    learnt = _counted(rest, known, settings)
    named = {tag for sentence in sentences for _, tag in sentence if tag}

    def accuracy(languages: set[str], profiles: list[Taught]) -> float:
        identifier = Identifier(sorted(languages) or None, profiles, settings)
        taggings = identifier.tag_tokens([token for token, _ in sentence] for sentence in held)
        answers = (token.language for tagging in taggings for token in tagging.tokens)
        return sum(answer == label for answer, label in zip(answers, labels, strict=True)) / words

    before = accuracy(named & known, taught)
    after = accuracy(named & {*known, *(p.tag for p in learnt.profiles)}, [*taught, learnt])
    return Gain(round(before, 6), round(after, 6), words)
