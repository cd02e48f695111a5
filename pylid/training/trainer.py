"""Make a profile from text, or add text to one."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pylid.catalogue import canonical_tag, shipped
from pylid.errors import Hint
from pylid.profile import MAX_WORDS, Profile, ProfileError, commonest
from pylid.settings import Settings
from pylid.text.characters import script_group
from pylid.training.counting import Texts, by_script, counted, weighted_texts
from pylid.training.guests import guest_words
from pylid.training.naming import name_for, plain, tag_and_script
from pylid.training.sample import Sample


@dataclass(frozen=True)
class Training:
    """A profile, and what became of the text that it was given."""

    profile: Profile
    older: Profile | None  # the profile that the text was added to
    passages: dict[str, float]  # a sample of the text, with each passage's number of copies
    guests: dict[str, float]  # the words that were left out as another language's
    other_scripts: float  # the share of the words that were left out for their script


def train(
    tag: str,
    texts: Texts,
    *,
    name: str | None = None,
    settings: Settings | None = None,
    onto: Profile | None = None,
    keep_guests: bool = False,
) -> Profile:
    """A profile from a text, from many texts, or from a mapping of words to their counts.

    The tag of a shipped language extends that language, and `onto` adds to an older profile of the
    tag. Words in other scripts are left out. So are those of other languages, unless `keep_guests`.

    >>> profile = train("x-demo", "Ang nono hamjakgo. Ang thango tomorrow.", name="Demo")
    >>> profile.script, profile.counts["ang"], "tomorrow" in profile.counts
    ('Latn', 2.0, False)
    """
    return run_training(tag, texts, name, settings, onto, keep_guests).profile


def run_training(
    spelling: str,
    texts: Texts,
    name: str | None,
    settings: Settings | None,
    onto: Profile | Iterable[Profile] | None,
    keep_guests: bool,
) -> Training:
    """`train`. Of several profiles in `onto`, it adds to the one with the text's tag."""
    canonical_tag(spelling)  # refuse a bad tag before reading much text
    sample = Sample()
    counts = counted(sample.watch(weighted_texts(texts)))
    if not counts:
        raise ProfileError(f"there are no words in the text to train {spelling!r} on")
    script, kept = next(iter(by_script(counts).items()))

    tag, script, older = _target(spelling, script, onto)
    name = _name(tag, script, (name or "").strip(), older)
    model = settings or older or Settings()
    fresh = Profile(
        tag, name, script, commonest(kept, MAX_WORDS), model.ngram_order, model.ngram_smoothing
    )

    passages = sample.passages()
    found = set() if keep_guests else guest_words(fresh, list(passages), older)
    guests = {word: count for word, count in fresh.counts.items() if word in found}
    if len(guests) == len(fresh.counts):
        raise ProfileError(
            f"every word of the text looks like another language's, so {name} learns nothing",
            Hint("keep_guests", True, "if they are its own"),
        )
    fresh = replace(fresh, counts={w: c for w, c in fresh.counts.items() if w not in guests})
    other_scripts = 1 - sum(kept.values()) / sum(counts.values())
    if older:
        whole = older.merged(fresh)
        fresh = replace(fresh, counts=whole.counts, version=whole.version)
    return Training(fresh, older, passages, guests, other_scripts)


def _target(
    spelling: str, found: str, onto: Profile | Iterable[Profile] | None
) -> tuple[str, str, Profile | None]:
    """The tag and script for text in the script `found`, and the older profile that has them."""
    by_tag = {each.tag: each for each in ([onto] if isinstance(onto, Profile) else onto or ())}
    older = by_tag.get(canonical_tag(spelling))
    if older and script_group(older.script) == found:
        return older.tag, older.script, older  # even if pylid has since shipped that tag
    tag, script = tag_and_script(spelling, found)
    if isinstance(onto, Profile) and onto.tag != tag:
        raise ProfileError(f"text for {tag} cannot be added to {onto.name} ({onto.tag})")
    older = by_tag.get(tag)
    if older and script_group(older.script) != found:
        raise ProfileError(
            f"{older.name} is in {older.script} script, and the new text in {found}; "
            "each script needs a name and a tag of its own"
        )
    return tag, script, older


def _name(tag: str, script: str, name: str, older: Profile | None) -> str:
    if older and plain(name) in ("", plain(older.name)):
        return older.name
    name = name_for(tag, script, name)
    if older and tag not in shipped() and older.name not in (tag, name):
        raise ProfileError(
            f"{tag} is the tag of {older.name}; leave out the name to add to it, "
            f"or give {name} a tag of its own"
        )
    return name
