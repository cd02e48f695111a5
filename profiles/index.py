"""Read the catalogue, and turn it into the index that ships."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from profiles import facts, inventory, tags
from pylid.catalogue import FORMAT_VERSION
from pylid.text.characters import script_group

_TIER_NATS = (0.0, -0.4, -0.8, -1.5, -2.0, -2.5, -3.5, -4.2, -6.5)


@dataclass(frozen=True)
class Entry:
    """A row of the catalogue."""

    tag: str
    name: str
    autonym: str
    script: str
    tier: int  # how widely it is written, from 0 down: a model's estimate
    folders: tuple[str, ...]  # its word lists
    source: str = ""

    @property
    def group(self) -> str:
        """The script as the tokeniser knows it."""
        return script_group(self.script)

    @property
    def prior(self) -> float:
        """In nats, beside English's 0."""
        return _TIER_NATS[self.tier]

    @property
    def other_names(self) -> tuple[str, ...]:
        """Names that people also search by."""
        return tags.other_names(self.tag, self.name)


def read_catalogue(data: Path = inventory.DATA) -> list[Entry]:
    """The languages to ship, with those of one script together."""
    entries = [
        Entry(
            *(row["tag"], row["name"], row["autonym"], row["script"], int(row["tier"])),
            tuple(row["folders"].strip("-").split()),
            inventory.in_words(inventory.holdings(row["tag"], data)) or "respellings made by rule",
        )
        for row in facts.read_table(facts.FOLDER / "catalogue.tsv")
    ]
    return sorted(entries, key=lambda entry: (entry.group, entry.tag))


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
        "codes": tags.three_letter_codes() | facts.about("tags")["codes"],
        "members": tags.members(shipped),
    }


def dumps(index: Mapping[str, Any]) -> str:
    """The text of `index.json`: compact, with a line for each language."""
    text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
    return text.replace('],["', '],\n["') + "\n"
