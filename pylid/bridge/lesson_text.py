"""The part of a text that a lesson on letters is about: its words in one script."""

from collections import defaultdict
from typing import NamedTuple

from pylid.bridge.session import Session
from pylid.catalogue import Language
from pylid.errors import PylidError
from pylid.text.characters import script_codes, script_group
from pylid.text.words import batches

_LEFT_OUT_SHOWN = 5


class LessonText(NamedTuple):
    text: str
    languages: list[Language]  # of its script: the text's own first, then the most widely written
    left_out: list[str]  # the first of the words in other scripts


def lesson_text(session: Session, text: str, tags: list[str] | None = None) -> LessonText:
    """Keep to the script of the language that Identify names, among `tags` if they are given."""
    words = defaultdict(list)
    for _, batch in batches([text]):
        for word, script in zip(batch.strings(), batch.scripts.tolist(), strict=True):
            words[script_codes()[script]].append(word)
    verdict = session.identifier.identify(text)
    found = verdict.nearest or verdict.language
    known = session.identifier.languages()
    sizes = {
        code: len(words.get(script_group(code), ())) for code in {each.script for each in known}
    }
    languages = sorted(
        (each for each in known if sizes[each.script] and (not tags or each.tag in tags)),
        key=lambda each: (each.tag != found, -sizes[each.script], -each.prior),
    )
    if not languages:
        raise PylidError("the text has no letters in the script of these languages")
    script = script_group(languages[0].script)
    kept = " ".join(words.pop(script))
    left_out = dict.fromkeys(word for others in words.values() for word in others)
    in_script = [language for language in languages if script_group(language.script) == script]
    return LessonText(kept, in_script, list(left_out)[:_LEFT_OUT_SHOWN])
