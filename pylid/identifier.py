"""The public calls, over the shipped languages and a user's own."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

from pylid.analysis import AitchisonAnalysis, Analysis
from pylid.arrays import Array
from pylid.catalogue import Language
from pylid.catalogue import shipped as shipped_languages
from pylid.catalogue.candidates import Choice, Languages, chosen_priors, default_priors, frozen
from pylid.corrections import Corrections, Taught, opened, profiles_in
from pylid.decision.decider import Decider
from pylid.decision.ranking import RANKED
from pylid.errors import PylidError
from pylid.model.likelihoods import ABSENT, Evidence
from pylid.model.rounds import arrange
from pylid.results import Explanation, Identification, Identifications, identification
from pylid.settings import Settings
from pylid.tagging.habits import Habits
from pylid.tagging.results import Tagging, Trellis
from pylid.tagging.tagger import Tagger
from pylid.text.characters import scripts_in
from pylid.text.inputs import checked_text, checked_texts

if TYPE_CHECKING:
    from pylid.aitchison import Classifier

METHODS = ("words", "aitchison")


class Identifier:
    """Identifies and tags text. Safe to share between threads; pickles without its tables.

    `languages` is the default for every call. `profiles` (each a `Profile` or its path) add
    languages, or extend shipped ones, and `Corrections` among them teach the tagger.
    `shipped=False` uses those alone, and `without` leaves some shipped languages out altogether.
    """

    def __init__(
        self,
        languages: Languages = None,
        profiles: Iterable[Taught | str | os.PathLike[str]] = (),
        settings: Settings | None = None,
        *,
        shipped: bool = True,
        without: Sequence[str] = (),
    ) -> None:
        if settings is not None and not isinstance(settings, Settings):
            raise TypeError(f"settings must be a pylid.Settings, not {type(settings).__name__}")
        self.settings = settings or Settings()
        given = [profiles] if isinstance(profiles, Taught | str | os.PathLike) else profiles
        self._taught = tuple(map(opened, given))
        self.profiles = profiles_in(self._taught)
        self._habits = Habits(each for each in self._taught if isinstance(each, Corrections))
        self._choice = frozen(languages)
        self._shipped = shipped
        self._without = frozen(without or None)

        left_out = chosen_priors(self._without, shipped_languages()) if self._without else {}
        self._known = {
            t: x for t, x in shipped_languages().items() if shipped and t not in left_out
        }
        self._shipped_tags = frozenset(self._known)
        for own in self.profiles:
            self._known.setdefault(own.tag, Language(own.tag, own.name, own.name, own.script))
        if not self._known:
            raise PylidError("an Identifier without the shipped languages needs a profile")
        self._defaults = default_priors(self._known, (profile.tag for profile in self.profiles))
        self._scripts = arrange(self._shipped_tags, self.profiles, self.settings.lexicon_weight)
        self._deciders = lru_cache(maxsize=16)(self._new_decider)
        self._default_decider = self._deciders(self._choice)

    def __reduce__(self) -> tuple[Any, ...]:
        without = [tag for tag, _ in self._without or ()]
        make = partial(Identifier, shipped=self._shipped, without=without)
        return make, (self._choice and dict(self._choice), self._taught, self.settings)

    def languages(self) -> list[Language]:
        """The languages that this identifier chooses among, by tag."""
        return [self._known[tag] for tag in sorted(self._default_decider.priors)]

    def read(self, text: str, *, languages: Languages = None, method: str = "words") -> Analysis:
        """Score a text once, for its `.identification`, `.tagging` and `.explanation`."""
        checked = checked_text(text), self._decider(languages), self.settings, self._habits
        if _checked_method(method) == "words":
            return Analysis(*checked)
        return AitchisonAnalysis(*checked, self.aitchison)

    def identify(
        self,
        text: str,
        *,
        languages: Languages = None,
        method: str = "words",
        min_confidence: float = 0.0,
        fold: bool = False,
    ) -> Identification:
        """Say which language a text is in. An answer under `min_confidence` becomes "und".

        `fold` counts varieties and scripts as their language: `arz` as `ar`, `zh-Hant` as `zh`.
        """
        decider, least = self._decider(languages), _checked_confidence(min_confidence)
        keys = self._verdicts([checked_text(text)], decider, _checked_method(method), fold)
        return identification(keys[0], (decider.folding if fold else decider).answers, least)

    def identify_many(
        self,
        texts: Iterable[str | None],
        *,
        languages: Languages = None,
        method: str = "words",
        min_confidence: float = 0.0,
        fold: bool = False,
    ) -> Identifications:
        """`identify` for each text, many times faster. A missing value (None, NaN) gives "und"."""
        decider, least = self._decider(languages), _checked_confidence(min_confidence)
        _checked_method(method)
        # A bytearray grows in place, where joining arrays would need the memory twice.
        keys = bytearray()
        for batch in checked_texts(texts):
            keys += self._verdicts(batch, decider, method, fold).tobytes()
        rows = np.frombuffer(keys, np.int32).reshape(-1, RANKED)
        return Identifications(rows, (decider.folding if fold else decider).answers, least)

    def explain(
        self, text: str, *, languages: Languages = None, method: str = "words"
    ) -> Explanation:
        """Say what set the winner apart from the runner-up."""
        return self.read(text, languages=languages, method=method).explanation

    def tag(self, text: str, *, languages: Languages = None) -> Tagging:
        """Say which language each word of a text is in."""
        return self.read(text, languages=languages).tagging

    def tag_many(
        self, texts: Iterable[str | None], *, languages: Languages = None
    ) -> list[Tagging]:
        """Tag the messages of one conversation. Its languages are chosen over all of them."""
        checked = [text for batch in checked_texts(texts) for text in batch]
        return self._tagger(checked, languages).tag(checked)

    def tag_tokens(
        self, sentences: Iterable[Sequence[str]], *, languages: Languages = None
    ) -> list[Tagging]:
        """`tag_many` for sentences that are cut into tokens already. Spaces join them."""
        checked = [[t for batch in checked_texts(tokens) for t in batch] for tokens in sentences]
        return self._tagger(map(" ".join, checked), languages).tag_tokens(checked)

    def trellis(self, text: str, *, languages: Languages = None) -> Trellis:
        """Every number behind the tagging of a text's first words, taken as one sentence."""
        return self.read(text, languages=languages).tagger().trellis(text)

    def commonness(self, words: Sequence[str], languages: Languages = None) -> Array:
        """ln P(word) for each word, in whichever candidate language makes it likeliest."""
        decider = self._decider(languages)
        depths = {script: decider.first_depth(script) for script in scripts_in(" ".join(words))}
        evidence = Evidence(self._scripts, depths, {})
        relative, best, counts, _ = evidence.likelihoods(words)
        candidates = relative[:, [tag in decider.priors for tag in evidence.tags]]
        nearest = candidates.max(axis=1, initial=ABSENT)
        return np.where((counts > 0) & (nearest > ABSENT), best + nearest, -np.inf)

    def warm_up(self) -> Iterator[None]:
        """Load the tables now, one at each step, and not when a text first needs them."""
        for rounds in self._scripts.values():
            for load in rounds.loaders():
                load()
                yield

    @cached_property
    def aitchison(self) -> "Classifier":
        """The Aitchison classifier over all this identifier's languages."""
        from pylid.aitchison import Classifier  # most programs never need it

        known = list(self._known.values())
        return Classifier(known, self.profiles, self.settings, self._shipped_tags)

    def _new_decider(self, choice: Choice) -> Decider:
        priors = chosen_priors(choice, self._known) if choice else self._defaults
        return Decider(self._scripts, priors, self._defaults, self.settings)

    def _decider(self, languages: Languages) -> Decider:
        return self._default_decider if languages is None else self._deciders(frozen(languages))

    def _tagger(self, texts: Iterable[str], languages: Languages) -> Tagger:
        decider = self._decider(languages)
        return Analysis("\n".join(texts), decider, self.settings, self._habits).tagger()

    def _verdicts(self, texts: Sequence[str], decider: Decider, method: str, fold: bool) -> Array:
        keys = (
            decider.verdicts(texts)
            if method == "words"
            else self.aitchison.verdicts(texts, decider)
        )
        return decider.folding.verdicts(keys) if fold else keys


def _checked_method(method: str) -> str:
    if method not in METHODS:
        raise PylidError(f"unknown method {method!r:.40}; choose 'words' or 'aitchison'")
    return method


def _checked_confidence(least: float) -> float:
    if not (isinstance(least, float | Real) and 0 <= least <= 1):
        raise PylidError(f"min_confidence must be a number from 0 to 1, not {least!r:.40}")
    return float(least)
