"""Small array helpers that the tokeniser and the models share."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]


def ranges(starts: Array, sizes: Array) -> Array:
    """The ranges `start : start + size`, end to end.

    >>> ranges(np.array([10, 3]), np.array([2, 3])).tolist()
    [10, 11, 3, 4, 5]
    """
    ends = sizes.cumsum(dtype=np.intp)
    indices: Array = (starts + sizes - ends).repeat(sizes)
    indices += np.arange(len(indices), dtype=np.intp)
    return indices


def run_starts(values: Array) -> Array:
    """Where each run of equal values begins.

    >>> run_starts(np.array([7, 7, 2, 7])).tolist()
    [0, 2, 3]
    """
    begins = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=begins[1:])
    return begins.nonzero()[0]


def run_sizes(starts: Array, total: int) -> Array:
    """The sizes of the runs that begin at `starts` and fill `total` places."""
    sizes = np.empty(len(starts), np.intp)
    sizes[:-1] = starts[1:]
    sizes[-1:] = total
    sizes -= starts
    return sizes


def narrowed(values: Array) -> Array:
    """Non-negative integers in the smallest type that holds them, for storage."""
    return values.astype(np.min_scalar_type(int(values.max(initial=0))))


def code_points(text: str) -> Array:
    """A string as an array, lone surrogates included."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
