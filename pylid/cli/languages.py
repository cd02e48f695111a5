"""`pylid languages`."""

from __future__ import annotations

import sys
import unicodedata
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict

import pylid
from pylid.catalogue import canonical_tag
from pylid.cli import inputs
from pylid.cli.terminal import BOLD, Console, aligned, paint, takes_colour
from pylid.errors import PylidError
from pylid.text.escaping import printable, to_json


def languages(args: Namespace, console: Console) -> int:
    known = pylid.Identifier(profiles=inputs.profiles_from(args)).languages()
    search, tag = _plain(args.search), None
    with suppress(PylidError):
        tag = canonical_tag(args.search)
    found = [language for language in known if language.tag == tag or _matches(language, search)]
    if not found:
        raise PylidError(f'no language matches "{args.search}"; pylid train adds your own')
    found.sort(key=lambda language: (language.tag != tag, language.tag))
    if args.format == "jsonl":
        print(*(to_json(asdict(language)) for language in found), sep="\n")
        return 0
    rows = [[printable(cell) for cell in _row(language)] for language in found]
    rows.insert(0, ["tag", "name", "script", "autonym", "tested", "learnt from", "other names"])
    if args.format == "tsv":
        heading, *lines = map("\t".join, rows)
    else:  # the autonym comes last, because terminals disagree on how wide some scripts are
        for row, language in zip(rows[1:], found, strict=True):
            other = [name for name in language.other_names if search in _plain(name)]
            if other and search not in _plain(language.name):
                row[1] += f" ({printable(other[0])})"
        heading, *lines = aligned([[*row[:3], *row[4:6], row[3]] for row in rows])
    print(paint(heading, BOLD, takes_colour(sys.stdout)), *lines, sep="\n")
    return 0


def _row(language: pylid.Language) -> list[str]:
    tested = "no" if language.tested is None else f"{language.tested:.0f}%"
    names = ", ".join(language.other_names)
    return [
        language.tag,
        language.name,
        language.script,
        language.autonym,
        tested,
        language.source,
        names,
    ]


def _matches(language: pylid.Language, search: str) -> bool:
    codes = (*language.tag.split("-"), language.tag, language.script)
    names = (language.name, language.autonym, *language.other_names)
    return search in map(str.casefold, codes) or any(search in _plain(name) for name in names)


def _plain(name: str) -> str:
    """Without case or accents, which people leave out when they search."""
    letters = unicodedata.normalize("NFD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
