"""Train a profile, and test how well that went."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from pylid.catalogue import shipped
from pylid.identifier import Identifier
from pylid.profile import MAX_WORDS, Profile, commonest
from pylid.settings import Settings
from pylid.text.characters import script_group
from pylid.text.words import count_words, split
from pylid.training.counting import Texts, counted
from pylid.training.naming import namesake
from pylid.training.report import ENOUGH_DISTINCT_WORDS, ENOUGH_WORDS, TrainingReport
from pylid.training.trainer import Training, run_training

_HELD_BACK_ONE_IN = 5
_PASSAGES_COMPARED = 500
_NEAREST_SHOWN = 3
_GUESTS_SHOWN = 8
_GOOD_ACCURACY = 0.9
_SHORT_PASSAGE = 15  # characters


def assess(
    tag: str,
    texts: Texts,
    *,
    name: str | None = None,
    settings: Settings | None = None,
    onto: Profile | Iterable[Profile] | None = None,
    keep_guests: bool = False,
    profiles: Sequence[Profile] = (),
) -> TrainingReport:
    """Train as `train` does, and test a trial profile on the fifth of the text kept from it.

    `texts` is read once. `profiles` are the user's others, which compete in the test. `onto` may be
    several profiles, since the text's script can change the tag.
    """
    training = run_training(tag, texts, name, settings, onto, keep_guests)
    profile = training.profile
    rivals = [other for other in profiles if other.tag != profile.tag]
    held_back = _held_back(training)
    answers = _trial_answers(profile, held_back, rivals, settings)
    extends = profile.extends is not None
    shortage = "" if extends else _shortage(profile)
    advice = (
        *_remarks(training, tag, rivals),
        shortage,
        _about_misses(profile, answers, held_back, rivals),
    )
    return TrainingReport(
        profile=profile,
        words=profile.words,
        distinct_words=len(profile.counts),
        earlier_words=training.older.words if training.older else 0,
        guest_words=max(round(sum(training.guests.values())), len(training.guests)),
        guests=tuple(islice(training.guests, _GUESTS_SHOWN)),
        held_back=answers.total(),
        accuracy=answers[profile.tag] / answers.total() if answers else None,
        nearest=_nearest(training),
        too_little_text=bool(shortage),
        extends=extends,
        advice=tuple(filter(None, advice)),
    )


def _held_back(training: Training) -> dict[str, float]:
    """A fifth of the sample. A passage that is mostly guests is no test of the language."""

    def is_own(passage: str) -> bool:
        words = count_words([passage])
        return 2 * sum(words[w] for w in words if w in training.guests) < sum(words.values())

    fifth = islice(training.passages.items(), len(training.passages) // _HELD_BACK_ONE_IN)
    return {passage: copies for passage, copies in fifth if is_own(passage)}


def _trial_answers(
    profile: Profile,
    held_back: dict[str, float],
    rivals: Sequence[Profile],
    settings: Settings | None,
) -> Counter[str]:
    """What a profile that never saw the held-back passages calls them."""
    unseen = counted(iter(held_back.items()))
    left = {word: count - unseen.get(word, 0) for word, count in profile.counts.items()}
    left = {word: count for word, count in left.items() if count > 1e-9 * profile.counts[word]}
    if not held_back or not left:
        return Counter()
    trial = Identifier(profiles=[*rivals, replace(profile, counts=left)], settings=settings)
    return Counter(trial.identify_many(list(held_back)).languages)


def _nearest(training: Training) -> tuple[tuple[str, float], ...]:
    """The other shipped languages of its script that its own words are most often taken for."""
    profile = training.profile
    passages = [
        " ".join(word for word in split([passage]).strings() if word not in training.guests)
        for passage in islice(training.passages, _PASSAGES_COMPARED)
    ]
    identifier = Identifier(without=[profile.tag] if profile.tag in shipped() else [])
    shares: dict[str, float] = {}
    for result in identifier.identify_many(passages):
        for tag, probability in result.ranking:
            if script_group(shipped()[tag].script) == script_group(profile.script):
                shares[tag] = shares.get(tag, 0) + probability / len(passages)
    nearest = commonest(shares, _NEAREST_SHOWN).items()
    return tuple((tag, round(share, 4)) for tag, share in nearest if share >= 0.005)


def _remarks(training: Training, spelling: str, rivals: Sequence[Profile]) -> Iterator[str]:
    """What the user may not expect of the profile."""
    profile = training.profile
    if profile.tag.lower() != spelling.strip().lower():
        yield f"The tag {spelling.strip()} is written {profile.tag} for this text."
    other = namesake(profile.name, Identifier(profiles=rivals).languages())
    if other and other.tag != profile.tag:
        yield f"{other.name} is also the name of {other.tag}. To add to that one, use its tag."
    if len(profile.counts) == MAX_WORDS:
        yield f"The {MAX_WORDS:,} commonest words were kept."
    if (share := training.other_scripts) >= 0.05:
        yield f"{share:.0%} of the words are not in {profile.script} script, and were left out."


def _shortage(profile: Profile) -> str:
    """The rule by which there is too little text, if there is."""
    if profile.words < ENOUGH_WORDS:
        return f"That is too little text: give at least {ENOUGH_WORDS:,} words of varied sentences."
    if len(profile.counts) < ENOUGH_DISTINCT_WORDS:
        return (
            f"The text repeats itself: it has {len(profile.counts):,} different words, and needs "
            f"at least {ENOUGH_DISTINCT_WORDS}. Give sentences on other subjects."
        )
    return ""


def _about_misses(
    profile: Profile, answers: Counter[str], held_back: dict[str, float], rivals: Sequence[Profile]
) -> str:
    if answers[profile.tag] >= _GOOD_ACCURACY * answers.total():
        return ""
    if sum(map(len, held_back)) < _SHORT_PASSAGE * len(held_back):
        return "The held-back passages are a word or two long; whole sentences will do better."
    tag = next(tag for tag, _ in answers.most_common() if tag != profile.tag)
    rival = shipped().get(tag) or next((other for other in rivals if other.tag == tag), None)
    if rival is None:
        return "Most misses were not recognised at all. Give more text."
    return (
        f"Most misses went to {rival.name}. If the text is in {rival.name}, add it to that "
        "language instead; otherwise give more text."
    )
