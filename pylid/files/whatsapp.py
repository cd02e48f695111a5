"""WhatsApp chat exports, in the layouts of Android and iOS and in any phone language."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pylid.files.pseudonyms import Pseudonyms
from pylid.files.source import ReadOptions, Record, Source
from pylid.text.inputs import MAX_TEXT_LENGTH

_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u2066\u2067\u2068\u2069"
_UNMARKED = str.maketrans("\u202f\xa0", "  ", _MARKS)

# 31/12/20, 10:28 PM   31.12.2020 klo 22.28   2020. 12. 31. 오후 10:28   31/12/20, 10:28 p. m.
_DATE = r"\d{1,4}(?:\u200f?[./-]\s?\d{1,4}){2}"
_WORDS = r"[^\d\[\]:-]{0,16}?"
_TIME = rf"{_DATE}{_WORDS}\d{{1,2}}(?:[:.]| h )\d\d(?:[:.]\d\d)?{_WORDS}"
_START = re.compile(rf"[{_MARKS}]*(?:\[(?P<ios>{_TIME})\]\s?|(?P<android>{_TIME})\s[-–]\s)")

# A notice can hold a colon too, but only inside the quoted name of a group.
_SENDER = re.compile(r'((?:[^:"“”„«»]|["“„«][^:"“”«»]*["“”»]){1,100}):(?:\s|$)')

# iOS starts all that it writes itself with a left-to-right mark. Android marks nothing: its
# placeholders have the same shape in every language, but its sentences must be listed.
_PLACEHOLDER = re.compile(
    r"\u200e.*|<[^<>]{1,60}>|null"
    r"|(?:[A-Z]{3}-\d{8}-WA\d+\.?\w*|[^/]{1,200}\.(?:pdf|vcf|docx?|xlsx?|pptx?|zip))"
    r" \([^()]{1,40}\)"
    r"|.{1,200} \(file attached\)|.{1,200}\.\w{3,4} (?:• .{0,40})?\u200e(?:<|document).*"
    r"|[^:]{1,30}: https://maps\.google\.com/\S+|(?:image|video|audio|sticker|GIF) omitted"
    r"|(?:This message was deleted|You deleted this message|Missed (?:voice|video) call"
    r"|Waiting for this message|live location shared|POLL:"
    r"|Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht"
    r"|Se eliminó este mensaje|Eliminaste este mensaje"
    r"|Ce message a été supprimé|Vous avez supprimé ce message"
    r"|Mensagem apagada|Esta mensagem foi apagada|Você apagou esta mensagem"
    r"|Questo messaggio è stato eliminato|Hai eliminato questo messaggio"
    r"|Pesan ini (?:telah )?dihapus|Anda menghapus pesan ini"
    r"|Bu mesaj silindi|Bu mesajı sildiniz)\.?"
)
# What WhatsApp adds after a caption or an edited message.
_TRAILER = re.compile(r" ?(?:\u200e(?:<[^<>]{1,200}>|\w+ omitted)| <\w+(?: \w+){1,6}\.?>)$")
_POLL_OPTION = re.compile(r"^\u200e?OPTION: (.*) \(\u200e?\d+ votes?\)$")


@dataclass(slots=True)
class _Message:
    line: int
    time: str
    sender: str | None  # None for a notice
    lines: list[str]

    @property
    def text(self) -> str:
        """What the sender typed, without what WhatsApp put around it."""
        first, *rest = self.lines
        if first.lstrip("\u200e") == "POLL:":
            rest = [_POLL_OPTION.sub(r"\1", line) for line in rest]
        typed = rest if _PLACEHOLDER.fullmatch(first.rstrip()) else self.lines
        return _TRAILER.sub("", "\n".join(typed).strip())


def looks_like_chat(head: Sequence[str], name: str) -> bool:
    lines = [line for line in head if line.strip()]
    starts = [_START.match(line) for line in lines]
    if any(starts) and re.search("whatsapp|_chat", name, re.IGNORECASE):
        return True  # a large group can open with hundreds of notices
    senders = sum(bool(start and _SENDER.match(start.string, start.end())) for start in starts)
    # An excerpt may begin with a title or in the middle of a message.
    return senders > 0 and (bool(starts[0]) or (any(starts[:5]) and 2 * senders >= len(lines)))


def read_chat(source: Source, lines: Iterable[str], options: ReadOptions) -> None:
    source.columns, source.column = ["time", "sender", "text"], 2
    source.records = _records(source, lines, options.pseudonyms)


def _records(source: Source, lines: Iterable[str], rename: bool) -> Iterator[Record]:
    messages: Iterable[_Message] = _messages(source, lines)
    pseudonyms = None
    if rename:  # someone can be named before their first message
        messages = list(messages)
        # On iOS the opening notices come from the group itself, whose name is no person's.
        spoken = itertools.dropwhile(_is_ios_notice, messages)
        pseudonyms = Pseudonyms(message.sender for message in spoken if message.sender)
    left_out = 0
    for message in messages:
        sender, text = message.sender, message.text
        if sender is None or not text:
            left_out += 1
            continue
        if pseudonyms:
            sender, text = pseudonyms.of(sender), pseudonyms.hide(text)
        yield Record(text, message.line, (message.time, sender, text), chat=True)
    if left_out:
        source.note(f"notices and attachments left out: {left_out:,}")


def _is_ios_notice(message: _Message) -> bool:
    return message.lines[0].startswith("\u200e") and not message.text


def _messages(source: Source, lines: Iterable[str]) -> Iterator[_Message]:
    message = None
    length = 0
    for number, line in enumerate(lines, 1):
        length += len(line)
        if length > MAX_TEXT_LENGTH:
            raise source.error(f"a chat may have {MAX_TEXT_LENGTH:,} characters at most")
        if start := _START.match(line):
            if message:
                yield message
            time = (start["ios"] or start["android"]).translate(_UNMARKED)
            sender = _SENDER.match(line, start.end())
            name = sender[1].translate(_UNMARKED).strip() if sender else None
            message = _Message(number, time, name, [line[(sender or start).end() :]])
        elif message:
            message.lines.append(line)
        elif line.strip():
            message = _Message(number, "", None, [line])
    if message:
        yield message
