"""Pseudonyms and downloads."""

import io
from base64 import b64encode
from dataclasses import asdict

from pylid import files
from pylid.bridge.files.browsing import matching
from pylid.bridge.files.job import describe_summary, finished_job
from pylid.bridge.session import Json, Session


def set_pseudonyms(session: Session, names: list[str] | None) -> Json:
    """Turn pseudonyms on, with more `names` to replace, or off with None. Gives their report."""
    job = finished_job(session)
    if names != job.names:
        if names is not None:
            job.source.require_senders()
        job.names = names
        job.show(session)
    report = job.disguise and asdict(job.disguise.report)
    if report:
        report["senders"] = [*report["senders"].items()]
    return {"summary": describe_summary(job), "report": report}


def export(
    session: Session, format: str, per_word: bool = False, language: str = "", search: str = ""
) -> Json:
    """The rows that pass the filters, in the file's order."""
    job = finished_job(session)
    rows = [job.shown[index] for index in matching(job, language, search)]
    stream = io.BytesIO()
    files.write_results(
        stream,
        format,
        job.source,
        rows,
        job.tagged,
        per_word=per_word,
        filtered=len(rows) < len(job.shown),
    )
    return {"bytes": b64encode(stream.getbuffer()).decode()}
