"""Writing CoNLL: `# key = value` comments, a token and its label on each line, a blank line."""

from __future__ import annotations

from collections.abc import Mapping

from pylid.files.annotated.comments import comment_lines, quoted
from pylid.files.labelled import Labelled
from pylid.text.escaping import printable


def conll_sentence(item: Labelled, fields: Mapping[str, object]) -> str:
    tokens = item.tokens or ()
    checked = " ".join(str(index + 1) for index in sorted(item.checked))
    if checked and len(item.checked) == len(tokens):
        checked = "all"
    own = {"checked": checked, "text": quoted(item.record.text)}
    lines = comment_lines(item.record, fields, own)
    lines += [f"{_word(token.text)}\t{printable(token.language)}" for token in tokens]
    return "\n".join(lines) + "\n\n"


def _word(text: str) -> str:
    """A token that starts like a comment has its spaces spelled out."""
    word = printable(text)
    return word.replace(" ", r"\x20") if word.startswith("#") else word
