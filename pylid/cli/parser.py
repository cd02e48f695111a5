"""The commands, their options and their help."""

from __future__ import annotations

import argparse
import difflib
import math
import sys
from collections.abc import Sequence
from typing import NoReturn

from pylid import __version__
from pylid.catalogue import CODES
from pylid.files import FORMATS
from pylid.files.source import KINDS, UNITS
from pylid.files.table_writers import TABLE_FORMATS
from pylid.files.writers import WORD_FORMATS
from pylid.text.escaping import printable

_COMMANDS = {
    "identify": (
        "say which language each text is in",
        'pylid identify "Wo ist der Bahnhof?"',
        "pylid identify --file survey.xlsx --column comment --output labelled.xlsx",
        "pylid identify --file essays/",
        "pylid identify --file crawl.jsonl.gz --column doc.body --keep fr -j 4 -o fr.jsonl.gz",
        "cat lines.txt | pylid identify --languages en,de --format jsonl",
    ),
    "tag": (
        "say which language each word is in",
        'pylid tag "Next week o phaisidi do" --languages en,trp',
        "pylid tag --file chat.zip --pseudonyms --output chat.conll",
        "pylid tag --file chat.txt --per-word --output words.xlsx",
        "pylid tag --file interview.eaf --output labelled.eaf",
        "pylid tag --file chat.txt --settings tuned.json",
    ),
    "explain": (
        "show why one language beat the runner-up",
        'pylid explain "Hvor er stationen?"',
        'pylid explain "Çok güzel bir gün" --method aitchison',
    ),
    "stats": (
        "count languages, switches and mixing, for each speaker",
        "pylid stats chat.conll",
        "pylid stats survey.csv --column answer --group village --output counts.xlsx",
    ),
    "train": (
        "make a profile from text in your own language",
        "pylid train trp stories/ --output kokborok.pylid",
        "pylid identify --profile kokborok.pylid --file chat.txt",
        'pylid train x-village sentences.tsv --column 1 --name "Village speech"',
    ),
    "evaluate": (
        "score pylid against labelled words or texts",
        "pylid evaluate gold.conll",
        "pylid evaluate published.csv --labels FIL=tl,0=other",
        "pylid evaluate gold.conllu --languages all --conversation",
    ),
    "learn": (
        "teach the tagger from labelled or corrected words",
        "pylid learn gold.conll --output learnt.pylid",
        "pylid tag --profile learnt.pylid --file chat.txt",
    ),
    "tune": (
        "fit the tagger's settings to labelled words",
        "pylid tune gold.conll --output tuned.json",
        "pylid tag --settings tuned.json --file chat.txt",
    ),
    "languages": (
        "list the languages and their tags",
        "pylid languages",
        "pylid languages kokborok",
    ),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"pylid: {printable(message)} (see {self.prog} --help)\n")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = _new_parser(
        "pylid",
        "say which language a text is in, and which language each of its words is in",
        [examples[1] for examples in _COMMANDS.values()][:4],
    )
    parser.usage = "pylid COMMAND [options]    (pylid COMMAND --help says more)"
    parser.add_argument("-V", "--version", action="version", version=f"pylid {__version__}")
    listing = parser.add_subparsers(title="commands", metavar="COMMAND", prog="pylid")
    for name, (summary, *_) in _COMMANDS.items():
        listing.add_parser(name, help=summary)
    if not words or words[0].startswith("-"):
        parser.parse_args(words[:1] or ["--help"])
    command, *rest = words
    if command not in _COMMANDS:
        nearest = difflib.get_close_matches(command, _COMMANDS, n=1) or ["identify"]
        parser.error(f'"{command}" is not a command; did you mean "pylid {nearest[0]} ..."?')
    # Unlike a subparser, this takes texts both before and after the options. Before Python
    # 3.13, though, intermixed parsing mishandles "--".
    options = command_parser(command)
    read = options.parse_args if "--" in rest else options.parse_intermixed_args
    args = read(rest, argparse.Namespace(command=command, output=None))
    if args.output and getattr(args, "split", None):
        options.error("give either --output or --split, not both")
    if args.output in ("-", "/dev/stdout"):
        args.output = None
    return args


