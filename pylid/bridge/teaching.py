"""Training a profile on pasted text and dropped files."""

from base64 import b64encode

from pylid.bridge.files import open_upload
from pylid.bridge.session import Json, Session
from pylid.training import assess


def read_texts(session: Session, name: str, data: str, column: str | None = None) -> Json:
    """A file's texts. A table with no obvious column gives none, only the columns to pick from."""
    with open_upload(name, data, {"column": column}) as source:
        records = () if source.column is None else source
        return {
            "texts": [record.text for record in records if not record.problem],
            "kind": source.kind,
            "columns": source.columns,
            "column": source.column,
        }


def train(session: Session, tag: str, texts: list[str], name: str | None = None) -> Json:
    """The profile's file and a report on it. Using the profile is a separate request."""
    report = assess(tag, texts, name=name, profiles=tuple(session.profiles.values()))
    return {"report": report.to_dict(), "bytes": b64encode(report.profile.to_bytes()).decode()}
