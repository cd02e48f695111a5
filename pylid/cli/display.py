"""Results for people to read: a table of texts, coloured words, and the summary."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from pylid.catalogue import NO_LANGUAGE, UNDETERMINED
from pylid.cli.reasons import REASONS, why_undetermined
from pylid.cli.terminal import BOLD, DIM, RED, aligned, pad, paint, screen_width, shorten, width
from pylid.files import Labelled, Record, Source, Summary
from pylid.text.escaping import printable, without_controls

if TYPE_CHECKING:
    from pylid import Token

SUMMARY_ROWS = 20  # a crawl has hundreds of languages

# Readable on light and dark alike. The first two differ for colour-blind readers too.
_COLOURS = [f"38;5;{code}" for code in (33, 166, 35, 170, 37, 136, 99, 161)]
_COUNTERS = {"xlsx": "row", "parquet": "row", "docx": "¶", "html": "¶", "subtitles": "cue"}


def language_label(tag: str, names: Mapping[str, str]) -> str:
    return printable(f"{tag} {names.get(tag, 'undetermined' if tag == UNDETERMINED else '')}")


class Display:
    """Renders one batch after another, keeping columns and colours steady."""

    def __init__(
        self, source: Source, names: Mapping[str, str], colour: bool, fit: bool = True
    ) -> None:
        self._source, self._names, self._colour, self._fit = source, names, colour, fit
        self._styles: dict[str, str] = {UNDETERMINED: DIM}
        self._keys: list[str] = []
        self._widths: list[int] = []

    def render(self, batch: Sequence[Labelled]) -> str:
        tagged = batch[0].tokens is not None
        return "".join(f"{line}\n" for line in (self._words if tagged else self._table)(batch))

    def _place(self, record: Record) -> dict[str, str]:
        """What tells the reader where a record comes from."""
        place = {}
        if record.file:
            place["file"] = printable(
                record.file if len(record.file) <= 32 else f"…{record.file[-31:]}"
            )
        if record.chat:
            cells = dict(zip(self._source.columns, map(str, record.cells), strict=False))
            place |= {"time": printable(cells["time"]), "sender": shorten(cells["sender"], 16)}
        elif self._source.kind in ("pdf", "documents") and "page" in (record.fields or ()):
            place["page"] = str(record.line)
        elif self._source.columns != ["text"] and record.fields != {}:
            place[_COUNTERS.get(self._source.kind, "line")] = str(record.line)
        return place

    def _table(self, batch: Sequence[Labelled]) -> list[str]:
        places = [self._place(item.record) for item in batch]
        heading = not self._widths
        documents = self._source.has_documents
        if heading:
            self._keys = list(dict.fromkeys(key for place in places for key in place))
        rows = [[*self._keys, "language", "confidence", *["words"] * documents]]
        for item, place in zip(batch, places, strict=True):
            verdict = [
                shorten(language_label(item.language, self._names), 24),
                percent(item.confidence),
            ]
            if item.record.problem or item.language == UNDETERMINED:
                verdict = ["error" if item.record.problem else verdict[0], ""]
            rows.append(
                [*(place.get(key, "") for key in self._keys), verdict[0], f"{verdict[1]:>10}"]
            )
            if documents:
                shares = (
                    (tag, share) for tag, share in (item.shares or {}).items() if share >= 0.005
                )
                rows[-1].append(
                    ", ".join(f"{tag} {s:.0%}" for tag, s in itertools.islice(shares, 4))
                )
        needed = [max(map(width, column)) for column in zip(*rows, strict=True)]
        self._widths = list(map(max, needed, self._widths or needed))
        room = max(20, screen_width() - sum(self._widths) - 2 * len(needed) - 1)

        padded = [list(map(pad, row, self._widths)) for row in rows]
        lines = [paint("  ".join([*padded[0], "text"]), BOLD, self._colour)] if heading else []
        for item, row in zip(batch, padded[1:], strict=True):
            where, (language, *figures) = row[: len(self._keys)], row[len(self._keys) :]
            style = RED if item.record.problem else self._style(item.language)
            text = item.record.problem or item.record.text
            cells = [
                *(paint(cell, DIM, self._colour) for cell in where),
                paint(language, style, self._colour),
                *figures,
                shorten(text, room) if self._fit else printable(text),
            ]
            lines += ["  ".join(cells), *self._why(item)]
        return lines

    def _why(self, item: Labelled) -> list[str]:
        if not item.reason or not item.record.text.strip():
            return []
        why = why_undetermined(item.reason, item.nearest, self._names)
        return [paint(f"  └ {why}", DIM, self._colour)]

    def _words(self, batch: Sequence[Labelled]) -> list[str]:
        lines = []
        for item in batch:
            place = "  ".join(self._place(item.record).values())
            if item.record.problem:
                words = paint(f"error: {printable(item.record.problem)}", RED, self._colour)
            else:
                words = self._marked(item.record.text, item.tokens or ())
            lines.append(f"{paint(place, DIM, self._colour)}  {words}" if place else words)
            lines += self._why(item)
        shares = batch[0].tagging.languages if len(batch) == 1 and batch[0].tagging else {}
        legend = (
            paint(language_label(tag, self._names), self._style(tag), self._colour)
            + f" {share:.0%}"
            for tag, share in shares.items()
        )
        return [*lines, "   ".join(legend)] if shares else lines

    def _marked(self, text: str, tokens: Sequence[Token]) -> str:
        """Each run of one language is coloured and named: colour is never the only cue."""
        pieces, position = [], 0
        words = (p for t in tokens if t.language != NO_LANGUAGE for p in t.parts or (t,))
        for language, run in itertools.groupby(words, lambda word: word.language):
            first, *rest = run
            end = (rest[-1] if rest else first).end
            span = without_controls(text[first.start : end])
            pieces.append(without_controls(text[position : first.start]))
            if self._colour:
                pieces += [
                    paint(span, self._style(language), True),
                    paint(f"[{language}]", DIM, True),
                ]
            else:
                pieces.append(f"{span}[{language}]")
            position = end
        return "".join([*pieces, without_controls(text[position:])])

    def _style(self, tag: str) -> str:
        return self._styles.setdefault(tag, _COLOURS[(len(self._styles) - 1) % len(_COLOURS)])


def percent(share: float) -> str:
    """Never rounds up to a certainty that is not there.

    >>> percent(0.87654), percent(0.9996), percent(1.0)
    ('87.7%', '>99.9%', '>99.9%')
    """
    return ">99.9%" if share > 0.999 else f"{share:.1%}"


def summary_lines(summary: Summary, names: Mapping[str, str], tagged: bool) -> list[str]:
    total = sum(count for _, count, _ in summary.shares())
    title = counted(summary.total, "text")
    if tagged:
        title = f"{counted(total, 'word')} in {title}"
    if summary.empty:
        title += f", {summary.empty:,} empty"
    if summary.broken:
        title += f", {summary.broken:,} broken"
    digits = len(f"{total:,}")
    shares = [(language_label(tag, names), n, share) for tag, n, share in summary.shares()]
    if len(rest := shares[SUMMARY_ROWS:]) > 1:
        _, counts, parts = zip(*rest, strict=True)
        shares[SUMMARY_ROWS:] = [(f"{len(rest):,} more", sum(counts), sum(parts))]
    table = [
        [
            f"  {label}",
            f"{count:>{digits},}",
            f"{share:6.1%}",
            "█" * round(20 * share),
        ]
        for label, count, share in shares
    ]
    reasons = (
        f"{REASONS[reason]} ({counted(count, 'text')})"
        for reason, count in summary.reasons.most_common()
    )
    return ["", title, *aligned(table), *(f"  und: {reason}" for reason in reasons)]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
