"""What pylid knows about languages: tags, names, priors and relations, all read from data."""

from pylid.catalogue.codes import CODES, code, folded, iso639_3, macrolanguage
from pylid.catalogue.languages import (
    FORMAT_VERSION,
    NO_LANGUAGE,
    UNDETERMINED,
    Language,
    guest,
    shipped,
)
from pylid.catalogue.tags import canonical_tag, parse_tag, unknown_language

__all__ = [
    "CODES",
    "FORMAT_VERSION",
    "NO_LANGUAGE",
    "UNDETERMINED",
    "Language",
    "canonical_tag",
    "code",
    "folded",
    "guest",
    "iso639_3",
    "macrolanguage",
    "parse_tag",
    "shipped",
    "unknown_language",
]
