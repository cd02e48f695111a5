"""What goes to standard error while a source is read."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence

from pylid.cli.hints import advised
from pylid.cli.terminal import Console
from pylid.files import Record, Source

MAX_REPORTED_PROBLEMS = 100


class Reporter:
    """Tells the user a source's notes and broken records as they arise."""

    def __init__(self, source: Source, console: Console) -> None:
        self._source, self._console = source, console
        self._notes = self.problems = 0
        self.unreadable_files = 0

    def report(self, records: Sequence[Record] = ()) -> None:
        for note in self._source.notes[self._notes :]:
            if not note.private or sys.stderr.isatty():
                self._console.say(advised(note.message, note.hints))
        self._notes = len(self._source.notes)
        for record in records:
            if not record.problem:
                continue
            self.problems += 1
            name = record.file or self._source.name
            if not record.line:
                self.unreadable_files += 1
                self._console.warn(f"{name}: {record.problem}; passed over")
            elif self.problems <= MAX_REPORTED_PROBLEMS:
                self._console.warn(f"{name}: line {record.line} {record.problem}; passed over")
            elif self.problems == MAX_REPORTED_PROBLEMS + 1:
                self._console.warn("further broken rows are marked in the results, not listed here")

    def sound_records(self) -> Iterator[Record]:
        """The records that are not broken, with a progress bar."""
        for number, record in enumerate(self._source):
            if record.problem or number % 500 == 0:
                self.report([record])
                self._console.progress(self._source.progress(), f"{number:,} texts")
            if not record.problem:
                yield record
        self.report()
