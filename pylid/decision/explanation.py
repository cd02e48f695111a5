"""Share one language's lead over another among a text's words."""

from collections import defaultdict

import numpy as np

from pylid.decision.ranking import SCALES
from pylid.model.evidence import Evidence
from pylid.results import Contribution
from pylid.text.words import batches

_WORDS_EXPLAINED = 40


def word_contributions(
    evidence: Evidence, text: str, winner: str, runner_up: str, caps: tuple[float, float]
) -> tuple[list[Contribution], int]:
    """The words that count most either way, each with all its occurrences, then the rest.

    Also gives the number of words.
    """
    sides = ((evidence.tags.index(winner), 1), (evidence.tags.index(runner_up), -1))
    leads: defaultdict[str, int] = defaultdict(int)
    count = 0
    for _, words in batches([text]):
        pieces = words.pieces()
        count += len(pieces.starts)
        for found in evidence.by_script(pieces, caps):
            lead = np.zeros(len(found.worths), np.int32)
            for column, sign in sides:
                if found.columns.start <= column < found.columns.stop:
                    lead += sign * (found.gains[:, column - found.columns.start] + found.worths)
            occurrences = np.bincount(found.each(np.arange(len(lead), dtype=np.intp)))
            for word, units in zip(
                found.words.strings(), (lead * occurrences).tolist(), strict=True
            ):
                leads[word] += units
    scale = float(SCALES.take(count, mode="clip"))
    ranked = sorted((item for item in leads.items() if item[1]), key=lambda item: -abs(item[1]))
    parts = [Contribution("word", word, lead * scale) for word, lead in ranked[:_WORDS_EXPLAINED]]
    if rest := ranked[_WORDS_EXPLAINED:]:
        parts.append(Contribution("rest", "other words", sum(lead for _, lead in rest) * scale))
    return parts, count
