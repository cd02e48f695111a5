"""Making a profile from pasted text, dropped files or an import, and losing no other."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import replace

from pylid.bridge.files.opening import open_upload
from pylid.bridge.profiles import summarise
from pylid.bridge.session import Json, Session
from pylid.catalogue import Language, canonical_tag, shipped
from pylid.errors import PylidError
from pylid.files.annotated.sentences import AnnotatedRecord
from pylid.profile import Profile
from pylid.training import assess
from pylid.training.labelled import texts_by_label
from pylid.training.naming import free_name, free_tag, is_name_of, namesake, plain


def read_texts(session: Session, name: str, data: str, column: str | None = None) -> Json:
    """A file's texts. A table with no obvious column gives none, only the columns to pick from."""
    with open_upload(name, data, {"column": column}) as source:
        records = [] if source.column is None else [each for each in source if not each.problem]
        sentences = (each.tokens for each in records if isinstance(each, AnnotatedRecord))
        return {
            "texts": [record.text for record in records],
            "labelled": [*texts_by_label(sentences).items()],
            "kind": source.kind,
            "columns": source.columns,
            "column": source.column,
        }


def plan(session: Session, name: str, tag: str, unopened: Sequence[str] = ()) -> Json:
    """What training under a name and a tag, either of which may be blank, would do.

    `holder` is the language that has the tag already. If it goes by another name, the user has to
    choose between adding to it and `ownTag`. `unopened` are the tags of profiles that did not open.
    """
    known = _languages(session)
    named = namesake(name, known)
    own_tag = named.tag if named else free_tag(name or "mine", {*session.profiles, *unopened})
    tag = canonical_tag(tag) if tag.strip() else own_tag
    if tag in unopened:
        raise PylidError(f"a profile that did not open has the tag {tag}; delete it first")
    holders = [language for language in known if language.tag == tag]
    if named and not holders:
        raise PylidError(
            f"two languages cannot share a name, and {named.name} has the tag {named.tag}; "
            "choose another name, or clear the tag to add to that language"
        )
    older = session.profiles.get(tag)
    clashes = holders and plain(name) and not any(is_name_of(name, each) for each in holders)
    return {
        "tag": tag,
        "holder": holders[0].name if holders else None,
        "older": older and summarise(older),
        "ownTag": own_tag if clashes else None,
    }


def train(
    session: Session,
    tag: str,
    texts: list[str],
    name: str | None = None,
    afresh: bool = False,
    guests: bool = False,
) -> Json:
    """The profile's file and a report on it. Using the profile is a separate request.

    The text is added to what the tag has learnt, unless `afresh`. `guests` keeps guest words.
    """
    profiles = tuple(session.profiles.values())
    onto = [each for each in profiles if not (afresh and each.tag == tag)]
    report = assess(tag, texts, name=name, onto=onto, keep_guests=guests, profiles=profiles)
    return {"report": report.to_dict(), **_file(report.profile)}


def receive(
    session: Session, data: str, source: str, unopened: Sequence[str] = (), choice: str = ""
) -> Json:
    """An imported profile's file, with a tag and a name that set it apart from the others.

    Where it seems to be a language that the user has, the reply is `{"older": ...}`. Then ask
    again with a `choice`: "add", "replace" or "both".
    """
    profile = Profile.from_bytes(b64decode(data), source=source)
    older = next((each for each in session.profiles.values() if _is_same(each, profile)), None)
    if older and older.counts == profile.counts:
        return _file(older)
    if older and not choice:
        return {"older": summarise(older)}
    if older and choice == "add":
        return _file(older.merged(profile))
    if older and choice == "replace":
        return _file(replace(profile, tag=older.tag))
    if profile.tag in (taken := {*session.profiles, *unopened}):
        profile = replace(profile, tag=free_tag(profile.name, taken))
    others = [language for language in _languages(session) if language.tag != profile.tag]
    return _file(replace(profile, name=free_name(profile.name, others)))


def _is_same(one: Profile, other: Profile) -> bool:
    """Whether two profiles are meant for one language. A private tag says nothing of that."""
    both_extend = one.extends is not None and one.extends == other.extends
    return both_extend or (plain(one.name), one.script) == (plain(other.name), other.script)


def _languages(session: Session) -> list[Language]:
    """The user's languages, under the names that the user gave them, and then the shipped ones."""
    own = (Language(p.tag, p.name, p.name, p.script) for p in session.profiles.values())
    return [*own, *shipped().values()]


def _file(profile: Profile) -> Json:
    return {"tag": profile.tag, "bytes": b64encode(profile.to_bytes()).decode()}
