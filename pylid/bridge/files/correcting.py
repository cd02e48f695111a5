"""Correcting words."""

import itertools

from pylid.bridge.files.browsing import describe_row, token_keys
from pylid.bridge.files.job import describe_summary, finished_job
from pylid.bridge.session import Json, Session


def correct(session: Session, corrections: list[Json]) -> Json:
    """Give each `{row, start, language}` word that label. `start` is the token's key."""
    job = finished_job(session)
    job.undone = {}
    for index, changes in itertools.groupby(corrections, lambda each: each["row"]):
        row = job.rows[index]
        job.undone.setdefault(index, row)
        places = {key: at for at, key in enumerate(token_keys(row))}
        labels = {places[change["start"]]: change["language"] for change in changes}
        job.put(index, row.corrected(labels))
    return {"summary": describe_summary(job)}


def undo(session: Session) -> Json:
    """Take back the last call of `correct`."""
    job = finished_job(session)
    while job.undone:
        job.put(*job.undone.popitem())
    return {"summary": describe_summary(job)}


def redraw(session: Session, rows: list[int]) -> list[Json]:
    """Those rows as they are now, whether or not they still pass the filters."""
    job = finished_job(session)
    return [describe_row(job, index) for index in rows]


def find_alike(session: Session, row: int, start: int) -> Json:
    """The corrections that would give a word's label to its other, unchecked occurrences."""
    job = finished_job(session)
    model = (job.rows[row].tokens or ())[token_keys(job.rows[row]).index(start)]
    spelling, found = model.text.casefold(), []
    for index, other in enumerate(job.rows):
        if spelling not in other.record.text.casefold():
            continue
        tokens, keys = other.tokens or (), token_keys(other)
        found += [
            {"row": index, "start": keys[at], "language": model.language}
            for at in job.origins(index)
            if at is not None and at not in other.checked
            if tokens[at].text.casefold() == spelling and tokens[at].language != model.language
        ]
    return {"corrections": found}