def _new_parser(prog: str, summary: str, examples: Sequence[str]) -> _Parser:
    return _Parser(
        prog=prog,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog="examples:\n" + "\n".join(f"  {example}" for example in examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )


def command_parser(command: str) -> argparse.ArgumentParser:
    summary, *examples = _COMMANDS[command]
    parser = _new_parser(f"pylid {command}", summary, examples)
    if command in ("identify", "tag", "explain"):
        parser.usage = "%(prog)s [TEXT ... | --file PATH ...] [options]"
        _add_labelling(parser, command)
    elif command == "stats":
        parser.usage = "%(prog)s FILE ... [options]"
        _add_counting(parser)
    elif command == "train":
        parser.usage = "%(prog)s TAG FILE ... [options]"
        _add_training(parser)
    elif command == "learn":
        parser.usage = "%(prog)s GOLD [options]"
        _add_learning(parser)
    elif command == "languages":
        parser.add_argument(
            "search", nargs="?", default="", help="a tag, a script or part of a name"
        )
        _add_profile(parser)
        parser.add_argument("--format", choices=("table", "tsv", "jsonl"), default="table")
    else:
        parser.usage = "%(prog)s GOLD [options]"
        _add_scoring(parser, command)
    parser.add_argument("-q", "--quiet", action="store_true", help="no notes, progress or summary")
    return parser


def _add_labelling(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("texts", nargs="*", metavar="TEXT", help="one text each; default: standard input")
    add(
        "-f",
        "--file",
        dest="files",
        nargs="+",
        action="extend",
        metavar="PATH",
        help="text, CSV, TSV, .xlsx, JSON Lines, .docx, a WhatsApp export, or a folder",
    )
    add("-o", "--output", metavar="PATH", help="save here; the suffix picks the format")
    formats = {
        "identify": [name for name in FORMATS if name not in WORD_FORMATS],
        "tag": FORMATS,
        "explain": ("jsonl",),
    }[command]
    add("--format", choices=("table", *formats), help="default: a table, on a terminal")
    _add_model(parser, command, "default: all")
    if command == "tag":
        add(
            "--conversation",
            action=argparse.BooleanOptionalAction,
            help="choose languages over all the texts; default: yes, except in tables",
        )
        add("--per-word", action="store_true", help="in a table, give each word a row")
        add(
            "--keep-labels",
            action="store_true",
            help="keep all a file's labels, not just the checked",
        )
    else:
        parser.set_defaults(per_word=False)
    if command != "explain":
        add(
            "--min-confidence", type=_probability, default=0.0, metavar="P", help="below P, say und"
        )
        add("--codes", choices=CODES, default="bcp47", help="how to write languages")
        add("--fold", action="store_true", help="count arz as ar, zh-Hant as zh, and so on")
        _add_corpus(parser)
    _add_reading(parser)


def _add_corpus(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("corpora").add_argument
    add("--keep", action="append", metavar="TAGS", help="write only the records in these, as fr,de")
    add("--drop", action="append", metavar="TAGS", help="write all but those in these, as en,und")
    add(
        "--split",
        metavar="PATH",
        help="a file for each language: a folder, or out/{language}.jsonl.gz",
    )
    add("-j", "--jobs", type=_count, default=1, metavar="N", help="processes to use; default: 1")


def _add_counting(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", metavar="FILE", help="labelled words, or text to tag first")
    add(
        "-f", "--file", dest="files", nargs="+", action="extend", default=[], help=argparse.SUPPRESS
    )
    add("-g", "--group", metavar="COLUMN", help="count by this; default: the sender or speaker")
    add("-o", "--output", metavar="PATH", help="save here; the suffix picks the format")
    add("--format", choices=("table", "json", *TABLE_FORMATS), help="default: a table")
    add("--conversation", action=argparse.BooleanOptionalAction, help="as for pylid tag")
    _add_model(parser, "tag", "default: all")
    _add_reading(parser)


def _add_training(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "tag", metavar="TAG", help="a BCP 47 tag: new, shipped (to extend it) or private, as x-mine"
    )
    add("files", nargs="+", metavar="FILE", help="files or folders of text; - is standard input")
    add("-o", "--output", metavar="PATH", help="default: TAG.pylid; a profile there is added to")
    add("--replace", action="store_true", help="forget what the output has learnt before")
    add("--keep-guests", action="store_true", help="learn words that look like English too")
    add("--name", help="the language's name")
    add("--counts", metavar="COLUMN", help="in a word list, the column of frequencies")
    add("--ngram-order", type=int, metavar="N", help="characters in an n-gram")
    add("--smoothing", type=float, metavar="K", help="additive smoothing; default: Witten-Bell")
    _add_profile(parser)
    _add_reading(parser)


def _add_scoring(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    _add_gold(parser)
    saved = "the settings; default: pylid-settings.json" if command == "tune" else "the report"
    add("-o", "--output", metavar="PATH", help=f"where to save {saved}")
    add("--format", choices=("table", "json"), help="of the report")
    add("--conversation", action="store_true", help="tag all sentences together, not one by one")
    _add_model(parser, command, 'or "all", or "gold" for the file\'s own')


def _add_gold(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("gold", metavar="GOLD", help="labelled words or texts: CoNLL, a table...")
    group = parser.add_argument_group("reading gold")
    group.add_argument("--checked", action="store_true", help="only the labels marked as checked")
    _add_labels(group)
    _add_encoding(group)


def _add_labels(parser: argparse._ActionsContainer) -> None:
    add = parser.add_argument
    add("--labels", action="append", default=[], help="what a file's own mean, as FIL=tl,0=other")
    add("--label-column", metavar="NAME", help="the labels' column, or their key in CoNLL-U's MISC")


def _add_learning(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_gold(parser)
    add("-o", "--output", metavar="PATH", help="where to save it; default: learnt.pylid")
    _add_profile(parser)
    add("--settings", metavar="PATH", help="settings saved by pylid tune")


def _add_model(parser: argparse.ArgumentParser, command: str, languages: str) -> None:
    add = parser.add_argument
    add(
        "-l",
        "--languages",
        action="append",
        metavar="TAGS",
        help=f"candidates, as en,de or with weights en=3,de=1; {languages}",
    )
    if command not in ("tag", "tune"):
        add(
            "-m", "--method", choices=("words", "aitchison"), default="words", help="default: words"
        )
    _add_profile(parser)
    add("--settings", metavar="PATH", help="settings saved by pylid tune")


def _add_profile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-p",
        "--profile",
        dest="profiles",
        action="append",
        default=[],
        metavar="PATH",
        help="add a profile made by pylid train; may be repeated",
    )


def _add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("reading files")
    add = group.add_argument
    add("-c", "--column", help="a table's text column: its name, or its number from 1")
    add("--by", choices=UNITS, help="default: line, but whole for PDF, HTML and a folder's files")
    add("--sheet", help="a workbook's sheet: its name, or its number from 1")
    add("--header", action=argparse.BooleanOptionalAction, help="whether a row names the columns")
    add("--pseudonyms", action="store_true", help="replace the names in a chat")
    add("--names", action="append", default=[], help='replace these too, as "Sunita,Raju"')
    add("--tier", help="ELAN's tiers of text, as A,B; default: each speaker's")
    _add_labels(group)
    add("--input-format", choices=KINDS, help="where the name and content mislead")
    _add_encoding(group)


def _add_encoding(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--encoding", help="such as utf-8 or cp1251; default: detected")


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
