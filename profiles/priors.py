"""How likely each language is before any text is read, from its writers and its written text.

    prior = -9 + 0.18 log10(writers) + 0.69 log10(1 + writers / 30 million)
            + 0.65 log10(bytes of text) + standing

Standing is 2.1 for a written standard with a two-letter code. Or else it is 1.1 where someone has
collected running text, or where millions speak the language and its lists are not all narrow; or
else 0. The coefficients began as a least-squares fit to model-tuned priors for 305 languages, with
English held at 0, and were then tuned on the tuning halves.
"""

from collections.abc import Iterable, Sequence
from math import log10

import langcodes
from language_data.population_data import LANGUAGE_SPEAKING_POPULATION, LANGUAGE_WRITING_POPULATION

from profiles import facts
from profiles.inventory import Holding

_LOWEST = -8.0
_FEWEST_WRITERS, _WIDELY_SPOKEN = 10_000, 5_000_000
# Guesses: how many speakers write, and how many writers use another form.
_WRITING, _IN_ANOTHER_FORM = 0.5, 0.1
# A Bible, an interface or a list converted by rule hardly shows that people write a language.
_WEAK_EVIDENCE = 0.03


def _writers(tag: str, speakers: int) -> float:
    language, _, form = tag.partition("-")
    if form and tag in facts.about("tags")["standard_forms"].split():
        return float(LANGUAGE_WRITING_POPULATION[tag])
    writers: float = max(langcodes.Language.get(language).writing_population(), _WRITING * speakers)
    return max(writers * (_IN_ANOTHER_FORM if form else 1), _FEWEST_WRITERS)


def _bytes(held: Iterable[Holding]) -> float:
    return sum(
        each.path.stat().st_size * (_WEAK_EVIDENCE if "narrow" in each.source.traits else 1)
        for each in held
    )


def _standing(tag: str, speakers: int, held: Sequence[Holding]) -> float:
    if len(tag) == 2 or tag in facts.about("tags")["standard_forms"].split():
        return 2.1
    has_text = any(each.path.parents[1].name == "text" for each in held)
    is_written = "-" not in tag and any("narrow" not in each.source.traits for each in held)
    speakers = max(speakers, LANGUAGE_SPEAKING_POPULATION.get(tag, 0))
    return 1.1 * (has_text or (is_written and speakers > _WIDELY_SPOKEN))


def log_prior(
    tag: str, speakers: int, held: Sequence[Holding], converted: Sequence[Holding]
) -> float:
    """The formula above, to a tenth of a nat."""
    writers = _writers(tag, speakers)
    prior = (
        -9
        + 0.18 * log10(writers)
        + 0.69 * log10(1 + writers / 30e6)
        + 0.65 * log10(_bytes(held) + _WEAK_EVIDENCE * _bytes(converted))
        + _standing(tag, speakers, held or converted)
    )
    return min(0.0, max(_LOWEST, round(prior, 1)))
