"""Which language a text is in, and which language each word of mixed text is in."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from pylid.api import explain, identify, identify_many, languages, tag, tag_many
from pylid.catalogue import Language, code
from pylid.corrections import Corrections
from pylid.decision.explanation import Contribution
from pylid.errors import PylidError, TextTooLongError, UnknownLanguageError
from pylid.identifier import Identifier
from pylid.profile import Profile
from pylid.results import Explanation, Identification, Identifications
from pylid.settings import Settings
from pylid.tagging.results import Span, Tagging, Token, Trellis
from pylid.text.inputs import MAX_TEXT_LENGTH

if TYPE_CHECKING:
    from pylid.evaluation import evaluate, learn, stats, tune
    from pylid.training import train

__version__ = "0.2.0"
__all__ = [
    "MAX_TEXT_LENGTH", "Contribution", "Corrections", "Explanation", "Identification",
    "Identifications", "Identifier", "Language", "Profile", "PylidError", "Settings", "Span",
    "Tagging", "TextTooLongError", "Token", "Trellis", "UnknownLanguageError", "code",
    "evaluate", "explain", "identify", "identify_many", "languages", "learn", "stats", "tag",
    "tag_many", "train", "tune",
]  # fmt: skip

# Imported on first use, which keeps the page's start short.
_LATER = {
    "stats": "pylid.evaluation",
    "evaluate": "pylid.evaluation",
    "learn": "pylid.evaluation",
    "tune": "pylid.evaluation",
    "train": "pylid.training",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _LATER:
            raise AttributeError(f"module 'pylid' has no attribute {name!r}")
        return getattr(import_module(_LATER[name]), name)
