"""Each command's options, and their help."""

from __future__ import annotations

import argparse
import math
from argparse import SUPPRESS, BooleanOptionalAction
from collections.abc import Sequence
from typing import Any, NamedTuple

from pylid.catalogue import CODES
from pylid.files.source import KINDS, UNITS
from pylid.files.table_writers import TABLE_FORMATS
from pylid.files.writers import FORMATS, WORD_FORMATS


class Option(NamedTuple):
    names: list[str]
    settings: dict[str, Any]  # for `add_argument`
    group: str | None = None  # its heading in the help


def _count(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text}")
    return int(text)


def _probability(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 1:
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 1, such as 0.9, not {text}")
    return value


def _value(names: str, metavar: str | None, help: str, **settings: Any) -> Option:
    return Option(names.split(), {"metavar": metavar, "help": help, **settings})


def _repeated(names: str, metavar: str, help: str, **settings: Any) -> Option:
    return _value(names, metavar, help, action="append", **settings)


def _flag(names: str, help: str, action: object = "store_true") -> Option:
    return Option(names.split(), {"action": action, "help": help})


def _group(heading: str, *options: Option) -> list[Option]:
    return [option._replace(group=heading) for option in options]


def _files(help: str) -> Option:
    return _value("-f --file", "PATH", help, dest="files", nargs="+", action="extend", default=[])


def _output(help: str = "save here; the suffix picks the format") -> Option:
    return _value("-o --output", "PATH", help)


def _format(*choices: str, help: str = "default: a table, on a terminal") -> Option:
    return _value("--format", None, help, choices=("table", *choices))


def _model(languages: str = "default: all") -> list[Option]:
    help = f"candidates, as en,de or with weights en=3,de=1; {languages}"
    return [_repeated("-l --languages", "TAGS", help), _PROFILE, _SETTINGS]


def _scoring(saved: str) -> list[Option]:
    return [
        *_GOLD,
        _output(f"where to save {saved}"),
        _format("json", help="of the report"),
        _flag("--conversation", "tag all sentences together, not one by one"),
        *_model('or "all", or "gold" for the file\'s own'),
    ]


QUIET = _flag("-q --quiet", "no notes, progress or summary")
_PROFILE = _repeated(
    "-p --profile", "PATH", "add what train or learn saved; repeatable", dest="profiles", default=[]
)
_SETTINGS = _value("--settings", "PATH", "settings saved by pylid tune")
_METHOD = _value(
    "-m --method", None, "default: words", choices=("words", "aitchison"), default="words"
)
_CONVERSATION = _flag(
    "--conversation",
    "choose languages over all the texts; default: yes, except in tables",
    BooleanOptionalAction,
)
_TEXTS = [
    _value("texts", "TEXT", "one text each; default: standard input", nargs="*"),
    _files("text, tables, documents, subtitles, chats or labelled words; a folder or a .zip"),
    _output(),
]
_RESULTS = [
    _value("--min-confidence", "P", "below P, say und", type=_probability, default=0.0),
    _value("--codes", None, "how to write languages", choices=CODES, default="bcp47"),
    _flag("--fold", "count arz as ar, zh-Hant as zh, and so on"),
    *_group(
        "corpora",
        _repeated("--keep", "TAGS", "write only the records in these, as fr,de"),
        _repeated("--drop", "TAGS", "write all but those in these, as en,und"),
        _value("--split", "PATH", "a file for each language: a folder, or out/{language}.jsonl.gz"),
        _value("-j --jobs", "N", "processes to use; default: 1", type=_count, default=1),
    ),
]
_LABELS_AND_ENCODING = [
    _repeated("--labels", "LABELS", "what a file's own mean, as FIL=tl,0=other", default=[]),
    _value("--label-column", "NAME", "the labels' column, or their key in CoNLL-U's MISC"),
    _value("--encoding", "NAME", "such as utf-8 or cp1251; default: detected"),
]
_READING = _group(
    "reading files",
    _value("-c --column", "NAME", "a table's text column: its name, or its number from 1"),
    _value("--by", None, "default: line, but whole for PDF, HTML and folders", choices=UNITS),
    _value("--sheet", "NAME", "a workbook's sheet: its name, or its number from 1"),
    _flag("--header", "whether a row names the columns", BooleanOptionalAction),
    _flag("--pseudonyms", "replace the names and numbers in a chat"),
    _repeated("--names", "NAMES", 'replace these too, as "Sunita,Raju"', default=[]),
    _value("--tier", "NAMES", "ELAN's tiers of text, as A,B; default: each speaker's"),
    _value("--input-format", None, "where the name and content mislead", choices=KINDS),
    *_LABELS_AND_ENCODING,
)
_GOLD = [
    _value("gold", "GOLD", "labelled words or texts: CoNLL, a table..."),
    *_group(
        "reading gold",
        _flag("--checked", "only the labels marked as checked"),
        *_LABELS_AND_ENCODING,
    ),
]

OPTIONS: dict[str, Sequence[Option]] = {
    "identify": [
        *_TEXTS,
        _format(*(name for name in FORMATS if name not in WORD_FORMATS)),
        *_model(),
        _METHOD,
        *_RESULTS,
        *_READING,
    ],
    "tag": [
        *_TEXTS,
        _format(*FORMATS),
        *_model(),
        _CONVERSATION,
        _flag("--per-word", "in a table, give each word a row"),
        _flag("--keep-labels", "keep all a file's labels, not just the checked"),
        *_RESULTS,
        *_READING,
    ],
    "explain": [*_TEXTS, _format("jsonl"), *_model(), _METHOD, *_READING],
    "stats": [
        _value("paths", "FILE", "labelled words, or text to tag first", nargs="*"),
        _files(SUPPRESS),
        _value("-g --group", "COLUMN", "count by this; default: the sender or speaker"),
        _output(),
        _format("json", *TABLE_FORMATS, help="default: a table"),
        _CONVERSATION,
        *_model(),
        *_READING,
    ],
    "train": [
        _value("tag", "TAG", "a BCP 47 tag: new, shipped (to extend it) or private, as x-mine"),
        _value("files", "FILE", "files or folders of text; - is standard input", nargs="+"),
        _output("default: TAG.pylid; a profile there is added to"),
        _flag("--replace", "forget what the output has learnt before"),
        _flag("--keep-guests", "learn words that look like English too"),
        _value("--name", "NAME", "the language's name"),
        _value("--counts", "COLUMN", "in a word list, the column of frequencies"),
        _value("--ngram-order", "N", "characters in an n-gram", type=int),
        _value("--smoothing", "K", "additive smoothing; default: Witten-Bell", type=float),
        _PROFILE,
        *_READING,
    ],
    "evaluate": [*_scoring("the report"), _METHOD],
    "learn": [
        *_GOLD,
        _output("where to save it; default: learnt.pylid"),
        _flag("--replace", "forget what the output has learnt from other words"),
        _PROFILE,
        _SETTINGS,
    ],
    "tune": _scoring("the settings; default: pylid-settings.json"),
    "languages": [
        _value("search", None, "a tag, a script or part of a name", nargs="?", default=""),
        _PROFILE,
        _value(
            "--format", None, "default: table", choices=("table", "tsv", "jsonl"), default="table"
        ),
    ],
}
