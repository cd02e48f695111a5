"""WhatsApp chat exports, in the layouts of Android, iOS and the web, and in any phone language."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from pylid.files.source import ReadOptions, Record, Source
from pylid.files.whatsapp_notices import Notices, members_in
from pylid.text.inputs import MAX_TEXT_LENGTH

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u2066\u2067\u2068\u2069\ufeff"
_UNMARKED = str.maketrans("\u202f\xa0", "  ", _MARKS)

# 31/12/20, 10:28 PM   31.12.2020 klo 22.28   2020. 12. 31. 오후 10:28   22:28, 31 Dec 2020
_MONTH = r"[^\d\s\[\]:]{3,12}"
_DATE = rf"""(?:\d{{1,4}}(?:[{_MARKS}]?[./-]\s?\d{{1,4}}){{2}}
    | \d{{4}}[年년]\s?\d\d?[月월]\s?\d\d?[日일]
    | \d\d?\.?[ -]{_MONTH}[ -]\d{{4}} | {_MONTH}\ \d\d?,\ \d{{4}})"""
_CLOCK = r"\d\d?(?:[:.h]|\sh\s)\d\d(?:[:.]\d\d)?"
_WORDS = r"(?:[^\d\[\]:–-]|(?<=[^\W\d])-(?=[^\W\d])){0,32}?"  # "in the afternoon", "après-midi"
_TIME = rf"(?:{_DATE}{_WORDS}{_CLOCK}{_WORDS} | {_WORDS}{_CLOCK}{_WORDS}{_DATE}(?:\.|\sг\.)?)"
_START = re.compile(
    rf"""[{_MARKS}]*(?:
        \[(?P<bracketed>{_TIME})[{_MARKS}]?\]\s?
      | (?=\d|{_MONTH}\ \d)(?P<dashed>{_TIME})\s[-–—]\s
      | (?P<old>{_DATE}{_WORDS}{_CLOCK}(?:\s?[AaPp]\.?\s?[Mm]\.?|\s\w+\.)?):\s
    )""",
    re.VERBOSE,
)
# Messages copied from a phone have no year. Inside an export, they were pasted into a message.
_COPIED_START = re.compile(
    rf"[{_MARKS}]*\[(?P<bracketed>\d\d?[./-]\d\d?\.?,\s{_WORDS}{_CLOCK}{_WORDS})\]\s"
)
_SENDER = re.compile(r"(.{1,200}?):(?:\s|$)")
# A notice can hold a colon too, but only inside the quoted name of a group.
_OPEN_QUOTE = re.compile(r"""(?:\s"|[“„«「])[^"“”«»」]*$""")


@dataclass(slots=True)
class _Message:
    line: int
    time: str
    sender: str
    lines: list[str]
    bracketed: bool = False
    flagged: bool = False  # iOS puts a left-to-right mark before the time of an attachment


def looks_like_chat(head: Sequence[str], name: str) -> bool:
    lines = [line for line in head if line.strip()]
    starts = _starts(lines)
    if any(starts) and re.search("whatsapp|_chat", name, re.IGNORECASE):
        return True  # a large group can open with hundreds of notices
    senders = sum(bool(start and _SENDER.match(start.string, start.end())) for start in starts)
    # An excerpt may begin with a title or in the middle of a message.
    return senders > 0 and (bool(starts[0]) or (any(starts[:5]) and 2 * senders >= len(lines)))


def read_chat(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    source.columns, source.column = ["time", "sender", "text"], 2
    source.records = _records(source, lines)


def _records(source: Source, lines: Iterable[str]) -> Iterator[Record]:
    messages, left_out = _messages(list(_limited(source, lines)))
    ios = any(message.bracketed for message in messages[:1])
    notices = Notices([(message.sender, message.lines) for message in messages], ios)
    senders = dict.fromkeys(message.sender for message in messages)
    source.senders += (sender for sender in senders if sender and sender != notices.group)
    for message in messages:
        text = notices.typed(message.sender, message.lines, message.flagged)
        if text:
            yield Record(text, message.line, (message.time, message.sender, text), chat=True)
        else:
            left_out.append(message.lines[0])
    source.members += (name for line in left_out for name in members_in(line.translate(_UNMARKED)))
    if left_out:
        source.note(f"notices and attachments left out: {len(left_out):,}")


def _limited(source: Source, lines: Iterable[str]) -> Iterator[str]:
    length = 0
    for line in lines:
        length += len(line) + 1
        if length > MAX_TEXT_LENGTH:
            raise source.error(f"a chat may have {MAX_TEXT_LENGTH:,} characters at most")
        yield line


def _messages(lines: Sequence[str]) -> tuple[list[_Message], list[str]]:
    """The messages, and the notices that stood between them."""
    layouts, senders = set(), set()
    starts = _without_agenda(_starts(lines))
    for start in starts:
        if start and (sender := _sender(start, ())):
            layouts.add(_layout(start))
            senders.add(sender[1])
    messages: list[_Message] = []
    notices = []
    for number, (line, start) in enumerate(zip(lines, starts, strict=True), 1):
        if start and (sender := _sender(start, senders)):
            time, name = _time(start).translate(_UNMARKED), sender[1].translate(_UNMARKED).strip()
            marks = start.lastgroup == "bracketed", line.startswith("\u200e")
            messages.append(_Message(number, time, name, [line[sender.end() :]], *marks))
        elif start and (not messages or _layout(start) in layouts):
            notices.append(line[start.end() :])  # any other layout was typed, as in an agenda
        elif messages:
            messages[-1].lines.append(line)
        elif line.strip():
            messages.append(_Message(number, "", "", [line]))
    return messages, notices


def _starts(lines: Sequence[str]) -> list[re.Match[str] | None]:
    first = next((line for line in lines if line.strip()), "")
    if _COPIED_START.match(first):
        return [_COPIED_START.match(line) or _START.match(line) for line in lines]
    return [_START.match(line) for line in lines]


def _without_agenda(starts: list[re.Match[str] | None]) -> list[re.Match[str] | None]:
    """In a layout of its own, "1.1.2021 10.30 - lunch: pizza" was typed, and has no sender."""
    own = next((_layout(start) for start in starts if start and _sender(start, ())), None)

    def is_typed(start: re.Match[str]) -> bool:
        sender = _sender(start, ()) if start.lastgroup == "dashed" else None
        return bool(sender and sender[1].islower() and _layout(start) != own)

    return [None if start and is_typed(start) else start for start in starts]


def _sender(start: re.Match[str], known: Collection[str]) -> re.Match[str] | None:
    found = _SENDER.match(start.string, start.end())
    return found if found and (found[1] in known or not _OPEN_QUOTE.search(found[1])) else None


def _time(start: re.Match[str]) -> str:
    return start[start.lastgroup or 0]


def _layout(start: re.Match[str]) -> tuple[str | None, str]:
    """What all the times of one export have in common: their brackets and their punctuation."""
    return start.lastgroup, re.sub(r"[^,/:]", "", _time(start))
