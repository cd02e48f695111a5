"""The cues of SubRip, SubStation (ASS) and WebVTT subtitles."""

from __future__ import annotations

import html
import warnings
from collections.abc import Iterable

from pylid.files.plain import read_plain, whole_file
from pylid.files.source import ReadOptions, Record, Source

Cue = tuple[str, str, str]  # start, end and text


def read_subtitles(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    content = whole_file(source, lines).lstrip()
    if "-->" not in content and "Dialogue:" not in content:
        raise source.error("holds no subtitles")
    with source.reporting_damage(), warnings.catch_warnings(action="ignore"):  # about styling
        cues = _webvtt_cues(content) if content.startswith("WEBVTT") else _other_cues(content)
    if options.unit in ("whole", "page"):
        read_plain(source, (text for _, _, text in cues), options.unit)
    else:
        source.columns, source.column = ["start", "end", "text"], 2
        source.records = (Record(cue[2], n, cue) for n, cue in enumerate(cues, 1) if cue[2].strip())


def _webvtt_cues(content: str) -> list[Cue]:
    import webvtt  # pysubs2 would take WebVTT's notes and cue names for speech

    return [
        (cue.start, cue.end, html.unescape(cue.text).strip())
        for cue in webvtt.from_string(content).captions
    ]


def _other_cues(content: str) -> list[Cue]:
    import pysubs2

    events = pysubs2.SSAFile.from_string(content)
    return [(_time(e.start), _time(e.end), e.plaintext.strip()) for e in events if e.is_text]


def _time(milliseconds: int) -> str:
    minutes, rest = divmod(max(milliseconds, 0), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{rest / 1000:06.3f}"
