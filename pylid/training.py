"""Teach pylid a language from plain text or word counts, and say how well that went."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from pylid.catalogue import UNDETERMINED, canonical_tag, parse_tag, shipped
from pylid.characters import script_codes, script_group
from pylid.cleaning import clean, slices
from pylid.identifier import Identifier
from pylid.profile import MAX_COUNT, MAX_WORD_LENGTH, MAX_WORDS, Profile, ProfileError, commonest
from pylid.settings import Settings
from pylid.words import BATCH_SIZE, count_words, from_strings

Texts: TypeAlias = str | Iterable[str] | Mapping[str, float]

# Below this, a profile misses many short texts (the table in docs/profiles.md).
ENOUGH_WORDS = 1000
_ENOUGH_DISTINCT_WORDS = 300
_MOST_WORDS_COUNTED = 10 * MAX_WORDS

_SAMPLE_SIZE = 2500
_HELD_BACK_ONE_IN = 5
_LONGEST_PASSAGE = 300
_PASSAGE_END = re.compile(r"(?<=[.!?])\s|[\n\r。！？।॥؟።။]")
_NEAREST_SHOWN = 3


def train(
    tag: str, texts: Texts, *, name: str | None = None, settings: Settings | None = None
) -> Profile:
    """A profile from a text, from many texts, or from a mapping of words to their counts.

    The tag of a shipped language extends that language. Only words in the main script are kept.

    >>> profile = train("x-demo", "Ang nono hamjakgo. Ang thango.", name="Demo")
    >>> profile.script, profile.counts["ang"]
    ('Latn', 2.0)
    """
    parse_tag(tag)  # refuse a bad tag before reading much text
    counts = _counted(_weighted(texts))
    return _profile(tag, counts, name, settings or Settings())


def _weighted(texts: Texts) -> Iterator[tuple[str, float]]:
    """Each text, and how many times it counts. Missing values are passed over."""
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise TypeError(f"texts must be a str, strings or word counts, not {type(texts).__name__}")
    if isinstance(texts, str):
        texts = [texts]
    pairs = texts.items() if isinstance(texts, Mapping) else ((text, 1) for text in texts)
    for text, count in pairs:
        if text is None or (isinstance(text, float) and text != text):
            continue
        if not isinstance(text, str):
            raise TypeError(f"a training text must be a str, not {type(text).__name__}")
        if not isinstance(count, Real) or not 0 <= float(count) <= MAX_COUNT:
            raise ProfileError(
                f"the count of {text!r:.50} must be a number from 0 to {MAX_COUNT:g}, "
                f"not {count!r:.30}"
            )
        if count:
            yield text, float(count)


def _counted(weighted: Iterator[tuple[str, float]]) -> dict[str, float]:
    counts: dict[str, float] = {}
    while True:
        batch: dict[str, float] = {}
        size = 0
        for text, weight in weighted:
            batch[text] = batch.get(text, 0) + weight
            if (size := size + len(text) + 1) > BATCH_SIZE:
                break
        if not batch:
            return counts
        for word, count in count_words(batch).items():
            for piece in slices(word, MAX_WORD_LENGTH):
                counts[piece] = min(counts.get(piece, 0) + count, MAX_COUNT)
        if len(counts) > _MOST_WORDS_COUNTED:
            counts = commonest(counts, _MOST_WORDS_COUNTED // 2)


def _profile(tag: str, counts: dict[str, float], name: str | None, settings: Settings) -> Profile:
    if not counts:
        raise ProfileError(f"there are no words in the text to train {tag!r} on")
    words = from_strings(list(counts))
    letters = (words.sizes - 1) * np.array(list(counts.values()), np.float64)
    main = int(np.bincount(words.scripts.astype(np.intp), letters).argmax())
    in_main = (words.scripts == main).tolist()
    kept = {
        word: count for (word, count), keep in zip(counts.items(), in_main, strict=True) if keep
    }
    tag, script = _tag_and_script(tag, script_codes()[main])
    known = shipped().get(tag)
    return Profile(
        tag,
        (name or "").strip() or (known.name if known else tag),
        script,
        commonest(kept, MAX_WORDS),
        settings.ngram_order,
        settings.ngram_smoothing,
    )


def _tag_and_script(spelling: str, found: str) -> tuple[str, str]:
    """A shipped language that is written in another script gets that script's subtag."""
    tag, exact = parse_tag(spelling)
    named = re.match(r"[a-z]+-([A-Z][a-z]{3})", tag)
    expected = shipped()[tag].script if tag in shipped() else named[1] if named else found
    if script_group(expected) == found:
        return tag, expected
    if exact or named:
        raise ProfileError(f"{spelling!r} is in {expected} script, but the text is in {found}")
    return canonical_tag(f"{tag}-{found}"), found


@dataclass(frozen=True)
class TrainingReport:
    """What `assess` found. `str(report)` is fit to print."""

    profile: Profile  # trained on all of the text
    words: int
    distinct_words: int
    held_back: int  # how many passages were kept from a trial profile, to test it
    accuracy: float | None  # the share of those named rightly, among all languages
    nearest: tuple[
        tuple[str, float], ...
    ]  # shipped languages, and how much they take it for theirs
    too_little_text: bool
    extends: bool  # whether it adds to a shipped language
    advice: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"tag": self.profile.tag} | {
            item.name: getattr(self, item.name) for item in fields(self) if item.name != "profile"
        }

    def __str__(self) -> str:
        from pylid.files.escaping import printable

        profile = self.profile
        nearest = (f"{shipped()[tag].name} ({tag}) {share:.0%}" for tag, share in self.nearest)
        accuracy = "not measured" if self.accuracy is None else f"{self.accuracy:.1%}"
        lines = [
            f"{'Extended' if self.extends else 'Trained'} {printable(profile.name)} "
            f"({profile.tag}) on {self.words:,} words, {self.distinct_words:,} of them distinct.",
            f"Accuracy on {self.held_back:,} held-back passages: {accuracy}",
            f"Nearest shipped languages: {', '.join(nearest) or 'none'}",
            *self.advice,
        ]
        return "\n".join(lines)


