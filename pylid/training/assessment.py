"""Train a profile, and say how well that went."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from pylid.catalogue import UNDETERMINED, parse_tag, shipped
from pylid.identifier import Identifier
from pylid.profile import MAX_WORDS, Profile, commonest
from pylid.settings import Settings
from pylid.text.characters import script_group
from pylid.text.cleaning import clean, slices
from pylid.text.escaping import printable
from pylid.training.counting import Texts, counted, make_profile, weighted_texts

# Below this, a profile misses many short texts (the table in docs/profiles.md).
ENOUGH_WORDS = 1000
_ENOUGH_DISTINCT_WORDS = 300

_SAMPLE_SIZE = 2500
_HELD_BACK_ONE_IN = 5
_LONGEST_PASSAGE = 300
_PASSAGE_END = re.compile(r"(?<=[.!?])\s|[\n\r。！？।॥؟።။]")
_NEAREST_SHOWN = 3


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
    counts = counted(sample.watch(weighted_texts(texts)))
    profile = make_profile(tag, counts, name, settings or Settings())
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
    unseen = counted(iter(held_back.items()))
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
