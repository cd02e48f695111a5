"""Where the shipped profiles are, and how much of them has arrived."""

import json
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# The wheel holds the profiles inside the package; a checkout holds them beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "profiles/trained"


@cache
def stored_index() -> dict[str, Any]:
    """The contents of `index.json`."""
    contents: dict[str, Any] = json.loads((DATA / "index.json").read_bytes())
    return contents


def stages_present() -> tuple[int, int]:
    """How many stages of the model are here, and how many there are. A page gets them in turn."""
    stages, names = stored_index()["stages"], {path.name for path in DATA.iterdir()}
    return len(list(takewhile(names.issuperset, stages))), len(stages)
