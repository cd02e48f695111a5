"""One file, labelled a batch at a time and then browsed, corrected and saved.

The results stay here. The page asks for one screenful of rows, so its work does not grow with
the file.
"""

import io
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from pylid import files
from pylid.bridge.session import Candidates, Json, Session
from pylid.bridge.texts import describe_opening
from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.errors import PylidError

BROKEN = "broken"  # stands for a language in the filter, to show the rows that could not be read
STEP_ROWS = 1_000
MAX_ROW_CHARACTERS = 400
MAX_ROW_TOKENS = 5_000


@dataclass
class FileJob:
    source: files.Source
    tagged: bool
    batches: Iterator[list[files.Labelled]]
    rows: list[files.Labelled] = field(default_factory=list)
    # Fixed when a row is labelled, so that correcting it does not move it in the table.
    sureness: list[float] = field(default_factory=list)
    summary: files.Summary = field(default_factory=files.Summary)
    finished: bool = False


def open_upload(name: str, data: str, options: Json) -> files.Source:
    how = files.ReadOptions(**options, limited=True)
    return files.open_source(io.BytesIO(b64decode(data)), how, name=name)


def open_file(
    session: Session,
    name: str,
    data: str,
    options: Json | None = None,
    languages: Candidates = None,
    tagged: bool = False,
) -> Json:
    """Read a file's head and say what it holds. `step` then does the labelling."""
    close(session)
    identifier = session.identifier_for(languages)
    source = open_upload(name, data, options or {})
    annotated = source.kind in files.ANNOTATED_KINDS
    batches = (
        files.tag_records(source, identifier, keep_labels=True)
        if tagged or annotated
        else files.identify_records(source, identifier, batch_size=STEP_ROWS)
    )
    session.file = FileJob(source, tagged or annotated, batches)
    return {
        "kind": "conll" if annotated else source.kind,
        "columns": source.columns,
        "column": source.column,
        "sheets": source.sheets,
        "sheet": source.sheet,
        "encoding": source.encoding,
    }


def step(session: Session) -> Json:
    """Label one more batch. Other requests get their turn between steps."""
    job = _job(session)
    try:
        batch = next(job.batches, None)
    except BaseException:
        close(session)  # a spent generator would pass for the end of the file
        raise
    if batch is None:
        job.finished = True
    else:
        job.rows += batch
        job.sureness += map(_sureness, batch)
        job.summary.add(batch)
    source = job.source
    return {
        "finished": job.finished,
        "progress": source.progress(),
        "summary": _summary(job),
        "encoding": source.encoding,
        "notes": [
            asdict(note) | {"message": note.message.removeprefix(f"{source.name}: ")}
            for note in source.notes
        ],
    }


def list_rows(
    session: Session,
    language: str = "",
    search: str = "",
    order: str = "doubt",
    offset: int = 0,
    limit: int = 50,
) -> Json:
    """A stretch of the rows that pass the filters: least sure first, or else in file order."""
    job = _job(session)
    wanted = search.casefold()
    matches = [
        index
        for index, row in enumerate(job.rows)
        if (not language or _has_language(row, language))
        and (not wanted or wanted in row.record.text.casefold())
    ]
    if order == "doubt":
        matches.sort(key=job.sureness.__getitem__)
    shown = matches[offset : offset + limit]
    return {"matches": len(matches), "rows": [_describe_row(job, index) for index in shown]}


def correct(session: Session, corrections: list[Json]) -> Json:
    """Give each `{row, start, language}` word that label; `start` counts UTF-16 units."""
    job = _job(session)
    for correction in corrections:
        row = job.rows[correction["row"]]
        tokens = list(row.tokens or ())
        before = row.record.text.encode("utf-16-le", "surrogatepass")[: 2 * correction["start"]]
        start = len(before.decode("utf-16-le", "surrogatepass"))
        at = [token.start for token in tokens].index(start)
        job.rows[correction["row"]] = corrected = row.corrected(at, correction["language"])
        job.summary.replace(row, corrected)
    last = _describe_row(job, corrections[-1]["row"]) if corrections else None
    return {"summary": _summary(job), "row": last}


def export(session: Session, format: str) -> Json:
    job = _job(session)
    if not job.finished:
        raise PylidError("the file is not labelled to its end yet")
    stream = io.BytesIO()
    files.write_results(stream, format, job.source, job.rows, job.tagged)
    return {"bytes": b64encode(stream.getbuffer()).decode()}


def close(session: Session) -> None:
    if isinstance(session.file, FileJob):
        session.file.source.close()
        session.file = None


def _job(session: Session) -> FileJob:
    if not isinstance(session.file, FileJob):
        raise PylidError("no file is open")
    return session.file


def _sureness(row: files.Labelled) -> float:
    """A row is as sure as its weakest word. One with no letters leaves nothing to doubt."""
    if row.record.problem:
        return -1.0
    if not any(map(str.isalpha, row.record.text)):
        return 2.0
    if row.tokens is None:
        return row.confidence
    return min((t.confidence for t in row.tokens if t.language != NO_LANGUAGE), default=2.0)


def _has_language(row: files.Labelled, language: str) -> bool:
    if row.record.problem:
        return language == BROKEN
    if row.tokens is None:
        return row.language == language and bool(row.record.text.strip())
    return any(token.language == language for token in row.tokens)


def _summary(job: FileJob) -> Json:
    return {
        "rows": job.summary.total,
        "broken": job.summary.broken,
        "empty": job.summary.empty,
        "shares": job.summary.shares(),
    }


def _describe_row(job: FileJob, index: int) -> Json:
    row = job.rows[index]
    record, text = row.record, row.record.text
    if row.tokens is None or record.problem:
        words = {"text": text[:MAX_ROW_CHARACTERS], "whole": len(text) <= MAX_ROW_CHARACTERS}
    else:
        words = describe_opening(text, row.tokens, MAX_ROW_TOKENS)
    cells = dict(zip(job.source.columns, record.cells, strict=False))
    return {
        "index": index,
        "line": record.line,
        "about": [str(cells[key]) for key in ("sender", "time") if cells.get(key)],
        "words": words,
        "language": row.language,
        "confidence": None if row.language == UNDETERMINED else row.confidence,
        "problem": record.problem,
    }
