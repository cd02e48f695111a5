"""What is known about particular languages and sources, kept as data in this folder."""

import csv
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated file with a header. A row may leave out its last cells."""
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


@cache
def about(subject: str) -> dict[str, Any]:
    """The contents of `<subject>.toml`."""
    return tomllib.loads((FOLDER / f"{subject}.toml").read_text(encoding="utf-8"))


@cache
def suffixes(tag: str) -> list[str]:
    """A language's commonest suffixes, longest first."""
    return sorted(about("lists")["suffixes"].get(tag, "").split(), key=len, reverse=True)
