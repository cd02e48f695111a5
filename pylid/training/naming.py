"""Tags and names for taught languages, chosen so that no language is taken for another."""

import re
import unicodedata
import zlib
from collections.abc import Collection, Iterable, Iterator
from itertools import count

from pylid.catalogue import Language, canonical_tag, parse_tag, shipped
from pylid.profile import MAX_NAME_LENGTH, ProfileError
from pylid.text.characters import script_group

_SUBTAG_LENGTH = 8  # the most that BCP 47 allows


def plain(name: str) -> str:
    """A name as people compare names.

    >>> plain(" Kok  BOROK") == plain("kok borok")
    True
    """
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_name_of(name: str, language: Language) -> bool:
    """Whether a language goes by this name, in any of its scripts."""
    usual = shipped().get(language.tag.removesuffix(f"-{language.script}"), language)
    names = (n for each in (language, usual) for n in (each.name, each.autonym, *each.other_names))
    return plain(name) in map(plain, names)


def namesake(name: str, languages: Iterable[Language]) -> Language | None:
    """The first of `languages` that has this name."""
    wanted = plain(name)
    return next((language for language in languages if plain(language.name) == wanted), None)


def free_tag(name: str, taken: Collection[str] = ()) -> str:
    """A private tag made from a name, so that two people's languages seldom get the same one.

    >>> free_tag("Pig Latín"), free_tag("Pig Latin", {"x-piglatin"})
    ('x-piglatin', 'x-piglatin-2')
    """
    letters = re.sub("[^a-z0-9]", "", unicodedata.normalize("NFKD", plain(name)))
    digest = f"{zlib.crc32(plain(name).encode(errors='replace')):08x}"[:5]
    stem = f"x-{letters[:_SUBTAG_LENGTH] or digest}"
    return next(tag for tag in _numbered(stem, "{}-{}") if tag not in taken)


def free_name(name: str, languages: Collection[Language]) -> str:
    """The name itself, or else with a number that sets it apart from all of `languages`."""
    numbered = _numbered(name[: MAX_NAME_LENGTH - len(" 999")], "{} {}")
    return next(each for each in numbered if not namesake(each, languages))


def tag_and_script(spelling: str, found: str) -> tuple[str, str]:
    """A shipped language that is written in another script gets that script's subtag."""
    tag, exact = parse_tag(spelling)
    named = re.match(r"[a-z]+-([A-Z][a-z]{3})", tag)
    expected = shipped()[tag].script if tag in shipped() else named[1] if named else found
    if script_group(expected) == found:
        return tag, expected
    if exact or named:
        raise ProfileError(f"{spelling!r} is in {expected} script, but the text is in {found}")
    return canonical_tag(f"{tag}-{found}"), found


def name_for(tag: str, script: str, name: str) -> str:
    """What to call a new profile. A shipped language keeps its name, and takes no other."""
    if known := shipped().get(tag):
        if name and not is_name_of(name, known):
            raise ProfileError(
                f"{tag} is the tag of {known.name}, so this would alter {known.name}; leave out "
                f"the name to do that, or give {name} a tag of its own, such as {free_tag(name)}"
            )
        return known.name
    usual = shipped().get(tag.removesuffix(f"-{script}"))
    if usual and (not name or plain(name) == plain(usual.name)):
        return f"{usual.name} ({script})"
    return name or tag


def _numbered(first: str, pattern: str) -> Iterator[str]:
    yield first
    for number in count(2):
        yield pattern.format(first, number)