class _Sample:
    """A bounded sample of the passages that stream by.

    A hash picks them, so the copies of a repeated passage are held back together, and cannot
    flatter the accuracy.
    """

    def __init__(self) -> None:
        self._copies: dict[tuple[int, str], float] = {}
        self._highest_hash = 1 << 32

    def watch(self, weighted: Iterator[tuple[str, float]]) -> Iterator[tuple[str, float]]:
        for text, weight in weighted:
            for sentence in _PASSAGE_END.split(clean(text)):
                for passage in slices(sentence.strip(), _LONGEST_PASSAGE):
                    self._add(passage, weight)
            yield text, weight

    def _add(self, passage: str, weight: float) -> None:
        key = (zlib.crc32(passage.lower().encode(errors="replace")), passage)
        if key[0] <= self._highest_hash and any(map(str.isalpha, passage)):
            self._copies[key] = self._copies.get(key, 0) + weight
            if len(self._copies) > 2 * _SAMPLE_SIZE:
                self._copies = dict(sorted(self._copies.items())[:_SAMPLE_SIZE])
                self._highest_hash = max(self._copies)[0]

    def passages(self) -> list[tuple[str, float]]:
        """Each sampled passage and its number of copies, in an order that looks random."""
        return [(key[1], copies) for key, copies in sorted(self._copies.items())[:_SAMPLE_SIZE]]


def assess(
    tag: str,
    texts: Texts,
    *,
    name: str | None = None,
    settings: Settings | None = None,
    profiles: Sequence[Profile] = (),
) -> TrainingReport:
    """Train as `train` does, and test a trial profile on the fifth of the text kept from it.

    `texts` is read once. `profiles` are the user's others, which compete in the test.
    """
    sample = _Sample()
    parse_tag(tag)
    counts = _counted(sample.watch(_weighted(texts)))
    profile = _profile(tag, counts, name, settings or Settings())
    passages = sample.passages()
    held_back = dict(passages[: len(passages) // _HELD_BACK_ONE_IN])
    answers = _trial_answers(profile, held_back, profiles, settings)
    extends = profile.tag in shipped()
    report = TrainingReport(
        profile=profile,
        words=profile.words,
        distinct_words=len(profile.counts),
        held_back=answers.total(),
        accuracy=answers[profile.tag] / answers.total() if answers else None,
        nearest=_nearest(profile, [text for text, _ in passages[: _SAMPLE_SIZE // 5]]),
        too_little_text=not extends
        and (profile.words < ENOUGH_WORDS or len(profile.counts) < _ENOUGH_DISTINCT_WORDS),
        extends=extends,
        advice=(),
    )
    return replace(report, advice=tuple(_advice(report, tag, counts, held_back, answers)))


def _trial_answers(
    profile: Profile,
    held_back: dict[str, float],
    others: Sequence[Profile],
    settings: Settings | None,
) -> Counter[str]:
    """What a profile that never saw the held-back passages calls them."""
    unseen = _counted(iter(held_back.items()))
    left = {word: count - unseen.get(word, 0) for word, count in profile.counts.items()}
    left = {word: count for word, count in left.items() if count > 1e-9 * profile.counts[word]}
    if not held_back or not left:
        return Counter()
    trial = Identifier(profiles=[*others, replace(profile, counts=left)], settings=settings)
    return Counter(trial.identify_many(list(held_back)).languages)


def _nearest(profile: Profile, passages: list[str]) -> tuple[tuple[str, float], ...]:
    """The other shipped languages of its script that the passages are most often taken for."""
    identifier = Identifier(without=[profile.tag] if profile.tag in shipped() else [])
    shares: dict[str, float] = {}
    for result in identifier.identify_many(passages):
        for tag, probability in result.ranking:
            if script_group(shipped()[tag].script) == script_group(profile.script):
                shares[tag] = shares.get(tag, 0) + probability / len(passages)
    nearest = commonest(shares, _NEAREST_SHOWN).items()
    return tuple((tag, round(share, 4)) for tag, share in nearest if share >= 0.005)


def _advice(
    report: TrainingReport,
    spelling: str,
    counts: dict[str, float],
    held_back: dict[str, float],
    answers: Counter[str],
) -> Iterator[str]:
    profile = report.profile
    if profile.tag.lower() != spelling.lower():
        yield f"The tag {spelling.strip()} is written {profile.tag} for this text."
    if report.too_little_text:
        yield f"That is too little text: give at least {ENOUGH_WORDS:,} words of varied sentences."
    if len(profile.counts) == MAX_WORDS:
        yield f"The {MAX_WORDS:,} commonest words were kept."
    elif (left_out := 1 - sum(profile.counts.values()) / sum(counts.values())) >= 0.05:
        yield f"{left_out:.0%} of the words are not in {profile.script} script, and were left out."
    if report.accuracy is None or report.accuracy >= 0.9:
        return
    rival = next(tag for tag, _ in answers.most_common() if tag != profile.tag)
    if sum(map(len, held_back)) < 15 * len(held_back):
        yield "The held-back passages are a word or two long; whole sentences will do better."
    elif rival != UNDETERMINED:
        yield (
            f"Most misses went to {rival}. If the text is in that language, or has much of it, "
            f"train with the tag {rival} or take those parts out; otherwise give more text."
        )
