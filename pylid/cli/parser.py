"""The commands and their help, and parsing what was typed."""

from __future__ import annotations

import argparse
import difflib
import sys
from collections.abc import Sequence
from functools import cache
from typing import NoReturn

from pylid import __version__
from pylid.cli.options import OPTIONS, QUIET
from pylid.text.escaping import printable

_TEXTS = "[TEXT ... | --file PATH ...]"
# Each command's arguments, its summary, and then examples.
_COMMANDS = {
    "identify": (
        _TEXTS,
        "say which language each text is in",
        'pylid identify "Wo ist der Bahnhof?"',
        "pylid identify --file survey.xlsx --column comment --output labelled.xlsx",
        "pylid identify --file essays/",
        "pylid identify --file crawl.jsonl.gz --column doc.body --keep fr -j 4 -o fr.jsonl.gz",
        "cat lines.txt | pylid identify --languages en,de --format jsonl",
    ),
    "tag": (
        _TEXTS,
        "say which language each word is in",
        'pylid tag "Next week o phaisidi do" --languages en,trp',
        "pylid tag --file chat.zip --pseudonyms --output chat.conll",
        "pylid tag --file chat.txt --per-word --output words.xlsx",
        "pylid tag --file interview.eaf --output labelled.eaf",
        "pylid tag --file chat.txt --settings tuned.json",
    ),
    "explain": (
        _TEXTS,
        "show why one language beat the runner-up",
        'pylid explain "Hvor er stationen?"',
        'pylid explain "Çok güzel bir gün" --method aitchison',
    ),
    "stats": (
        "FILE ...",
        "count languages, switches and mixing, for each speaker",
        "pylid stats chat.conll",
        "pylid stats survey.csv --column answer --group village --output counts.xlsx",
    ),
    "train": (
        "TAG FILE ...",
        "make a profile from text in your own language",
        "pylid train trp stories/ --output kokborok.pylid",
        "pylid identify --profile kokborok.pylid --file chat.txt",
        'pylid train x-village sentences.tsv --column 1 --name "Village speech"',
    ),
    "evaluate": (
        "GOLD",
        "score pylid against labelled words or texts",
        "pylid evaluate gold.conll",
        "pylid evaluate published.csv --labels FIL=tl,0=other",
        "pylid evaluate gold.conllu --languages all --conversation",
    ),
    "learn": (
        "GOLD",
        "teach the tagger from labelled or corrected words",
        "pylid learn words.csv --checked --output learnt.pylid",
        "pylid tag --profile learnt.pylid --file chat.txt",
    ),
    "tune": (
        "GOLD",
        "fit the tagger's settings to labelled words",
        "pylid tune gold.conll --output tuned.json",
        "pylid tag --settings tuned.json --file chat.txt",
    ),
    "languages": (
        "[SEARCH]",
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
        [example for _, _, example, *_ in _COMMANDS.values()][:4],
    )
    parser.usage = "pylid COMMAND [options]    (pylid COMMAND --help says more)"
    parser.add_argument("-V", "--version", action="version", version=f"pylid {__version__}")
    listing = parser.add_subparsers(title="commands", metavar="COMMAND", prog="pylid")
    for name, (_, summary, *_) in _COMMANDS.items():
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
    args = read(rest, argparse.Namespace(command=command, output=None, per_word=False))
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
    arguments, summary, *examples = _COMMANDS[command]
    parser = _new_parser(f"pylid {command}", summary, examples)
    parser.usage = f"%(prog)s {arguments} [options]"
    group_of = cache(parser.add_argument_group)
    for names, settings, group in (*OPTIONS[command], QUIET):
        (group_of(group) if group else parser).add_argument(*names, **settings)
    return parser
