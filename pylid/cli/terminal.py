"""Colour, text width, and the messages and progress bar on standard error."""

from __future__ import annotations

import os
import shutil
import sys
import time
import unicodedata
from collections.abc import Sequence
from typing import IO, Any

from pylid.text.escaping import printable

BOLD, DIM, RED = "1", "2", "31"
PROGRESS_DELAY = 0.5  # seconds of work before a bar is worth showing
PROGRESS_INTERVAL = 0.1


def takes_colour(stream: IO[Any]) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def paint(text: str, style: str, enabled: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if enabled and text else text


def screen_width() -> int:
    return shutil.get_terminal_size().columns


def width(text: str) -> int:
    """The columns that a text takes in a terminal.

    >>> width("abc"), width("日本")
    (3, 4)
    """
    return len(text) if text.isascii() else sum(map(_character_width, text))


def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def shorten(text: str, columns: int) -> str:
    """Users' text as one safe line of at most so many columns."""
    text = printable(text[: 4 * columns])
    if width(text) <= columns:
        return text
    used = 0
    for index, character in enumerate(text):
        used += _character_width(character)
        if used >= columns:
            return text[:index] + "…"
    return text


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(pad, row, widths)).rstrip() for row in rows]


class Console:
    """Standard error, so that standard output holds results alone."""

    def __init__(self) -> None:
        self.quiet = False
        self._started = time.monotonic()
        self._drawn_at = 0.0
        self._bar = ""

    def warn(self, message: str) -> None:
        self._print(f"pylid: {printable(message)}")

    def say(self, message: str = "") -> None:
        if not self.quiet:
            self._print(paint(printable(message), DIM, takes_colour(sys.stderr)))

    def _print(self, line: str) -> None:
        self.clear_progress()
        print(line, file=sys.stderr, flush=True)

    def progress(self, share: float | None, detail: str = "") -> None:
        now = time.monotonic()
        early = now < self._started + PROGRESS_DELAY
        recent = self._bar and now < self._drawn_at + PROGRESS_INTERVAL
        if self.quiet or early or recent or not sys.stderr.isatty():
            return
        bar = f"{detail}  {now - self._started:.0f} s"
        if share is not None:
            bar = f"{'█' * round(share * 24):░<24} {share:4.0%}  {bar}"
        self._draw(bar[: screen_width() - 1])
        self._drawn_at = now

    def clear_progress(self) -> None:
        if self._bar:
            self._draw("")

    def _draw(self, bar: str) -> None:
        print(f"\r{bar:<{len(self._bar)}}\r", end="", file=sys.stderr, flush=True)
        self._bar = bar
