"""The rows that pass the filters, described for drawing."""

from pylid.bridge.files.job import FileJob, finished_job, is_checked
from pylid.bridge.session import Json, Session
from pylid.bridge.texts import describe_opening
from pylid.catalogue import UNDETERMINED
from pylid.files import Labelled

# These stand for a language in the filter.
BROKEN, UNCHECKED = "(broken)", "(unchecked)"
MAX_ROW_CHARACTERS = 400
MAX_OPENING_CHARACTERS = 160
MAX_ROW_TOKENS = 5_000


def list_rows(
    session: Session,
    language: str = "",
    search: str = "",
    order: str = "doubt",
    offset: int = 0,
    limit: int = 50,
) -> Json:
    """A stretch of the rows that pass the filters: least sure first, or else in file order."""
    job = finished_job(session)
    matches = matching(job, language, search)
    if order == "doubt":
        matches.sort(key=job.sureness.__getitem__)
    shown = matches[offset : offset + limit]
    return {"matches": len(matches), "rows": [describe_row(job, index) for index in shown]}


def matching(job: FileJob, language: str, search: str) -> list[int]:
    wanted = search.casefold()
    return [
        index
        for index, row in enumerate(job.shown)
        if (not language or _has_language(row, language))
        and (not wanted or wanted in f"{row.record.file}\n{row.record.text}".casefold())
    ]


def describe_row(job: FileJob, index: int) -> Json:
    row = job.shown[index]
    record = row.record
    cells = dict(zip(job.source.columns, record.cells, strict=False))
    whole = job.source.has_documents and record.fields == {}
    return {
        "index": index,
        "line": None if whole or not record.line else record.line,
        "file": record.file,
        "about": [str(cells[key]) for key in ("sender", "speaker", "time") if cells.get(key)],
        "words": _opening(row) if row.tokens is None else _words(job, index),
        "language": row.language,
        "confidence": None if row.language == UNDETERMINED else row.confidence,
        "nearest": row.nearest,
        "shares": [*(row.shares or {}).items()],
        "checked": bool(row.checked) and is_checked(row),
        "problem": record.problem,
    }


def token_keys(row: Labelled) -> list[int]:
    """The page knows a word by where it starts in the real text, in UTF-16 units."""
    keys, position, units = [], 0, 0
    for token in row.tokens or ():
        passed = row.record.text[position : token.start].encode("utf-16-le", "surrogatepass")
        position, units = token.start, units + len(passed) // 2
        keys.append(units)
    return keys


def _has_language(row: Labelled, language: str) -> bool:
    if row.record.problem:
        return language == BROKEN
    if language == UNCHECKED:
        return not is_checked(row)
    if row.tokens is None:
        return row.language == language
    return any(token.language == language for token in row.tokens)


def _opening(row: Labelled) -> Json:
    text = row.record.text
    limit = MAX_ROW_CHARACTERS if row.shares is None else MAX_OPENING_CHARACTERS
    return {"text": text[:limit], "whole": len(text) <= limit}


def _words(job: FileJob, index: int) -> Json:
    row, keys = job.shown[index], token_keys(job.rows[index])
    words = describe_opening(row.record.text, row.tokens or (), MAX_ROW_TOKENS)
    for at, (token, origin) in enumerate(zip(words["tokens"], job.origins(index), strict=False)):
        token |= {"key": None if origin is None else keys[origin], "checked": at in row.checked}
    return words
