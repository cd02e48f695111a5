"""Where the shipped profiles are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# The wheel holds the profiles inside the package; a checkout holds them beside it.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "profiles/trained"
