"""Replacing all that identifies a chat's people by handles, which have no language."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import unquote

from pylid.files.pseudonyms import phones
from pylid.files.pseudonyms.directory import SOMEONE, Directory, Role
from pylid.files.pseudonyms.leftovers import Leftovers
from pylid.files.pseudonyms.names import Found, NameFinder
from pylid.files.pseudonyms.spelling import words_of
from pylid.files.pseudonyms.vocabulary import Vocabulary
from pylid.identifier import Identifier

_LETTER = r"A-Za-z0-9À-ÖØ-öø-ɏЀ-ӿ"
_ADDRESS = re.compile(
    rf"""
      (?P<done>@(?:Person[0-9]+|someone)(?![{_LETTER}_@]|\.[a-z]{{2}}))
    | (?<![{_LETTER}_.+-])(?P<mail>
          [{_LETTER}_.+-]++@(?=[0-9]*+[A-Za-z]{{3}}|[{_LETTER}-]++\.[A-Za-z])
          [{_LETTER}-]++(?:\.[{_LETTER}-]++)*+
      )
    | (?P<mention>
          @\u2068[^\u2069\n]{{1,100}}\u2069
        | (?<![{_LETTER}])@(?![0-9]++(?:[ap]m)?\b)[{_LETTER}_]++(?:\.[{_LETTER}_]++)*+
      )
    | (?<![{_LETTER}_.-])(?P<link>(?:https?://|www\.|(?:[A-Za-z0-9-]++\.)++[a-z]{{2,6}}/)
        (?:[.,;:!?)]{{0,8}}+[^\s.,;:!?)<>"\u3000-\u9fff])++)
    | (?<![{_LETTER}_])(?P<compound>
          \#[{_LETTER}_]++ | (?=[{_LETTER}]*+(?:_++[{_LETTER}]|(?<=[0-9])))[{_LETTER}_]++
      )
    """,
    re.VERBOSE,
)
# In a link: someone's page, a way into a group or a call, a place on a map, or a long number.
_PERSONAL_LINK = re.compile(
    r"\b(?:(?:wa|t|m|fb|line|paypal|signal)\.me|linkedin\.com/in|snapchat\.com/add"
    r"|(?:instagram|facebook|fb|vk|twitter|x)\.com)/(?!p/|reel|watch|share)"
    r"|whatsapp\.com/|zoom\.us/|meet\.google\.|discord\.gg/|\bmaps\.|/maps\b|[0-9]{7}"
    r"|/@|phone=|[0-9]\.[0-9]{4,},\s?-?[0-9]+\.[0-9]{4}"
)
# People who never wrote are named in mentions, and in messages pasted from another chat.
_NAMED = re.compile(
    r"@\u2068([^\u2069\n]{1,100})\u2069"
    r"|^\[(?=[^\]\n]{0,30}\d[/.-]\d)[^\]\n]{0,30}\d:\d\d[^\]\n]{0,30}\] ([^:\n]{1,60}): ",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"Person [0-9]+")
_JOINS = re.compile(rf"[{_LETTER}_@]|\.[{_LETTER}]")  # would become part of a handle beside it


@dataclass(frozen=True, slots=True)
class Report:
    """What to check before sharing. Each list starts with what matters most."""

    senders: dict[str, str]  # each one's pseudonym
    replaced: list[tuple[str, str, int]]  # as typed, its handle, how often
    remaining: list[tuple[str, int]]  # words that may be names, and how often


class Pseudonyms:
    """Numbers senders in the order given, and hides them in a chat's `texts`.

    `names` are replaced too, wherever they stand, and `members` as a sender's name is.

    >>> people = Pseudonyms(["Alice Example", "Will"], names=["Carol"])
    >>> people.of("Will"), people.hide("I will ask Alice and Will, or carol on 202 555 0100")
    ('Person 2', 'I will ask @Person1 and @Person2, or @someone on @someone')
    """

    def __init__(
        self,
        senders: Iterable[str],
        texts: Sequence[str] = (),
        names: Iterable[str] = (),
        identifier: Identifier | None = None,
        members: Iterable[str] = (),
    ) -> None:
        self._senders = _numbered(list(dict.fromkeys(senders)))
        self._numbers: dict[str, str] = {}
        directory = Directory()
        for name, pseudonym in self._senders.items():
            if name != pseudonym:
                self._add(directory, name, "@" + pseudonym.replace(" ", ""), Role.GIVEN)
        named = ("".join(name) for text in texts for name in _NAMED.findall(text))
        for name in dict.fromkeys([*named, *members]):
            if name not in self._senders and not name.startswith("@"):
                self._add(directory, name, SOMEONE, Role.GIVEN)
        for name in names:
            self._add(directory, name, SOMEONE, Role.ADDED)
        self._endings = frozenset(self._numbers)
        vocabulary = Vocabulary(texts, identifier or Identifier())
        self._names = NameFinder(directory, vocabulary)
        self._leftovers = Leftovers(self._names, vocabulary)
        self._replaced: Counter[tuple[str, str]] = Counter()

    def of(self, sender: str) -> str:
        return self._senders[sender]

    def hide(self, text: str) -> str:
        return replaced(text, self.changes(text))

    def changes(self, text: str) -> list[Found]:
        """What to put in place of each stretch of a text, in order. The report counts them."""
        found, rest = [], text
        for finder in (self._addresses, self._phones):
            spans = list(finder(rest))
            rest = replaced(rest, [Found(a, b, "\0" * (b - a)) for a, b, _ in spans])
            found += [span for span in spans if span.handle]
        words = words_of(rest)
        names = list(self._names.find(rest, words))
        self._leftovers.add(rest, words, names)
        merged = _merged(text, sorted(found + names))
        self._replaced.update((text[start:end], handle) for start, end, handle in merged)
        return [_set_apart(text, each) for each in merged]

    def report(self) -> Report:
        """On all the texts hidden so far."""
        return Report(
            {name: pseudonym for name, pseudonym in self._senders.items() if name != pseudonym},
            [(typed, handle, count) for (typed, handle), count in self._replaced.most_common()],
            self._leftovers.name_like(),
        )

    def _add(self, directory: Directory, name: str, handle: str, role: Role) -> None:
        directory.add(name, handle, role)
        if len(ending := phones.ending(name)) == phones.SHORTEST:
            self._numbers.setdefault(ending, handle)

    def _addresses(self, text: str) -> Iterator[Found]:
        """One with no handle stays as it is, and nothing inside it is looked at again."""
        for match in _ADDRESS.finditer(text):
            address = unquote(match[0])
            if match["done"] or match["mail"]:
                yield Found(*match.span(), SOMEONE if match["mail"] else "")
                continue
            owner = self._names.owner(words_of(address))
            owner = owner or (None if match["compound"] else self._number_in(address))
            if owner or match["mention"] or (match["link"] and _PERSONAL_LINK.search(address)):
                yield Found(*match.span(), owner or SOMEONE)
            elif match["link"]:
                yield Found(*match.span(), "")

    def _number_in(self, address: str) -> str | None:
        digits = re.sub(r"[\s()+.-]", "", address)
        return next((handle for end, handle in self._numbers.items() if end in digits), None)

    def _phones(self, text: str) -> Iterator[Found]:
        for start, end in phones.phone_spans(text, self._endings):
            yield Found(start, end, self._numbers.get(phones.ending(text[start:end]), SOMEONE))


def replaced(text: str, changes: Iterable[Found]) -> str:
    pieces, position = [], 0
    for start, end, handle in changes:
        pieces += [text[position:start], handle]
        position = end
    return "".join([*pieces, text[position:]])


def _numbered(senders: Sequence[str]) -> dict[str, str]:
    """Senders who have a pseudonym already keep it."""
    taken = set(senders)
    free = (name for n in itertools.count(1) if (name := f"Person {n}") not in taken)
    return {name: name if _NUMBERED.fullmatch(name) else next(free) for name in senders}


def _merged(text: str, found: Iterable[Found]) -> list[Found]:
    """Parts of one name, in any order, become one handle."""
    merged: list[Found] = []
    for each in found:
        last = merged[-1] if merged else None
        if last and last.handle == each.handle and text[last.end : each.start] in ("", *" -."):
            merged[-1] = last._replace(end=each.end)
        else:
            merged.append(each)
    return merged


def _set_apart(text: str, found: Found) -> Found:
    """With a space wherever the handle would run into a word."""
    start, end, handle = found
    if text[start - 1 : start] == "@":
        start -= 1
    before = " " if re.match(rf"[{_LETTER}_.+-]", text[start - 1 : start]) else ""
    return Found(start, end, before + handle + (" " if _JOINS.match(text, end) else ""))
