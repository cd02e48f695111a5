"""Colour, text width, and the messages and progress bar on standard error."""

from __future__ import annotations

import functools
import os
import shlex
import shutil
import sys
import time
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING, Any, NoReturn

from pylid.text.escaping import printable

if TYPE_CHECKING:
    from tqdm import tqdm

BOLD, DIM, RED = "1", "2", "31"
PROGRESS_DELAY = 0.5  # seconds of work before a bar is worth showing


def takes_colour(stream: IO[Any]) -> bool:
    wanted = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and (sys.platform != "win32" or _windows_takes_colour())


@functools.cache
def _windows_takes_colour() -> bool:
    """A Windows console prints escape codes as text until it is put in ANSI mode."""
    from colorama.winterm import enable_vt_processing

    return any([enable_vt_processing(descriptor) for descriptor in (1, 2)])  # noqa: C419


def shell_word(word: str) -> str:
    """The word as it must be typed. cmd.exe knows only double quotes, and PowerShell takes them."""
    if sys.platform != "win32":
        return shlex.quote(word)
    return f'"{word}"' if set(word) & set(" &()[]{}^=;!'+,`~") else word


def paint(text: str, style: str, enabled: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if enabled and text else text


def screen_width() -> int:
    return shutil.get_terminal_size().columns


def width(text: str) -> int:
    """The columns that a printable text takes in a terminal.

    >>> width("abc"), width("日本")
    (3, 4)
    """
    if text.isascii():
        return len(text)
    import wcwidth  # slow to import, and a file of results never needs it

    return wcwidth.width(text)


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def shorten(text: str, columns: int) -> str:
    """Users' text as one safe line of at most so many columns.

    >>> shorten("日本語です", 7)
    '日本語…'
    """
    shown = printable(text[: 4 * columns])
    if len(text) <= 4 * columns and width(shown) <= columns:
        return shown
    import wcwidth

    return wcwidth.clip(shown, 0, columns - 1, fillchar="") + "…"


def aligned(rows: Sequence[Sequence[str]], right_from: int | None = None) -> list[str]:
    """The rows in columns. Those from `right_from` on hold figures, and are set to the right."""
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    left = len(widths) if right_from is None else right_from
    return [
        "  ".join(
            [*map(pad, row[:left], widths), *map(str.rjust, row[left:], widths[left:])]
        ).rstrip()
        for row in rows
    ]


class Console:
    """Standard error, so that standard output holds results alone."""

    def __init__(self) -> None:
        self.quiet = False
        self._started = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None

    def warn(self, message: str) -> None:
        self._print(f"pylid: {printable(message)}")

    def say(self, message: str = "") -> None:
        if not self.quiet:
            self._print(paint(printable(message), DIM, takes_colour(sys.stderr)))

    def _print(self, line: str) -> None:
        self.clear_progress()
        print(line, file=sys.stderr, flush=True)

    def progress(self, share: float | None, detail: str = "") -> None:
        early = time.monotonic() < self._started + PROGRESS_DELAY
        if self.quiet or early or not sys.stderr.isatty():
            return
        if self._bar is None:
            from tqdm import tqdm

            bar = "" if share is None else "{bar:24} {percentage:3.0f}%  {remaining} left  "
            self._bar = tqdm(
                desc=detail,
                total=1,
                initial=share or 0,
                leave=False,
                miniters=0,
                bar_format=bar + "{desc}",
            )
        self._bar.set_description_str(detail, refresh=False)
        self._bar.update((share or 0) - self._bar.n)

    def clear_progress(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
