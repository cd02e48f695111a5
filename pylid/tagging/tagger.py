"""Tag a conversation: tokens, then its languages, then the best path through them."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

import numpy as np

from pylid.arrays import Array
from pylid.catalogue import UNDETERMINED
from pylid.decision import COLUMN_MASK, Decision, probabilities
from pylid.model.evidence import Evidence
from pylid.settings import Settings
from pylid.tagging import switching
from pylid.tagging.affixes import Blend, blends
from pylid.tagging.hmm import Lanes, forward_backward, viterbi
from pylid.tagging.passage import LONGEST_SENTENCE, WORDS_AT_ONCE, Passage, passages
from pylid.tagging.results import NOT_A_WORD, Labels, Tagging, Trellis
from pylid.tagging.selection import choose
from pylid.tagging.tokens import Tokens, ready_made, tokenise

# Of more languages than this, the caller means "among these", and the text's own are chosen.
_MOST_TAKEN_AS_GIVEN = 6
# The models are too sure of rare words, whose spelling is all that they have to go on.
TRUST, RARE_TRUST, RARE = 1.0, 0.7, -14.0
NAME_TRUST = 1.0
# With no languages given, those with a log prior above this may lend a stem.
_LENDER_PRIOR = -1.0
_OUT_OF_SCRIPT = -1e6


class Tagger:
    """Tags texts among the candidates of `decision`, which the caller may have `given`."""

    def __init__(
        self, evidence: Evidence, decision: Decision, settings: Settings, given: bool
    ) -> None:
        self._evidence, self._decision, self._settings = evidence, decision, settings
        self._given = given
        self._columns = decision.columns
        self._priors = decision.all_priors[self._columns].astype(np.float64)

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        """Tag the texts of one conversation."""
        return self._taggings(texts, tokenise(texts))

    def tag_tokens(self, sentences: Sequence[Sequence[str]]) -> list[Tagging]:
        """The same, keeping the caller's tokens."""
        return self._taggings([" ".join(tokens) for tokens in sentences], ready_made(sentences))

    def trellis(self, text: str) -> Trellis:
        """The search through a text's first words, taken as one sentence without punctuation."""
        tokens = tokenise([text])
        words = tokens.words[:LONGEST_SENTENCE]
        spellings = [
            text[a:b] for a, b in zip(tokens.starts[words], tokens.ends[words], strict=True)
        ]
        line = " ".join(spellings)
        found = list(passages(self._evidence, line, ready_made([spellings])))
        present = self._choose(line, found)[0] if found else []
        if not present:
            empty = np.zeros((0, 0))
            return Trellis([], [], empty, np.zeros(0), empty, empty, empty, [])
        (passage,) = found
        emissions, tags = self._emissions(passage, present), self._tags(present)
        start, transitions = self._switching(passage.lanes, emissions, passage.kinds, present)
        path, scores, previous = viterbi(
            passage.lanes, emissions, start, transitions, passage.kinds
        )
        return Trellis(
            spellings, tags, emissions, start, transitions[0], scores, previous, path.tolist()
        )

    def _tags(self, columns: Iterable[int]) -> list[str]:
        return [self._evidence.tags[column] for column in columns]

    def _identify(self, text: str) -> tuple[int | None, float]:
        """The index among the candidates of the text's language, if it has one, and how sure."""
        caps = (self._settings.word_cap, self._settings.name_cap)
        keys = self._decision.rank(self._evidence.sums([text], caps))[0]
        tag = self._decision.tags[keys[0] & COLUMN_MASK]
        if tag == UNDETERMINED:
            return None, 0.0
        return self._tags(self._columns.tolist()).index(tag), probabilities(keys).item(0)

    def _choose(self, text: str, parts: Iterable[Passage]) -> tuple[list[int], float]:
        """The columns of the text's languages, and how sure `identify` is if there is just one."""
        if self._given and 1 < len(self._columns) <= _MOST_TAKEN_AS_GIVEN:
            return self._columns.tolist(), 1.0
        first, confidence = self._identify(text)
        if first is None and not self._given:
            return [], 0.0
        chosen: list[int] = []
        for passage in parts:
            chosen = choose(passage, self._columns, self._priors, first or 0, chosen)
        return self._columns[chosen].tolist(), confidence if len(chosen) == 1 else 1.0

    def _emissions(self, passage: Passage, present: list[int]) -> Array:
        found = passage.likelihoods
        nats = found.relative.take(present, 1).astype(np.float64)
        best = nats.max(axis=1, keepdims=True)
        nats -= best
        nats *= np.where(found.best[:, None] + best < RARE, RARE_TRUST, TRUST)
        names = passage.names.copy()
        names[passage.firsts] = False
        caps = np.where(names, self._settings.name_cap, self._settings.word_cap)
        nats = nats[passage.types] * np.where(names, NAME_TRUST, 1)[:, None]
        emissions: Array = np.maximum(nats, -caps[:, None])
        # A language whose script the passage never uses takes no word, not even a foreign name.
        unused = found.relative.take(present, 1).max(axis=0) < _OUT_OF_SCRIPT
        if not unused.all():
            emissions[:, unused] = -60.0
        return emissions

    def _switching(
        self, lanes: Lanes, emissions: Array, kinds: Array, present: list[int]
    ) -> switching.Switching:
        shares = np.exp(self._decision.all_priors[present].astype(np.float64) * self._given)
        shares *= np.where(emissions.max(axis=0) > -60, 1, 1e-9)
        tags = self._tags(present)
        return switching.inferred(
            lanes, emissions, kinds, shares / shares.sum(), tags, self._settings
        )

    def _label(self, passage: Passage, present: list[int]) -> tuple[Array, Array, dict[int, Blend]]:
        """Each word's column and confidence, and the blends among the words."""
        count, found = len(passage.types), passage.likelihoods
        lenders = {} if self._given else self._lenders(present)
        mixed = blends(self._evidence, passage.spellings, found, present, lenders)
        places = np.isin(passage.types, list(mixed)).nonzero()[0].tolist() if mixed else []
        by_word = {place: mixed[passage.types.item(place)] for place in places}

        columns, confidences = np.full(count, present[0], np.intp), np.ones(count, np.float64)
        if len(present) > 1:
            lanes, kinds = passage.lanes, passage.kinds
            emissions = self._emissions(passage, present)
            # A blend belongs to the grammar of its affixes, and that is what its neighbours see.
            for place, blend in by_word.items():
                emissions[place] = np.where(np.equal(present, blend.affix_column), 0, -1)
            model = self._switching(lanes, emissions, kinds, present)
            states = viterbi(lanes, emissions, *model, kinds).states
            posteriors, _ = forward_backward(lanes, emissions, *model, kinds)
            columns, confidences = np.take(present, states), posteriors[np.arange(count), states]
        for place, blend in by_word.items():
            columns[place], confidences[place] = blend.stem_column, blend.confidence

        # Context cannot place a word whose script no candidate uses, unless it is a name.
        scripts = found.relative.take(self._columns, 1).max(axis=1)
        foreign = (scripts < _OUT_OF_SCRIPT)[passage.types] & ~passage.names
        foreign &= found.has_words[passage.types]
        columns[foreign], confidences[foreign] = 0, 0.0
        return columns, confidences, by_word

    def _lenders(self, present: list[int]) -> dict[int, float]:
        likely = self._priors > _LENDER_PRIOR
        pairs = zip(self._columns[likely].tolist(), self._priors[likely].tolist(), strict=True)
        return {column: prior for column, prior in pairs if column not in present}

    def _taggings(self, texts: Sequence[str], tokens: Tokens) -> list[Tagging]:
        joined = "\n".join(texts)
        # A short input is scored once. A long one is read twice, to bound the memory.
        short = len(tokens.words) <= 2 * WORDS_AT_ONCE
        kept = list(passages(self._evidence, joined, tokens)) if short else None
        present, sure = self._choose(joined, kept or passages(self._evidence, joined, tokens))

        columns = np.full(len(tokens.starts), NOT_A_WORD, np.int16)
        confidences = np.ones(len(tokens.starts), np.float64)
        columns[tokens.words], confidences[tokens.words] = 0, 0.0
        found: dict[int, Blend] = {}
        for passage in (kept or passages(self._evidence, joined, tokens)) if present else ():
            words = tokens.words[passage.words]
            columns[words], posteriors, by_word = self._label(passage, present)
            confidences[words] = (posteriors * sure).round(6)
            found |= {words.item(place): blend for place, blend in by_word.items()}

        offsets = list(accumulate(chain([0], (len(text) + 1 for text in texts))))
        bounds = tokens.starts.searchsorted(offsets).tolist()
        is_blend = np.zeros(len(columns), np.bool_)
        is_blend[list(found)] = True
        taggings = []
        for text, offset, first, last in zip(texts, offsets, bounds, bounds[1:], strict=False):
            own = slice(first, last)
            own_blends = {i: found[first + i] for i in is_blend[own].nonzero()[0].tolist()}
            starts, ends = tokens.starts[own] - offset, tokens.ends[own] - offset
            labels = Labels(starts, ends, columns[own], confidences[own], own_blends)
            taggings.append(Tagging(text, labels, self._evidence.tags))
        return taggings
