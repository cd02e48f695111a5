"""CoNLL: `# key = value` comments, a token and its language on each line, then a blank line."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, Sequence

from pylid.files.labelling import Labelled
from pylid.files.opening import File, read_lines
from pylid.files.source import Record, Source
from pylid.text.escaping import printable, to_json


def conll_sentence(item: Labelled, fields: Mapping[str, object]) -> str:
    record = item.record
    comments = {key: value for key, value in fields.items() if value not in (None, "", record.text)}
    if "text" in comments:
        comments["original_text"] = comments.pop("text")
    if record.problem:
        comments["error"] = record.problem
    comments["text"] = record.text
    lines = [f"# {printable(key)} = {_quoted(value)}" for key, value in comments.items()]
    lines += [f"{printable(token.text)}\t{token.language}" for token in item.tokens or ()]
    return "\n".join(lines) + "\n\n"


def _quoted(value: object) -> str:
    """The value as it is, or as a JSON string where one plain line cannot hold it exactly."""
    text = to_json(value) if isinstance(value, dict | list) else str(value)
    return text if text == printable(text).strip() and not text.startswith('"') else to_json(text)


def _unquoted(value: str) -> str:
    try:
        return str(json.loads(value)) if value.startswith('"') else value
    except ValueError:  # another program's comment, which merely opens with a quotation
        return value


def read_conll(file: File, name: str | None = None) -> tuple[Source, list[Labelled]]:
    """Reopens tagged text. The labels are taken as settled, so each has confidence 1."""
    from pylid import Token
    from pylid.evaluation import parse_gold

    source = Source(name or str(file))
    sentences = parse_gold("\n".join(read_lines(file, name=source.name)), source.name).sentences
    comments = [
        {key.strip(): _unquoted(value) for key, is_pair, value in pairs if is_pair}
        for pairs in ([line.partition(" = ") for line in s.comments] for s in sentences)
    ]
    keys = dict.fromkeys(key for fields in comments for key in fields if key != "text")
    source.columns, source.column = [*keys, "text"], len(keys)
    results = []
    for number, (sentence, fields) in enumerate(zip(sentences, comments, strict=True), 1):
        text = fields.get("text", "")
        starts = list(_locate(sentence.tokens, text))
        if len(starts) < len(sentence.tokens):
            text = " ".join(sentence.tokens)
            starts = list(_locate(sentence.tokens, text))
        tokens = (
            Token(text=word, start=start, end=start + len(word), language=label, confidence=1.0)
            for word, start, label in zip(sentence.tokens, starts, sentence.labels, strict=True)
        )
        record = Record(text, number, [*map(fields.get, keys), text])
        results.append(Labelled.from_tokens(record, tokens))
    return source, results


def _locate(words: Sequence[str], text: str) -> Iterator[int]:
    """Where each word starts, until one is missing."""
    position = 0
    for word in words:
        position = text.find(word, position)
        if position < 0:
            return
        yield position
        position += len(word)
