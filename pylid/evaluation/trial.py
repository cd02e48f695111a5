"""Run pylid over gold sentences, and score its answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from pylid.catalogue import UNDETERMINED, shipped, unknown_language
from pylid.catalogue.candidates import Languages
from pylid.corrections import Taught, profiles_in
from pylid.errors import UnknownLanguageError
from pylid.evaluation.gold import GoldLike, as_gold
from pylid.evaluation.scores import Scores, score
from pylid.files.annotated.gold import Gold
from pylid.files.annotated.sentences import GoldError, Sentence
from pylid.identifier import Identifier
from pylid.settings import Settings

Progress: TypeAlias = Callable[[int, int], object]

_TEXTS_AT_ONCE = 2000
_TAGS_LISTED = 12


class Trial:
    """One way of putting gold to pylid: which languages it is told, and what it sees at once."""

    def __init__(
        self,
        gold: Gold,
        languages: Languages,
        conversation: bool,
        profiles: Sequence[Taught],
        method: str = "words",
    ) -> None:
        self.gold = gold
        self._conversation = conversation
        self._profiles = tuple(profiles)
        self._method = method
        self._known = {*shipped(), *(profile.tag for profile in profiles_in(self._profiles))}
        self._languages = self._candidates(languages)
        # A whole text may rightly be in no language, and `und` is then the answer to give.
        self.scored_labels = {*gold.languages, *[UNDETERMINED] * (gold.unit == "text")}
        if not any(self.scored_labels.intersection(s.labels) for s in gold.sentences):
            raise GoldError(f"{gold.source}: no label names a language")
        if gold.unit == "word" and method != "words":
            raise GoldError(f"{gold.source}: only the words method labels words, not {method!r}")

    def _candidates(self, languages: Languages) -> list[str] | Mapping[str, float] | None:
        if languages is None:
            languages = "gold" if self.gold.unit == "word" else "all"
        if not isinstance(languages, str):
            return languages if isinstance(languages, Mapping) else list(languages)
        if languages == "all":
            return None
        if languages != "gold":
            return [languages]
        for tag, place in self.gold.languages.items():
            if tag not in self._known:
                error = unknown_language(tag, shipped().values())
                raise UnknownLanguageError(f"{self.gold.source}: {place}: {error}")
        return list(self.gold.languages)

    def as_conversation(self) -> "Trial":
        return Trial(
            self.gold, "all" if self._languages is None else self._languages, True, self._profiles
        )

    def scores(
        self,
        sentences: Sequence[Sentence],
        settings: Settings | None,
        progress: Progress | None = None,
    ) -> Scores:
        sentences = [sentence for sentence in sentences if sentence.tokens]
        answers = self._answers(sentences, Identifier(self._languages, self._profiles, settings))
        scored, passed_over = [], 0
        for done, (sentence, given) in enumerate(zip(sentences, answers, strict=True), 1):
            for text, label, answer in zip(sentence.tokens, sentence.labels, given, strict=True):
                if label in self.scored_labels:
                    scored.append((text, label, self._as_labelled(answer)))
                else:
                    passed_over += 1
            if progress:
                progress(done, len(sentences))
        return score(scored, self.gold.unit, list(self._notes(passed_over)))

    def _answers(self, sentences: list[Sentence], identifier: Identifier) -> Iterator[list[str]]:
        if self.gold.unit == "text":
            for start in range(0, len(sentences), _TEXTS_AT_ONCE):
                texts = [s.tokens[0] for s in sentences[start : start + _TEXTS_AT_ONCE]]
                for tag in identifier.identify_many(texts, method=self._method).languages:
                    yield [tag]
            return
        tokens = [list(sentence.tokens) for sentence in sentences]
        for call in [tokens] if self._conversation else ([sentence] for sentence in tokens):
            for tagging in identifier.tag_tokens(call):
                yield [token.language for token in tagging.tokens]

    def _as_labelled(self, answer: str) -> str:
        """A bare label such as `hi` covers `hi-Latn`, unless the gold tells the two apart."""
        language, _, script = answer.partition("-")
        covered = len(script) == 4 and script.istitle() and answer not in self.gold.languages
        return language if covered and language in self.gold.languages else answer

    def _notes(self, passed_over: int) -> Iterator[str]:
        given = "none" if self._languages is None else _listed(list(self._languages))
        yield f"Languages given: {given}."
        if self.gold.unit == "word":
            yield f"Tagged {'as one conversation' if self._conversation else 'a sentence a call'}."
        if passed_over:
            yield f"Not scored: {passed_over:,} whose labels name no one language."
        if self.gold.unchecked:
            yield f"Unchecked labels, which may be pylid's own guesses: {self.gold.unchecked:,}."
        labels = self.gold.languages.items()
        if unknown := [f"{tag} ({place})" for tag, place in labels if tag not in self._known]:
            yield f"No profile, so counted wrong: {_listed(unknown)}."


def _listed(tags: list[str]) -> str:
    more = len(tags) - _TAGS_LISTED
    return ", ".join(tags[:_TAGS_LISTED]) + (f" and {more} more" if more > 0 else "")


def evaluate(
    gold: GoldLike,
    *,
    languages: Languages = None,
    conversation: bool = False,
    method: str = "words",
    profiles: Sequence[Taught] = (),
    settings: Settings | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Scores:
    """Score pylid against a gold file, sentences of (token, label), or (text, label) pairs.

    `languages` is what pylid is told: "gold" for those that the labels name, "all" for none, or
    tags. The default is "gold" for labelled words and "all" for labelled texts. `conversation`
    tags all the sentences in one call. `progress(done, total)` counts sentences.

    >>> evaluate([("Das ist ein schönes Haus.", "de"), ("This is a nice house.", "en")]).accuracy
    1.0
    """
    trial = Trial(as_gold(gold, encoding), languages, conversation, profiles, method)
    return trial.scores(trial.gold.sentences, settings, progress)
