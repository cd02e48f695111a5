"""A spaCy component, which spaCy finds by its entry point: `nlp.add_pipe("pylid")`."""

from bisect import bisect_right

from spacy.language import Language
from spacy.tokens import Doc, Token

from pylid.catalogue import NO_LANGUAGE
from pylid.identifier import Identifier


class LanguageComponent:
    """Sets `._.language` and `._.language_confidence` on a document and on each of its tokens."""

    def __init__(self, identifier: Identifier) -> None:
        self.identifier = identifier

    def __call__(self, doc: Doc) -> Doc:
        _declare_extensions()  # a worker process gets this object pickled, and no declarations
        read = self.identifier.read(doc.text)
        doc._.language = read.identification.language
        doc._.language_confidence = read.identification.confidence
        words = [word for word in read.tagging.tokens if word.language != NO_LANGUAGE]
        ends = [word.end for word in words]
        # spaCy cuts words its own way (`do`, `n't`), so a token follows the first that it overlaps.
        for token in doc:
            at = bisect_right(ends, token.idx)
            overlaps = at < len(words) and words[at].start < token.idx + len(token)
            is_word = overlaps and not token.is_punct
            token._.language = words[at].language if is_word else NO_LANGUAGE
            token._.language_confidence = words[at].confidence if is_word else 1.0
        return doc


def _declare_extensions() -> None:
    for kind in (Doc, Token):
        for name in ("language", "language_confidence"):
            if not kind.has_extension(name):
                kind.set_extension(name, default=None)


@Language.factory("pylid", default_config={"languages": None, "profiles": []})
def make_component(
    nlp: Language, name: str, languages: list[str] | None, profiles: list[str]
) -> LanguageComponent:
    """`languages` and `profiles` are those of `Identifier`."""
    _declare_extensions()
    return LanguageComponent(Identifier(languages, profiles))
