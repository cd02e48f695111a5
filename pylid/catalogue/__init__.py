"""What pylid knows about languages: tags, names, priors and relations, all read from data."""

from pylid.catalogue.languages import (
    FORMAT_VERSION,
    NO_LANGUAGE,
    UNDETERMINED,
    Language,
    canonical_tag,
    parse_tag,
    shipped,
    tiers,
    unknown_language,
)

__all__ = [
    "FORMAT_VERSION",
    "NO_LANGUAGE",
    "UNDETERMINED",
    "Language",
    "canonical_tag",
    "parse_tag",
    "shipped",
    "tiers",
    "unknown_language",
]
