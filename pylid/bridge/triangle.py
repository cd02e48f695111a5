"""Three letters as a triangle plot, where Euclidean and Aitchison distance visibly differ."""

from itertools import combinations

import numpy as np

from pylid.aitchison.geometry import aitchison_distance, closure, euclidean_distance
from pylid.arrays import Array
from pylid.bridge.session import Json

# Unit steps in every direction of the plane where three parts sum to zero. Differences of shares
# and differences of log-ratios both lie in it.
_ANGLES = np.linspace(0, 2 * np.pi, 120, endpoint=False, dtype=np.float64)
_DIRECTIONS = np.sqrt(2 / 3) * np.cos(_ANGLES[:, None] + np.array([0, 2, 4]) * np.pi / 3)
_WIDE_ENOUGH = 0.15  # a ring's radius, where the triangle's side is √2


def plot_triangle(
    letters: list[str], text: Array, languages: dict[str, Array], corners: list[str] | None
) -> Json | None:
    """Shares of three letters, and for each distance a ring through the language nearest by it.

    `text` and each language hold smoothed counts of `letters`; the best language comes first.
    """
    if len(letters) < 3:
        return None
    counts = np.vstack([text, *languages.values()])
    if corners and len(set(corners).intersection(letters)) == 3:
        chosen = [letters.index(corner) for corner in corners]
    else:
        chosen = _most_telling(counts)
    shares = closure(counts[:, chosen])
    here, others = shares[0], shares[1:]
    by_ruler, by_ratio = euclidean_distance(others, here), aitchison_distance(others, here)
    tags = list(languages)
    return {
        "corners": [letters[part] for part in chosen],
        "text": here.tolist(),
        "languages": [
            {"tag": tag, "at": at} for tag, at in zip(tags, others.tolist(), strict=True)
        ],
        "euclidean": {
            "nearest": tags[by_ruler.argmin()],
            "ring": (here + by_ruler.min() * _DIRECTIONS).tolist(),
        },
        "aitchison": {
            "nearest": tags[by_ratio.argmin()],
            "ring": closure(here * np.exp(by_ratio.min() * _DIRECTIONS)).tolist(),
        },
    }


def _most_telling(counts: Array) -> list[int]:
    """Three letters on which only Aitchison distance finds the best language, if there are any.

    Among equals, those where it does so clearly and the points have room, so the plot reads well.
    """
    triples = np.array(list(combinations(range(counts.shape[1]), 3)), np.intp)
    shares = closure(counts[:, triples])  # text and languages x triples x 3
    by_ruler = euclidean_distance(shares[1:], shares[0])
    by_ratio = aitchison_distance(shares[1:], shares[0])
    ratio_is_right = by_ratio.argmin(axis=0) == 0
    ruler_is_wrong = by_ruler[0] > 1.1 * by_ruler.min(axis=0)
    room = np.sort(euclidean_distance(shares[:, None], shares[None]), axis=0)[1].mean(axis=0)
    clarity = room * np.minimum(by_ruler[0], _WIDE_ENOUGH) * np.exp(-2 * by_ratio[0])
    best = np.lexsort((clarity, ratio_is_right & ruler_is_wrong, ratio_is_right))[-1]
    return [int(part) for part in triples[best]]
