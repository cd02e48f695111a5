"""The public calls, over the shipped languages and a user's own."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import Language
from pylid.catalogue import shipped as shipped_languages
from pylid.catalogue.candidates import Choice, Languages, chosen_priors, default_priors, frozen
from pylid.decision.explanation import word_contributions
from pylid.decision.ranking import RANKED, Decision
from pylid.errors import PylidError
from pylid.model.evidence import Evidence
from pylid.profile import Profile
from pylid.results import Contribution, Explanation, Identification, Identifications, identification
from pylid.settings import Settings
from pylid.tagging.results import Tagging, Trellis
from pylid.tagging.tagger import Tagger
from pylid.text.characters import script_group
from pylid.text.inputs import checked_text, checked_texts

if TYPE_CHECKING:
    from pylid.aitchison import Classifier

METHODS = ("words", "aitchison")


class Identifier:
    """Identifies and tags text. Safe to share between threads; pickles without its tables.

    `languages` is the default for every call. `profiles` (each a `Profile` or its path) add
    languages, or extend shipped ones. `shipped=False` uses those alone, and `without` leaves some
    shipped languages out altogether.
    """

    def __init__(
        self,
        languages: Languages = None,
        profiles: Iterable[Profile | str | os.PathLike[str]] = (),
        settings: Settings | None = None,
        *,
        shipped: bool = True,
        without: Sequence[str] = (),
    ) -> None:
        if settings is not None and not isinstance(settings, Settings):
            raise TypeError(f"settings must be a pylid.Settings, not {type(settings).__name__}")
        self.settings = settings or Settings()
        given = [profiles] if isinstance(profiles, Profile | str | os.PathLike) else profiles
        self.profiles = tuple(p if isinstance(p, Profile) else Profile.load(p) for p in given)
        self._choice = frozen(languages)
        self._shipped = shipped
        self._without = frozen(without or None)

        left_out = chosen_priors(self._without, shipped_languages()) if self._without else {}
        self._known = {
            t: x for t, x in shipped_languages().items() if shipped and t not in left_out
        }
        self._shipped_tags = frozenset(self._known)
        for profile in self.profiles:
            self._add_language(profile)
        if not self._known:
            raise PylidError("an Identifier without the shipped languages needs a profile")
        self._defaults = default_priors(self._known, (profile.tag for profile in self.profiles))
        self._evidence = Evidence(self._shipped_tags, self.profiles, self.settings.lexicon_weight)
        self._caps = (self.settings.word_cap, self.settings.name_cap)
        self._decisions = lru_cache(maxsize=64)(self._new_decision)
        self._default_decision = self._decisions(self._choice)

    def __reduce__(self) -> tuple[Any, ...]:
        without = [tag for tag, _ in self._without or ()]
        make = partial(Identifier, shipped=self._shipped, without=without)
        return make, (self._choice and dict(self._choice), self.profiles, self.settings)

    def languages(self) -> list[Language]:
        """The languages that this identifier chooses among, by tag."""
        return [self._known[tag] for tag in sorted(self._default_decision.priors)]

    def identify(
        self, text: str, *, languages: Languages = None, method: str = "words"
    ) -> Identification:
        """Say which language a text is in."""
        decision = self._decision(languages)
        return identification(self._rank([checked_text(text)], decision, method)[0], decision.tags)

    def identify_many(
        self, texts: Iterable[str | None], *, languages: Languages = None, method: str = "words"
    ) -> Identifications:
        """`identify` for each text, many times faster. A missing value (None, NaN) gives "und"."""
        decision = self._decision(languages)
        _check_method(method)
        # A bytearray grows in place, where joining arrays would need the memory twice.
        keys = bytearray()
        for batch in checked_texts(texts):
            keys += self._rank(batch, decision, method).tobytes()
        rows = np.frombuffer(keys, np.int32).reshape(-1, min(RANKED, len(decision.tags)))
        return Identifications(rows, decision.tags)

    def explain(
        self, text: str, *, languages: Languages = None, method: str = "words"
    ) -> Explanation:
        """Say what set the winner apart from the runner-up."""
        decision = self._decision(languages)
        keys = self._rank([checked_text(text)], decision, method)[0]
        result = identification(keys, decision.tags)
        rivals = decision.in_script(keys)[1:] if result.ranking else []
        if not rivals:
            return Explanation(result.language, None, 0.0, method, ())
        winner, runner_up = result.language, rivals[0]
        prior = decision.priors[winner] - decision.priors[runner_up]
        if method == "words":
            parts, words = word_contributions(self._evidence, text, winner, runner_up, self._caps)
            prior *= decision.prior_weight(words)
        else:
            parts = self.aitchison.explain(text, *map(list(self._known).index, (winner, runner_up)))
        if prior:
            parts.append(Contribution("prior", "how likely each was beforehand", prior))
        return Explanation(winner, runner_up, sum(p.weight for p in parts), method, tuple(parts))

    def tag(self, text: str, *, languages: Languages = None) -> Tagging:
        """Say which language each word of a text is in."""
        return self._tagger(languages).tag([checked_text(text)])[0]

    def tag_many(
        self, texts: Iterable[str | None], *, languages: Languages = None
    ) -> list[Tagging]:
        """Tag the messages of one conversation. Its languages are chosen over all of them."""
        return self._tagger(languages).tag([t for batch in checked_texts(texts) for t in batch])

    def tag_tokens(
        self, sentences: Iterable[Sequence[str]], *, languages: Languages = None
    ) -> list[Tagging]:
        """`tag_many` for sentences that are cut into tokens already. Spaces join them."""
        checked = [[t for batch in checked_texts(tokens) for t in batch] for tokens in sentences]
        return self._tagger(languages).tag_tokens(checked)

    def trellis(self, text: str, *, languages: Languages = None) -> Trellis:
        """Every number behind the tagging of a text's first sentence."""
        return self._tagger(languages).trellis(checked_text(text))

    def commonness(self, words: Sequence[str], languages: Languages = None) -> Array:
        """ln P(word) for each word, in whichever candidate language makes it likeliest."""
        priors = self._decision(languages).priors
        relative, best, counts = self._evidence.likelihoods(words)
        nearest = relative[:, [tag in priors for tag in self._evidence.tags]].max(axis=1)
        # A script with one language has no lexicon, so nothing in it is known to be common.
        scored = (counts > 0) & ((relative > -1e6).sum(axis=1) > 2)
        return np.where(scored & (nearest > -1e6), best + nearest, -np.inf)

    @cached_property
    def aitchison(self) -> "Classifier":
        """The Aitchison classifier over all this identifier's languages."""
        from pylid.aitchison import Classifier  # most programs never need it

        known = list(self._known.values())
        return Classifier(known, self.profiles, self.settings, self._shipped_tags)

    def _add_language(self, profile: Profile) -> None:
        language = Language(profile.tag, profile.name, profile.name, profile.script)
        script = self._known.setdefault(profile.tag, language).script
        if script_group(script) != script_group(profile.script):
            raise PylidError(
                f"{profile.tag!r} is written in {script}, and its profile in {profile.script}; "
                f"train it as '{profile.tag}-{profile.script}'"
            )

    def _new_decision(self, choice: Choice) -> Decision:
        priors = chosen_priors(choice, self._known) if choice else self._defaults
        return Decision(self._evidence.tags, priors, self._defaults)

    def _decision(self, languages: Languages) -> Decision:
        return self._default_decision if languages is None else self._decisions(frozen(languages))

    def _tagger(self, languages: Languages) -> Tagger:
        given = languages is not None or self._choice is not None
        return Tagger(self._evidence, self._decision(languages), self.settings, given)

    def _rank(self, texts: Sequence[str], decision: Decision, method: str) -> Array:
        if method == "words":
            return decision.rank(self._evidence.sums(texts, self._caps))
        _check_method(method)
        places = {tag: place for place, tag in enumerate(self._known)}
        costs = self.aitchison.costs(texts, np.array([tag in decision.priors for tag in places]))
        costs = np.pad(costs, ((0, 0), (0, 1)), constant_values=np.inf)
        return decision.rank_costs(costs[:, [places.get(tag, -1) for tag in self._evidence.tags]])


def _check_method(method: str) -> None:
    if method not in METHODS:
        raise PylidError(f"unknown method {method!r:.40}; choose 'words' or 'aitchison'")
