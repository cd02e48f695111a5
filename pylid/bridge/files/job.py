"""The file being worked on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from pylid.bridge.session import Candidates, Json, Session
from pylid.catalogue import NO_LANGUAGE
from pylid.corrections import Corrections
from pylid.errors import PylidError
from pylid.files import Labelled, Source, Summary
from pylid.files.pseudonyms import Disguise
from pylid.files.source import TABLE_KINDS
from pylid.identifier import Identifier


@dataclass
class FileJob:
    """Corrections go to the real `rows`. Pseudonyms change only what is shown and saved."""

    source: Source
    tagged: bool
    languages: Candidates
    batches: Iterator[list[Labelled]] | None  # None once the labelling is finished
    brought: Sequence[Corrections] = ()  # learnt from another file
    names: Sequence[str] | None = None  # more to replace; None while pseudonyms are off
    rows: list[Labelled] = field(default_factory=list)
    shown: list[Labelled] = field(default_factory=list)
    # Fixed when a row is labelled, so that correcting it does not move it in the table.
    sureness: list[float] = field(default_factory=list)
    summary: Summary = field(default_factory=Summary)
    disguise: Disguise | None = None
    undone: dict[int, Labelled] = field(default_factory=dict)  # before the last correction
    earlier: Sequence[Labelled] = ()  # the rows before learning

    def show(self, session: Session) -> None:
        """Derive what is shown from the real rows."""
        self.disguise = None
        if self.names is not None:
            records = [row.record for row in self.rows]
            self.disguise = Disguise(self.source, records, self.names, session.identifier)
        self.shown = [self._as_shown(index) for index in range(len(self.rows))]
        self.summary = Summary()
        self.summary.add(self.shown)

    def put(self, index: int, row: Labelled) -> None:
        self.rows[index] = row
        old, self.shown[index] = self.shown[index], self._as_shown(index)
        self.summary.replace(old, self.shown[index])

    def origins(self, index: int) -> Sequence[int | None]:
        """For each token shown in a row, its place among the real ones."""
        row = self.rows[index]
        return self.disguise.origins(index, row) if self.disguise else range(len(row.tokens or ()))

    def _as_shown(self, index: int) -> Labelled:
        return self.disguise.row(index, self.rows[index]) if self.disguise else self.rows[index]


def open_job(session: Session) -> FileJob:
    if not isinstance(session.file, FileJob):
        raise PylidError("no file is open")
    return session.file


def finished_job(session: Session) -> FileJob:
    job = open_job(session)
    if job.batches:
        raise PylidError("the file is not labelled to its end yet")
    return job


def identifier_with(
    session: Session, languages: Candidates, lessons: Sequence[Corrections]
) -> Identifier:
    """Languages that the user has given to words are candidates, whatever was chosen before."""
    if languages and lessons:
        languages = sorted({*languages, *(tag for lesson in lessons for tag in lesson.languages)})
    return Identifier(languages, (*session.profiles.values(), *lessons))


def is_checked(row: Labelled) -> bool:
    """Whether a person has checked every word of a row."""
    words = (at for at, token in enumerate(row.tokens or ()) if token.language != NO_LANGUAGE)
    return row.checked.issuperset(words)


def describe_summary(job: FileJob) -> Json:
    summary, shares = job.summary, job.summary.shares()
    # The lines of running text are weighed, or a name would count as much as the essay below it.
    by_length = not (job.tagged or job.source.kind in TABLE_KINDS or job.source.has_documents)
    if by_length and job.shown:
        lengths = dict.fromkeys(summary.counts, 0)
        for row in job.shown:
            if row.language in lengths:
                lengths[row.language] += len(row.record.text)
        total = sum(lengths.values()) or 1
        shares = [(tag, rows, lengths[tag] / total) for tag, rows, _ in shares]
        shares.sort(key=lambda share: -share[2])
    return {
        "rows": summary.total,
        "broken": summary.broken,
        "empty": summary.empty,
        "shares": shares,
        "byLength": by_length,
        "checked": sum(len(row.checked) for row in job.shown) if job.tagged else 0,
    }
