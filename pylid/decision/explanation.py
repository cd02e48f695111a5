"""Share the winner's lead over the runner-up among its causes, so that they add up to it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pylid.decision.decider import Ballot, Decider
from pylid.decision.scores import scales_by_count
from pylid.decision.vote import Count

_WORDS_EXPLAINED = 40


@dataclass(frozen=True, slots=True)
class Contribution:
    """One part of the winner's lead."""

    kind: str  # "word", "share", "letter", "bigram", "bonus", "prior" or "rest"
    text: str
    weight: float  # in nats; positive favours the winner


def prior_contribution(lead: float) -> list[Contribution]:
    """The part of the lead that came before any text was read, if there is one."""
    return [Contribution("prior", "how likely each was beforehand", lead)] if lead else []


def contributions(
    decider: Decider, ballots: Iterable[Ballot], count: Count, winner: str, runner_up: str
) -> list[Contribution]:
    """For one text: each language's share of its words if those decided, or else each word."""
    answers = decider.answers
    numbers = [answers.numbers[tag] for tag in (winner, runner_up)]
    if count.contests and numbers[1] in count.contests[1]:
        ahead, behind = (part.item() for part in count.contests[2:])
        gap = answers.gaps(count.keys[count.keys & answers.number_mask == numbers[1]]).item(0)
        if gap > (ahead - behind) * (1 - 1e-3):
            return [Contribution("share", winner, ahead), Contribution("share", runner_up, -behind)]

    side = count.deciders.item(0)
    for ballot in ballots:
        if side < len(ballot.votes.texts):
            break
        side -= len(ballot.votes.texts)
    assert ballot.judgement  # a script with one language has no runner-up
    words, losses = ballot.judgement.words_of(side)
    columns = [np.flatnonzero(ballot.judgement.field.numbers == n).item() for n in numbers]
    leads: Counter[str] = Counter()
    for word, lead in zip(words, np.diff(losses[:, columns])[:, 0].tolist(), strict=True):
        leads[word] += lead
    scale = scales_by_count(decider.constants).item(ballot.judgement.sides.counts[side])
    ranked = sorted((item for item in leads.items() if item[1]), key=lambda item: -abs(item[1]))
    parts = [Contribution("word", word, lead * scale) for word, lead in ranked[:_WORDS_EXPLAINED]]
    if rest := ranked[_WORDS_EXPLAINED:]:
        parts.append(Contribution("rest", "other words", sum(lead for _, lead in rest) * scale))
    return parts + prior_contribution(decider.priors[winner] - decider.priors[runner_up])
