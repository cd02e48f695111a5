"""How likely each language is before any text is read, from its speakers and its written text.

    prior = -10.1 + 0.2 log10(speakers) + 0.75 log10(1 + speakers / 30 million)
            + 0.94 log10(bytes of text) + 0.96 [has a two-letter code] - 1.26 [second script]

The coefficients are a least-squares fit to hand-tuned priors for 305 languages, with English held
at 0, romanised forms at -3.5 and languages known only from a Bible at -7.
"""

from collections.abc import Iterable
from math import log10

import langcodes

from profiles import facts
from profiles.inventory import Holding

LOWEST = -8.0
_FEWEST_SPEAKERS = 10_000
# A Bible, an interface or a list converted by rule hardly shows that people write a language.
_WEAK_EVIDENCE = 0.03


def _bytes(held: Iterable[Holding]) -> float:
    return sum(
        each.path.stat().st_size * (_WEAK_EVIDENCE if "narrow" in each.source.traits else 1)
        for each in held
    )


def log_prior(
    tag: str, speakers: int, held: Iterable[Holding], converted: Iterable[Holding]
) -> float:
    """The formula above, to a tenth of a nat. With 0 speakers, CLDR's figure is taken."""
    language = langcodes.Language.get(tag, normalize=False)
    where_spoken = langcodes.Language.make(language.language, territory=language.territory)
    speakers = max(speakers or where_spoken.speaking_population(), _FEWEST_SPEAKERS)
    has_short_code = len(language.language) == 2 and tag not in facts.about("tags")["codes"]
    prior = (
        -10.1
        + 0.2 * log10(speakers)
        + 0.75 * log10(1 + speakers / 30e6)
        + 0.94 * log10(_bytes(held) + _WEAK_EVIDENCE * _bytes(converted))
        + 0.96 * has_short_code
        - 1.26 * bool(language.script)
    )
    return min(0.0, max(LOWEST, round(prior, 1)))
