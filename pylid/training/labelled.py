"""Training text from sentences whose words carry labels, as in a CoNLL file."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from pylid.tagging.results import Token


def texts_by_label(sentences: Iterable[Sequence[Token]]) -> dict[str, list[str]]:
    """For each label, every sentence that has it, cut down to the words that do."""
    texts = defaultdict(list)
    for tokens in sentences:
        for label in dict.fromkeys(token.language for token in tokens):
            texts[label].append(" ".join(token.text for token in tokens if token.language == label))
    return dict(texts)
