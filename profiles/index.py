"""Read `catalogue.tsv`, and turn it into the index that ships."""

import csv
import json
from dataclasses import dataclass
from pathlib import Path

import langcodes

from pylid.catalogue import FORMAT_VERSION
from pylid.text.characters import script_group

# Retired codes, members of macrolanguages, and regions that name a variety of their own.
_ALIASES = {
    "nb": "no nor", "tl": "fil", "he": "iw", "id": "in", "yi": "ji", "jv": "jw", "ro": "mo",
    "ak": "tw twi", "ar": "arb", "zh": "cmn zh-cn zh-sg", "zh-Hant": "zh-tw zh-hk zh-mo",
    "fa": "pes fa-ir", "fa-AF": "prs fa-af", "ms": "zsm", "sw": "swh", "sq": "als", "az": "azj",
    "et": "ekk", "lv": "lvs", "mn": "khk", "ne": "npi", "or": "ory", "uz": "uzn", "ku": "kmr",
    "mg": "plt", "om": "gaz", "ps": "pbt", "qu": "quy", "ay": "ayr", "din": "dik", "ff": "fuv",
    "kr": "knc", "chm": "mhr", "kok": "gom", "bik": "bcl", "bua": "bxr", "gn": "gug",
    "sr-Latn": "sh hbs", "ja": "ja-hira ja-kana", "ko": "ko-hang", "yue": "yue-hans",
    "zgh": "tzm",
}  # fmt: skip


@dataclass(frozen=True)
class Entry:
    """A row of the catalogue."""

    tag: str
    name: str
    autonym: str
    script: str
    tier: int  # how widely it is written, from 0 down: a model's estimate
    folders: tuple[str, ...]  # its word lists

    @property
    def group(self) -> str:
        """The script as the tokeniser knows it."""
        return script_group(self.script)


def read_catalogue() -> list[Entry]:
    """The languages to ship, with those of one script together."""
    with (Path(__file__).parent / "catalogue.tsv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
    entries = [
        Entry(tag, name, autonym, script, int(tier), tuple(folders.strip("-").split()))
        for tag, name, autonym, script, tier, folders in rows
    ]
    return sorted(entries, key=lambda entry: (entry.group, entry.tag))


def build(entries: list[Entry]) -> str:
    """The text of `index.json`."""
    aliases = {alias: tag for tag, spellings in _ALIASES.items() for alias in spellings.split()}
    for entry in entries:
        if len(entry.tag) == 2:
            language = langcodes.Language.get(entry.tag, normalize=False)
            for variant in ("T", "B"):
                aliases.setdefault(language.to_alpha3(variant), entry.tag)
    tags = {entry.tag for entry in entries}
    index = {
        "format": FORMAT_VERSION,
        "languages": [[e.tag, e.name, e.autonym, e.script, e.tier] for e in entries],
        "aliases": {a: tag for a, tag in sorted(aliases.items()) if tag in tags and a not in tags},
    }
    return json.dumps(index, ensure_ascii=False).replace("], [", "],\n[") + "\n"
