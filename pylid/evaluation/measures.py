"""The measures of code-switching research. Each takes words of a known language only."""

from collections.abc import Collection


def code_mixing_index(words: Collection[float]) -> float:
    """CMI = 100 (1 - max_j w_j / sum_j w_j) of one utterance (Das and Gambäck 2014).

    `words` holds each language's count. An utterance with no words has 0.

    >>> code_mixing_index([3, 1])
    25.0
    """
    total = sum(words)
    return 100 * (1 - max(words) / total) if total else 0.0


def m_index(words: Collection[float], languages: int) -> float:
    """M = (1 - sum_j p_j²) / ((k - 1) sum_j p_j²), for k languages (Barnett et al. 2000).

    0 where one language has all the words, and 1 where all k have equal shares p_j.

    >>> m_index([5, 5], 2), m_index([3, 1], 2)
    (1.0, 0.6)
    """
    total = sum(words)
    if not total or languages < 2:
        return 0.0
    squares = sum((count / total) ** 2 for count in words)
    return (1 - squares) / ((languages - 1) * squares)


def i_index(switches: int, pairs: int) -> float:
    """I = the share of the n - 1 pairs of neighbouring words that differ (Guzmán et al. 2016)."""
    return switches / pairs if pairs else 0.0
