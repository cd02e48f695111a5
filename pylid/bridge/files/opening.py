"""Opening what the user dropped, and labelling it a step at a time."""

import io
import itertools
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import asdict

from pylid import files
from pylid.bridge.files.job import FileJob, describe_summary, identifier_with, open_job
from pylid.bridge.session import Candidates, Json, Session
from pylid.catalogue import NO_LANGUAGE
from pylid.corrections import Corrections

STEP_ROWS = 1_000

Members = Sequence[tuple[str, int]] | None  # the name and size of each file, where there are many


def open_upload(name: str, data: str, options: Json, members: Members = None) -> files.Source:
    """`data` holds the bytes of all the `members`, end to end."""
    stream, read = io.BytesIO(b64decode(data)), files.ReadOptions(**options, limited=True)
    if not members:
        return files.open_source(stream, read, name=name)
    streams = [(member, io.BytesIO(stream.read(size))) for member, size in members]
    return files.open_documents(streams, read, name=name)


def check(
    session: Session, name: str, data: str, options: Json | None = None, members: Members = None
) -> None:
    """Refuse a file that gives nothing to label, and leave the open one as it is."""
    with open_upload(name, data, options or {}, members) as source:
        if source.column is not None and not sum(not record.problem for record in source):
            raise source.error("holds no text that can be read")


def open_file(
    session: Session,
    name: str,
    data: str,
    options: Json | None = None,
    members: Members = None,
    languages: Candidates = None,
    tagged: bool = False,
    brought: str | None = None,
    learnt: str | None = None,
) -> Json:
    """Read a file's head and say what it holds. `step` then does the labelling.

    `brought` was learnt from another file, and `learnt` from this one.
    """
    close(session)
    lessons = [Corrections.from_bytes(b64decode(each)) for each in (brought, learnt) if each]
    identifier = identifier_with(session, languages, lessons)
    source = open_upload(name, data, options or {}, members)
    annotated = source.kind in files.ANNOTATED_KINDS
    if tagged or annotated:
        batches = files.tag_records(source, identifier, keep_labels=not (lessons or languages))
    else:
        batches = files.identify_records(source, identifier, batch_size=STEP_ROWS)
    session.file = FileJob(
        source, tagged or annotated, languages, batches, lessons[: bool(brought)]
    )
    return {
        "kind": source.kind,
        "annotated": annotated,
        "whole": source.has_documents and "page" not in source.columns,
        "senders": source.sender_column is not None,
        "columns": source.columns,
        "column": source.column,
        "sheets": source.sheets,
        "sheet": source.sheet,
        "tiers": source.tiers,
        "encoding": source.encoding,
    }


def step(session: Session) -> Json:
    """Label one more batch. Other requests get their turn between steps."""
    job = open_job(session)
    try:
        if job.batches and (batch := next(job.batches, None)) is not None:
            job.rows += batch
            job.sureness += map(_sureness, batch)
            job.summary.add(batch)
        elif job.batches:
            job.batches = None
            job.show(session)
    except BaseException:
        close(session)  # a spent generator would pass for the end of the file
        raise
    source = job.source
    return {
        "finished": job.batches is None,
        "progress": len(job.rows) / len(job.earlier) if job.earlier else source.progress(),
        "summary": describe_summary(job),
        "relabelled": 0 if job.batches else _relabelled(job),
        "encoding": source.encoding,
        "notes": [
            asdict(note) | {"message": note.message.removeprefix(f"{source.name}: ")}
            for note in source.notes
        ],
    }


def close(session: Session) -> None:
    if isinstance(session.file, FileJob):
        session.file.source.close()
        session.file = None


def _sureness(row: files.Labelled) -> float:
    """A row is as sure as its weakest word. One with no letters leaves nothing to doubt."""
    if row.record.problem:
        return -1.0
    if not any(map(str.isalpha, row.record.text)):
        return 2.0
    if row.tokens is None:
        return row.confidence
    return min((t.confidence for t in row.tokens if t.language != NO_LANGUAGE), default=2.0)


def _relabelled(job: FileJob) -> int:
    """How many labels learning has changed."""
    old, new = (
        itertools.chain.from_iterable(row.tokens or () for row in rows)
        for rows in (job.earlier, job.rows)
    )
    return sum(a.language != b.language for a, b in zip(old, new, strict=False))
