"""Finding, listing and making up the names of columns and sheets."""

import functools
import itertools
from collections.abc import Iterable, Sequence


def numbered(names: Sequence[str]) -> str:
    """Names as a list to choose from.

    >>> numbered(["id", "", "text"])
    '1 "id", 2, 3 "text"'
    """
    return ", ".join(f'{n} "{name}"' if name else str(n) for n, name in enumerate(names, 1))


def find_name(names: Sequence[str], wanted: str) -> int | None:
    """The index of a name, in its own letter case if possible, else in any."""
    if wanted in names:
        return names.index(wanted)
    folded = [name.strip().casefold() for name in names]
    wanted = wanted.strip().casefold()
    return folded.index(wanted) if wanted in folded else None


def unused_name(name: str, taken: Iterable[str], prefix: str) -> str:
    """`name`, or a longer one if a column has it already.

    >>> unused_name("language", ["Language", "detected_language"], "detected_")
    'detected_language_2'
    """
    folded = {other.casefold() for other in taken}
    numbered = (f"{prefix}{name}_{number}" for number in itertools.count(2))
    names = itertools.chain([name, prefix + name], numbered)
    return next(candidate for candidate in names if candidate.casefold() not in folded)


@functools.lru_cache(maxsize=16)
def distinct_names(columns: Sequence[str], count: int) -> Sequence[str]:
    keys: dict[str, None] = {}
    for number, name in enumerate([*columns, *[""] * (count - len(columns))], 1):
        name = name or f"column_{number}"
        keys[unused_name(name, keys, "") if name in keys else name] = None
    return tuple(keys)
