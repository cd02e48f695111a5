"""Search λ, P_stay and the first word's bias for MCC on 70% of the sentences."""

import math
import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from pylid.catalogue.candidates import Languages
from pylid.corrections import Taught
from pylid.evaluation.gold import GoldLike, as_gold
from pylid.evaluation.scores import Scores, table
from pylid.evaluation.trial import Progress, Trial
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.settings import Settings

_HELD_OUT_SHARE = 0.3
_FEWEST_SENTENCES = 4
_LEXICON_WEIGHTS = (0.2, 0.5, 0.7, 0.8, 0.9, 0.97)
_STAYS = (0.5, 0.6, 0.66, 0.7, 0.74, 0.8, 0.86, 0.92, 0.97)
_BIASES = (0.3, 0.5, 0.7, 0.9, 0.97)
_ROUNDS = 2


@dataclass(frozen=True, slots=True)
class Tuning:
    """What the search chose, and the scores on the sentences that it never saw."""

    settings: Settings
    start: Settings  # where the search began
    before: Scores
    after: Scores
    tuned_on: int  # sentences
    held_out: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        columns = [
            [*_described(settings), *scores.headline()]
            for settings, scores in ((self.start, self.before), (self.settings, self.after))
        ]
        rows = [(name, before, after) for (name, before), (_, after) in zip(*columns, strict=True)]
        lines = [
            f"Tuned on {self.tuned_on:,} sentences. Scores are on the other {self.held_out:,}.",
            *self.after.notes,
            "",
            table([("", "Before", "After"), *rows]),
        ]
        if self.after.mcc <= self.before.mcc:
            lines.append("\nTuning did not raise MCC on those: the settings before it are as good.")
        return "\n".join(lines)


def _described(settings: Settings) -> list[tuple[str, str]]:
    bias = ", ".join(f"{tag} {share:g}" for tag, share in settings.first_word_bias.items())
    return [
        ("Lexicon weight (lambda)", f"{settings.lexicon_weight:g}"),
        ("P_stay", "unset" if settings.stay is None else f"{settings.stay:g}"),
        ("First-word bias", bias or "none"),
    ]


def tune(
    gold: GoldLike,
    *,
    languages: Languages = None,
    conversation: bool = False,
    profiles: Sequence[Taught] = (),
    settings: Settings | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Settings:
    """The settings that tag these labelled words best. The options are those of `evaluate`."""
    trial = Trial(as_gold(gold, encoding), languages, conversation, profiles)
    return _search(trial, _split(trial)[0], settings or Settings(), progress)


def tune_with_report(
    gold: GoldLike,
    *,
    languages: Languages = None,
    conversation: bool = False,
    profiles: Sequence[Taught] = (),
    settings: Settings | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Tuning:
    """`tune`, with the scores before and after it on the 30% of sentences that were held out."""
    trial = Trial(as_gold(gold, encoding), languages, conversation, profiles)
    tuning, held_out = _split(trial)
    start = settings or Settings()
    best = _search(trial, tuning, start, progress)
    before, after = (trial.scores(held_out, each) for each in (start, best))
    return Tuning(best, start, before, after, len(tuning), len(held_out))


def _split(trial: Trial) -> tuple[list[Sentence], list[Sentence]]:
    """The sentences to tune on and those to hold out: the same for the same gold, and in order."""
    gold = trial.gold
    sentences = [s for s in gold.sentences if trial.scored_labels.intersection(s.labels)]
    if gold.unit != "word":
        raise GoldError(f"{gold.source}: tuning needs labelled words, and these are whole texts")
    if len(gold.languages) < 2:
        raise GoldError(f"{gold.source}: tuning needs words of two or more languages")
    if len(sentences) < _FEWEST_SENTENCES:
        raise GoldError(
            f"{gold.source}: tuning needs {_FEWEST_SENTENCES} or more sentences, with a blank line "
            f"after each, and there are {len(sentences)}"
        )
    draw = random.Random(0).random
    shuffled = sorted(range(len(sentences)), key=lambda _: draw())
    cut = round(len(sentences) * _HELD_OUT_SHARE)
    tuning, held_out = sorted(shuffled[cut:]), sorted(shuffled[:cut])
    return [sentences[index] for index in tuning], [sentences[index] for index in held_out]


def _search(
    trial: Trial, sentences: list[Sentence], start: Settings, progress: Progress | None
) -> Settings:
    """Climb with all the sentences in one call, then judge the finalists as the caller asked.

    One call is many times quicker than a call a sentence, and with a fixed P_stay and the languages
    given, it labels the words alike.
    """
    together = trial.as_conversation()
    grid: dict[str, Sequence[Any]] = {
        "stay": _STAYS,
        "lexicon_weight": _LEXICON_WEIGHTS,
        "first_word_bias": _biases(trial, sentences),
    }
    steps = _ROUNDS * sum(map(len, grid.values()))

    def report(done: int) -> None:
        if progress:
            progress(done, 2 * steps)

    fixed = replace(start, stay=start.stay or _STAYS[len(_STAYS) // 2])
    fixed = climb(fixed, grid, lambda each: together.scores(sentences, each).mcc, report)
    unset = replace(fixed, stay=None)
    finalists = [start, replace(unset, first_word_bias={}), unset, fixed]
    merits: list[float] = []
    for number, finalist in enumerate(finalists, 1):
        repeated = finalists.index(finalist) < len(merits)
        merits.append(-math.inf if repeated else trial.scores(sentences, finalist).mcc)
        report(steps + steps * number // len(finalists))
    return finalists[merits.index(max(merits))]


def _biases(trial: Trial, sentences: list[Sentence]) -> list[dict[str, float]]:
    """No bias, and several strengths for the language that most sentences start in."""
    firsts = Counter(
        next(label for label in sentence.labels if label in trial.scored_labels)
        for sentence in sentences
    )
    usual, _ = firsts.most_common(1)[0]
    return [{}, *({usual: share} for share in _BIASES)]


def climb(
    start: Settings,
    grid: dict[str, Sequence[Any]],
    merit: Callable[[Settings], float],
    report: Callable[[int], None] = lambda done: None,
) -> Settings:
    """Try every value of one setting at a time, keeping a change only if it raises the merit."""
    steps = [(name, value) for name, values in grid.items() for value in values] * _ROUNDS
    best, best_merit = start, merit(start)
    tried = [start]
    for done, (name, value) in enumerate(steps, 1):
        candidate = replace(best, **{name: value})
        if candidate not in tried:
            tried.append(candidate)
            if (found := merit(candidate)) > best_merit:
                best, best_merit = candidate, found
        report(done)
    return best
