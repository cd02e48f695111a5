"""Read the catalogue, and turn it into the index that ships."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from profiles import conversions, everyday, facts, inventory, priors, tags
from pylid.catalogue import FORMAT_VERSION
from pylid.text.characters import script_group

LEFT_OUT = facts.FOLDER / "left_out.tsv"


@dataclass(frozen=True)
class Entry:
    """A language to ship."""

    tag: str
    name: str
    autonym: str  # empty if unknown
    script: str
    other_names: tuple[str, ...]
    source: str  # what it is learnt from, in words
    prior: float  # in nats, beside English's 0

    @property
    def group(self) -> str:
        """The script as the tokeniser knows it."""
        return script_group(self.script)


def _entry(row: Mapping[str, str], data: Path) -> Entry | None:
    tag = row["tag"]
    held = inventory.holdings(tag, data)
    origin = conversions.origin(tag)
    converted = inventory.holdings(origin, data) if origin else []
    if not held and not converted:
        return None
    made = {"converted": bool(converted), "everyday": everyday.path(tag).exists()}
    return Entry(
        *(tag, row["name"], row["autonym"], row["script"], tags.other_names(tag, row["name"])),
        source=inventory.in_words(held, [name for name, used in made.items() if used]),
        prior=priors.log_prior(tag, int(row["speakers"] or 0), held, converted),
    )


def newcomers(data: Path) -> list[dict[str, str]]:
    """The rows of the data folder's own table of languages, less those merged into another."""
    merged = " ".join(facts.about("lists")["merged"].values()).split()
    path = data / "languages.tsv"
    return (
        [row for row in facts.read_table(path) if row["tag"] not in merged] if path.exists() else []
    )


@cache
def candidates(data: Path) -> list[Entry]:
    """The languages that `data` has text for, with those of one script together.

    `facts/catalogue.tsv` adds to the data folder's table, and overrules it.
    """
    listed = [*newcomers(data), *facts.read_table(facts.FOLDER / "catalogue.tsv")]
    rows = {row["tag"]: row for row in listed}
    entries = filter(None, (_entry(row, data) for row in rows.values()))
    return sorted(entries, key=lambda entry: (entry.group, entry.tag))


def read_catalogue(data: Path = inventory.DATA) -> list[Entry]:
    """The candidates that `selection` did not leave out."""
    left_out = {row["tag"] for row in facts.read_table(LEFT_OUT)}
    return [entry for entry in candidates(data) if entry.tag not in left_out]


def build(entries: Sequence[Entry]) -> dict[str, Any]:
    """The catalogue's part of `index.json`, which `pylid.catalogue.languages` reads."""
    shipped = {entry.tag for entry in entries}
    sources = sorted({entry.source for entry in entries})
    results = facts.read_table(facts.FOLDER / "tested.tsv")
    tested = {row["tag"]: float(row["percent"]) for row in results}
    return {
        "format": FORMAT_VERSION,
        "guest": facts.about("tags")["guest"],
        "languages": [
            [
                *(e.tag, e.name, e.autonym, e.script, e.other_names),
                *(sources.index(e.source), tested.get(e.tag), e.prior),
            ]
            for e in entries
        ],
        "sources": sources,
        "aliases": tags.aliases(shipped),
        "mistaken": facts.about("tags")["mistaken"],
        "flores": facts.about("tags")["flores"],
        "codes": tags.three_letter_codes() | facts.about("tags")["codes"],
        "members": tags.members(shipped),
    }


def dumps(index: Mapping[str, Any]) -> str:
    """The text of `index.json`: compact, with a line for each language."""
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    return text.replace('],["', '],\n["') + "\n"
