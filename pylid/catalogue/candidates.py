"""Which languages may be the answer, and how likely each is before any text is read."""

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import TypeAlias

from pylid.catalogue.languages import OWN_PRIOR, Language, shipped
from pylid.catalogue.tags import parse_tag, unknown_language
from pylid.errors import PylidError

Languages: TypeAlias = str | Iterable[str] | Mapping[str, float] | None
# The same, as something that can key a cache.
Choice: TypeAlias = tuple[tuple[str, float], ...] | None


def frozen(languages: Languages) -> Choice:
    """A `languages` argument as tags and weights. A string may list tags with commas."""
    if languages is None:
        return None
    if isinstance(languages, str):
        languages = languages.replace(",", " ").split()
    if isinstance(languages, Mapping):
        choice = tuple(languages.items())
    elif isinstance(languages, Iterable) and not isinstance(languages, bytes):
        choice = tuple((tag, 1.0) for tag in languages)
    else:
        raise TypeError(f"languages must be a list of tags or a mapping, not {languages!r:.40}")
    for tag, weight in choice:
        if not isinstance(tag, str):
            raise TypeError(f"a language tag must be a str, not {type(tag).__name__}: {tag!r:.40}")
        if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
            raise PylidError(f"the weight of {tag!r} must be a number, 0 or more: {weight!r:.40}")
    if not any(weight for _, weight in choice):
        raise PylidError("languages names no language; pass None for all of them")
    return choice


def default_priors(known: Iterable[str], own: Iterable[str]) -> dict[str, float]:
    """The log priors that favour widely written languages, and those that the user added."""
    priors = {tag: shipped()[tag].prior if tag in shipped() else OWN_PRIOR for tag in known}
    for tag in own:
        priors[tag] = max(priors[tag], OWN_PRIOR)
    return priors


def _script_weight(other: str, usual: str) -> float:
    """How likely the script that a bare tag brings is, beside its usual one: a half at most."""
    if other not in shipped() or usual not in shipped():
        return 1.0
    return math.exp(min(0.0, shipped()[other].prior - shipped()[usual].prior)) / 2


def chosen_priors(
    choice: tuple[tuple[str, float], ...], known: Mapping[str, Language]
) -> dict[str, float]:
    """The log priors of the chosen languages, the largest being 0."""
    named: dict[str, float] = {}
    brought: dict[str, float] = {}
    for spelling, weight in choice:
        tag, exact = parse_tag(spelling)
        scripts = [] if exact else [t for t in known if t == f"{tag}-{known[t].script}"]
        if tag not in known and not scripts:
            raise unknown_language(spelling, known.values())
        if tag in known:
            named[tag] = max(weight, named.get(tag, 0))
        brought |= {other: weight * _script_weight(other, tag) for other in scripts}
    weights = {**named, **brought, **named}
    largest = math.log(max(weights.values()))
    return {tag: math.log(weight) - largest for tag, weight in weights.items() if weight}
