"""Tag a conversation: tokens, then its languages, then the best path through them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED
from pylid.model.likelihoods import Evidence
from pylid.settings import Settings
from pylid.tagging import switching
from pylid.tagging.affixes import Blend, blends
from pylid.tagging.hmm import forward_backward, viterbi
from pylid.tagging.passage import (
    LONGEST_SENTENCE,
    ORDINARY,
    OUT_OF_SCRIPT,
    Passage,
    capped,
    passages,
)
from pylid.tagging.results import NOT_A_WORD, Labels, Tagging, Trellis
from pylid.tagging.selection import NAME_CAPS, Search
from pylid.text.tokens import Tokens, ready_made, tokenise

# Of more languages than this, the caller means "among these", and the text's own are chosen.
_MOST_TAKEN_AS_GIVEN = 6
# Lists made from different kinds of text disagree this much, in nats, about a word that both have.
DEAD_ZONE = 0.5
# Once a language is known to be in the text, a capitalised word may say more for it.
_NAME_CAP_RAISED = 1.5
# But a long text with so few plainly foreign words only quotes them, and its names do not switch.
_LONG_TEXT, _QUOTED_SHARE, _PLAINLY_FOREIGN = 40, 0.01, 6.0
# With no languages given, those with a log prior above this may lend a stem.
_LENDER_PRIOR = -1.0


class Verdict(NamedTuple):
    """What identification made of the whole text."""

    language: str
    confidence: float
    second: str | None  # the language of the next largest share, if it saw one
    reason: str | None
    nearest: str | None


class Tagger:
    """Tags a text among the candidates that have `priors`; `defaults` are every language's."""

    def __init__(
        self,
        evidence: Evidence,
        priors: Mapping[str, float],
        defaults: Mapping[str, float],
        verdict: Verdict,
        settings: Settings,
    ) -> None:
        self._evidence, self._verdict, self._settings = evidence, verdict, settings
        self._given = priors is not defaults
        self._all_priors = np.array([priors.get(tag, -np.inf) for tag in evidence.tags])
        self._columns = np.isfinite(self._all_priors).nonzero()[0]
        self._priors = self._all_priors[self._columns]

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        """Tag the texts of one conversation."""
        return self._taggings(texts, tokenise(texts))

    def tag_tokens(self, sentences: Sequence[Sequence[str]]) -> list[Tagging]:
        """The same, keeping the caller's tokens."""
        return self._taggings([" ".join(tokens) for tokens in sentences], ready_made(sentences))

    def trellis(self, text: str) -> Trellis:
        """The search through a text's first words, taken as one sentence without punctuation."""
        tokens = tokenise([text])
        first_words = tokens.words[:LONGEST_SENTENCE]
        bounds = zip(tokens.starts[first_words], tokens.ends[first_words], strict=True)
        words = [text[start:end] for start, end in bounds]
        for passage, present, _ in self._passages(" ".join(words), ready_made([words])):
            emissions = self._emissions(passage, present)
            model = self._switching(passage, emissions, present)
            path, scores, previous = viterbi(passage.lanes, emissions, *model, passage.kinds)
            tags = [self._evidence.tags[column] for column in present]
            start, (moves, _) = model
            return Trellis(words, tags, emissions, start, moves, scores, previous, path.tolist())
        empty = np.zeros((0, 0))
        return Trellis([], [], empty, np.zeros(0), empty, empty, empty, [])

    def _identify(self) -> tuple[int | None, float]:
        """The index among the candidates of the text's language, if it has one, and how sure."""
        if self._verdict.language == UNDETERMINED:
            return None, 0.0
        index = self._columns.searchsorted(self._evidence.tags.index(self._verdict.language))
        return int(index), self._verdict.confidence

    def _passages(self, text: str, tokens: Tokens) -> Iterator[tuple[Passage, list[int], float]]:
        """Each passage, the columns of its languages, and how sure that choice is."""
        as_given = self._given and 1 < len(self._columns) <= _MOST_TAKEN_AS_GIVEN
        first, certainty = (0, 1.0) if as_given else self._identify()
        known: set[int] = set()
        for passage in passages(self._evidence, text, tokens):
            whole = len(passage.types) == len(tokens.words)
            if as_given:
                chosen = list(range(len(self._columns)))
            else:
                chosen = Search(passage, self._columns, self._priors, first or 0, known).languages()
                if whole and len(chosen) == 1:
                    # A text in one language agrees with `identify`, even on having none.
                    chosen = [] if first is None else [first]
                known.update(chosen)
            if present := self._columns[chosen].tolist():
                sure = certainty if chosen == [first] else 1.0
                yield passage, passage.in_script(present) or present[:1], sure

    def _emissions(self, passage: Passage, present: list[int]) -> Array:
        word, name = self._settings.word_cap, self._settings.name_cap * _NAME_CAP_RAISED
        nats, by_role = passage.nats(present), (word, word, name, name)
        if not self._given and len(nats) > _LONG_TEXT:
            foreign = (nats[passage.roles == ORDINARY] < -_PLAINLY_FOREIGN).sum(axis=0).min()
            if foreign < _QUOTED_SHARE * len(nats):
                by_role = (word, *NAME_CAPS)
        emissions: Array = np.minimum(capped(nats, passage.caps(present, by_role)) + DEAD_ZONE, 0)
        return emissions

    def _switching(
        self, passage: Passage, emissions: Array, present: list[int]
    ) -> switching.Switching:
        # The default prior has had its say in choosing the languages. A caller's weights have not.
        shares = np.exp(self._all_priors[present] * self._given)
        tags = [self._evidence.tags[column] for column in present]
        return switching.inferred(
            passage.lanes, emissions, passage.kinds, shares / shares.sum(), tags, self._settings
        )

    def _blends(self, passage: Passage, present: list[int]) -> dict[int, Blend]:
        """The words, by place, that have a borrowed stem."""
        likely = (self._priors > _LENDER_PRIOR) & (not self._given)
        lenders = zip(self._columns[likely].tolist(), self._priors[likely].tolist(), strict=True)
        strangers = {column: prior for column, prior in lenders if column not in present}
        found = blends(self._evidence, passage.spellings, passage.likelihoods, present, strangers)
        places = np.isin(passage.types, list(found)).nonzero()[0].tolist() if found else []
        return {place: found[passage.types.item(place)] for place in places}

    def _label(
        self, passage: Passage, present: list[int], mixed: dict[int, Blend]
    ) -> tuple[Array, Array]:
        """Each word's column and confidence."""
        count = len(passage.types)
        columns, confidences = np.full(count, present[0], np.intp), np.ones(count, np.float64)
        if len(present) > 1:
            emissions = self._emissions(passage, present)
            # A blend belongs to the grammar of its affixes, and that is what its neighbours see.
            for place, blend in mixed.items():
                emissions[place] = np.where(np.equal(present, blend.affix_column), 0, -1)
            model = self._switching(passage, emissions, present)
            states = viterbi(passage.lanes, emissions, *model, passage.kinds).states
            posteriors, _ = forward_backward(passage.lanes, emissions, *model, passage.kinds)
            columns, confidences = np.take(present, states), posteriors[np.arange(count), states]
        for place, blend in mixed.items():
            columns[place], confidences[place] = blend.stem_column, blend.confidence

        # Context cannot place a word whose script no candidate uses, unless it is a name.
        found = passage.likelihoods
        foreign = found.relative.take(self._columns, 1).max(axis=1) < OUT_OF_SCRIPT
        foreign = (foreign & (found.counts > 0))[passage.types] & (passage.roles == ORDINARY)
        columns[foreign], confidences[foreign] = 0, 0.0
        return columns, confidences

    def _taggings(self, texts: Sequence[str], tokens: Tokens) -> list[Tagging]:
        columns = np.full(len(tokens.starts), NOT_A_WORD, np.int16)
        confidences = np.ones(len(tokens.starts), np.float64)
        columns[tokens.words], confidences[tokens.words] = 0, 0.0  # "und" until labelled
        offsets = list(accumulate(chain([0], (len(text) + 1 for text in texts))))
        bounds = tokens.starts.searchsorted(offsets)
        mixed: list[dict[int, Blend]] = [{} for _ in texts]
        for passage, present, sure in self._passages("\n".join(texts), tokens):
            words, found = tokens.words[passage.words], self._blends(passage, present)
            columns[words], posteriors = self._label(passage, present, found)
            confidences[words] = (posteriors * sure).round(6)
            for place, blend in found.items():
                owner = bounds.searchsorted(words[place], "right") - 1
                mixed[owner][int(words[place] - bounds[owner])] = blend

        taggings = []
        for number, (text, offset) in enumerate(zip(texts, offsets, strict=False)):
            own = slice(bounds[number], bounds[number + 1])
            starts, ends = tokens.starts[own] - offset, tokens.ends[own] - offset
            labels = Labels(starts, ends, columns[own], confidences[own], mixed[number])
            taggings.append(Tagging(text, labels, self._evidence.tags))
        return taggings
