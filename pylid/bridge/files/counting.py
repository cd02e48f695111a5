"""A conversation's figures, and its languages from start to end."""

import io
from base64 import b64encode
from collections import Counter
from collections.abc import Sequence

from pylid.bridge.files.job import FileJob, finished_job
from pylid.bridge.session import Json, Session
from pylid.evaluation.statistics import Statistics, count_rows, write_statistics
from pylid.files import Labelled
from pylid.files.column_names import find_name
from pylid.files.tables import as_text

STRIP_SLICES = 120
MOST_GROUPS = 60  # a column with more values than this names rows, not groups
MOST_STRIPS = 12


def count(session: Session, group: str | None = None) -> Json:
    """`group` is a column's name; "" is for none, and None for the sender or speaker."""
    job = finished_job(session)
    figures = _statistics(job, group).to_dict()
    # As lists, since JavaScript would put the keys that look like numbers first.
    groups = [{"name": name, **counts} for name, counts in figures["groups"].items()]
    slices = _slices(job.shown)
    if figures["group"]:
        column = job.source.columns.index(figures["group"])
        for each in sorted(groups, key=lambda each: -each["words"])[:MOST_STRIPS]:
            each["strip"] = [
                _shares([row for row in rows if _cell(row, column) == each["name"]])
                for rows in slices
            ]
    time = find_name(job.source.columns, "time")
    return {
        "group": figures["group"],
        "choices": _group_columns(job, figures["group"]),
        "total": figures["total"] | {"strip": [*map(_shares, slices)]},
        "groups": groups,
        "times": [
            f"line {r[0].record.line}" if time is None else _cell(r[0], time) for r in slices
        ],
    }


def export(session: Session, group: str | None = None) -> Json:
    """The figures as CSV."""
    stream = io.BytesIO()
    write_statistics(stream, "csv", _statistics(finished_job(session), group))
    return {"bytes": b64encode(stream.getbuffer()).decode()}


def _statistics(job: FileJob, group: str | None) -> Statistics:
    found = count_rows(job.source, job.shown, group)
    return Statistics(None, found.total, {}) if group == "" else found


def _slices(rows: Sequence[Labelled]) -> list[Sequence[Labelled]]:
    """The rows that have words, in order, in equal parts."""
    spoken = [row for row in rows if row.tagging and row.tagging.word_counts]
    parts = min(len(spoken), STRIP_SLICES)
    return [spoken[len(spoken) * n // parts : len(spoken) * (n + 1) // parts] for n in range(parts)]


def _shares(rows: Sequence[Labelled]) -> dict[str, float]:
    words: Counter[str] = Counter()
    for row in rows:
        words.update(row.tagging.word_counts if row.tagging else {})
    return {tag: round(count / words.total(), 3) for tag, count in words.items()}


def _cell(row: Labelled, column: int) -> str:
    return as_text(row.record.cells[column]).strip() if column < len(row.record.cells) else ""


def _group_columns(job: FileJob, chosen: str | None) -> list[str]:
    def makes_groups(at: int) -> bool:
        values = len({_cell(row, at) for row in job.shown})
        return values <= MOST_GROUPS and (values < len(job.shown) or names[at] == "file")

    names = job.source.columns
    others = (at for at, name in enumerate(names) if name and at != job.source.column)
    return [names[at] for at in others if names[at] == chosen or makes_groups(at)]
