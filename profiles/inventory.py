"""Which files of the data folder a language is learnt from, and what kind of text each holds."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import wordfreq

from profiles import facts

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
_KINDS_NAMED = 3


@dataclass(frozen=True)
class Source:
    """A row of `facts/sources.tsv`. docs/data.md explains the traits."""

    name: str
    kind: str
    trust: float
    traits: frozenset[str]


@dataclass(frozen=True)
class Holding:
    """One source's file for one language."""

    source: Source
    path: Path


@cache
def sources() -> dict[str, Source]:
    """Every source by name."""
    return {
        row["source"]: Source(
            row["source"], row["kind"], float(row["trust"]), frozenset(row["traits"].split())
        )
        for row in facts.read_table(facts.FOLDER / "sources.tsv")
    }


def _source_name(tag: str, path: Path) -> str:
    lists = facts.about("lists")
    name = path.name.partition(".")[0]
    if name.startswith("unilex"):
        return "unilex" if tag in lists["unilex_is_news"].split() else "unilex-bible"
    return str(lists["stand_ins"].get(f"{tag}/{path.parent.name}", name))


def holdings(tag: str, data: Path) -> list[Holding]:
    """A language's usable word lists and running text."""
    lists = facts.about("lists")
    found = [
        Holding(sources()[_source_name(tag, path)], path)
        for folder in (tag, *lists["merged"].get(tag, "").split())
        for part in ("words", "text")
        for path in sorted((data / part / folder).glob("*.*"))
        if f"{part}/{folder}/{path.name.partition('.')[0]}" not in lists["unusable"]
    ]
    packaged = wordfreq.available_languages().get(lists["wordfreq_names"].get(tag, tag))
    if found and packaged:
        found.append(Holding(sources()["wordfreq"], Path(packaged)))
    return found


def in_words(held: Iterable[Holding], made: Iterable[str]) -> str:
    """What a language is learnt from: the kinds of text that count most, and the `made` sources."""
    weights: Counter[str] = Counter()
    for holding in held:
        weights[holding.source.kind] += int(holding.source.trust * holding.path.stat().st_size)
    kinds = [kind for kind, _ in weights.most_common(_KINDS_NAMED)]
    kinds += [sources()[name].kind for name in made]
    return ", ".join(dict.fromkeys(kinds))
