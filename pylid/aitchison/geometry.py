"""The geometry of compositions. Every function takes its parts along the last axis."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def closure(parts: ArrayLike) -> Floats:
    """Scale parts to sum to one.

    >>> closure([1, 1, 2]).tolist()
    [0.25, 0.25, 0.5]
    """
    parts = _floats(parts)
    totals = parts.sum(axis=-1, keepdims=True)
    if not (np.all(parts >= 0) and np.all(np.isfinite(totals) & (totals > 0))):
        raise ValueError("parts must be finite, not negative, and not all zero")
    return _floats(parts / totals)


def smooth(counts: ArrayLike, constant: float) -> Floats:
    """Add the Laplace constant to every count, so that each has a logarithm."""
    return _floats(counts) + constant


def clr(parts: ArrayLike) -> Floats:
    """Centred log-ratio: clr(x)_i = ln x_i - mean_j(ln x_j).

    Scale cancels, so smoothed counts need no closure.

    >>> clr([1, 4]).round(3).tolist()
    [-0.693, 0.693]
    """
    parts = _floats(parts)
    if not np.all(np.isfinite(parts) & (parts > 0)):
        raise ValueError("parts must be finite and positive; smooth zeros first")
    logs = np.log(parts)
    return _floats(logs - logs.mean(axis=-1, keepdims=True))


def euclidean_distance(a: ArrayLike, b: ArrayLike) -> Floats:
    return _floats(np.sqrt(np.square(_floats(a) - _floats(b)).sum(axis=-1)))


def manhattan_distance(a: ArrayLike, b: ArrayLike) -> Floats:
    return _floats(np.abs(_floats(a) - _floats(b)).sum(axis=-1))


def aitchison_distance(a: ArrayLike, b: ArrayLike) -> Floats:
    """The Euclidean distance between CLR vectors: only ratios of parts matter.

    >>> round(float(aitchison_distance([1, 2, 4], [10, 20, 40])), 9)
    0.0
    """
    return euclidean_distance(clr(a), clr(b))


def diacritic_bonus(marked: ArrayLike, length: ArrayLike, strength: float, decay: float) -> Floats:
    """B = β·m / (1 + α·L), for m diacritic letters in a text of length L.

    >>> float(diacritic_bonus(3, 20, strength=2, decay=0.05))
    3.0
    """
    return strength * _floats(marked) / (1 + decay * _floats(length))


def principal_plane(vectors: ArrayLike) -> Floats:
    """Project (n, parts) vectors onto their two principal axes, giving (n, 2) points."""
    centred = _floats(vectors) - _floats(vectors).mean(axis=0)
    variances, axes = np.linalg.eigh(centred @ centred.T)
    points = np.zeros((len(centred), 2), dtype=np.float64)
    for column in range(min(2, len(centred))):
        axis = axes[:, -1 - column]
        # An eigenvector's sign is arbitrary; fixing it keeps the map from flipping.
        sign = np.sign(axis[np.abs(axis).round(9).argmax()])
        points[:, column] = sign * axis * np.sqrt(max(variances[-1 - column], 0.0))
    return points
