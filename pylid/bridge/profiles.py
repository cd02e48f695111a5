"""The user's own profiles, which come and go as the bytes of .pylid files."""

from base64 import b64decode

from pylid import Profile
from pylid.bridge.session import Json, Session


def add(session: Session, data: str, source: str) -> Json:
    """Use a profile from now on, in place of any of the user's with the same tag."""
    profile = Profile.from_bytes(b64decode(data), source=source)
    session.use_profiles(session.profiles | {profile.tag: profile})
    return summarise(profile)


def remove(session: Session, tag: str) -> None:
    session.use_profiles({key: kept for key, kept in session.profiles.items() if key != tag})


def summarise(profile: Profile) -> Json:
    """`extends` names the shipped language that the profile adds to, if any."""
    extends = profile.extends and profile.extends.name
    return {"tag": profile.tag, "name": profile.name, "words": profile.words, "extends": extends}
