"""Tag a conversation: tokens, then its languages, then the best path through them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

import numpy as np

from pylid.arrays import Array
from pylid.catalogue.mixing import wider_than
from pylid.settings import Settings
from pylid.tagging import constants as fitted
from pylid.tagging import switching
from pylid.tagging.affixes import Blend
from pylid.tagging.excerpts import Excerpt, excerpts
from pylid.tagging.habits import Habits
from pylid.tagging.labelling import Labelled, label
from pylid.tagging.passage import LONGEST_SENTENCE, UNKNOWN, Passage, Scorer
from pylid.tagging.results import MILLIONTHS, NOT_A_WORD, Labels, Tagging, Trellis
from pylid.tagging.selection import Search, outsiders
from pylid.text.tokens import SENTENCE, Tokens, ready_made, tokenise

# Of more languages than this, the caller means "among these", and the text's own are chosen.
_MOST_TAKEN_AS_GIVEN = 6
# A verdict this sure, or "und", stands for a passage in one language.
_SURE = 0.9


class Brief(NamedTuple):
    """All that the tagger needs from the model, about one text or conversation."""

    tags: Sequence[str]  # each column's language, "und" first
    score: Scorer
    candidates: Array  # the columns that may be answers, ascending
    priors: Array  # their log priors
    given: bool  # whether the caller chose them
    verdict: int  # the column that `identify` names, or UNKNOWN
    confidence: float  # the verdict's


class Tagger:
    """Tags the text that `brief` is about."""

    def __init__(self, brief: Brief, settings: Settings, habits: Habits) -> None:
        self._brief = brief._replace(score=habits.scorer(brief.tags, brief.score))
        self._settings, self._habits = settings, habits

    def tag(self, texts: Sequence[str]) -> list[Tagging]:
        """Tag the texts of one conversation."""
        return self._taggings(texts, tokenise(texts))

    def tag_tokens(self, sentences: Sequence[Sequence[str]]) -> list[Tagging]:
        """The same, keeping the caller's tokens."""
        return self._taggings([" ".join(tokens) for tokens in sentences], ready_made(sentences))

    def trellis(self, text: str) -> Trellis:
        """The search through a text's first words, taken as one sentence without punctuation."""
        for _, excerpt in excerpts(text, tokenise([text]), len(self._brief.tags)):
            words = excerpt.words[:LONGEST_SENTENCE]
            breaks = np.zeros(len(words), np.intp)
            breaks[0] = SENTENCE
            passage = Passage(
                Excerpt(excerpt.text, words, breaks), self._brief.tags, self._brief.score
            )
            present = self.languages(passage, set())
            nats = switching.word_nats(passage, present, self._settings)
            hmm = switching.model(passage, present, nats, self._beliefs(present), self._settings)
            (path, scores, previous), labels = switching.best_labels(passage, hmm)
            tags = [passage.tags[column] for column in present]
            numbers = hmm.emissions, hmm.start, hmm.transitions[0], scores, previous
            return Trellis(words, tags, *numbers, path.tolist(), labels.tolist())
        empty = np.zeros((0, 0))
        return Trellis([], [], empty, np.zeros(0), empty, empty, empty, [], [])

    def passages(self, text: str, tokens: Tokens) -> Iterator[tuple[Array, Passage]]:
        """Each passage of the text, with the indices of its words among the tokens."""
        for indices, excerpt in excerpts(text, tokens, len(self._brief.tags)):
            yield indices, Passage(excerpt, self._brief.tags, self._brief.score)

    def languages(self, passage: Passage, earlier: set[int]) -> list[int]:
        """The columns of a passage's languages. `earlier` are those of the passages before it."""
        brief = self._brief
        chosen: list[int] = brief.candidates.tolist()
        if not brief.given or len(chosen) > _MOST_TAKEN_AS_GIVEN:
            learnt = self._habits.columns(brief.tags)
            start = [] if brief.given and brief.verdict == UNKNOWN else [brief.verdict]
            known = {brief.verdict: brief.confidence} | dict.fromkeys([*earlier, *learnt], 1.0)
            search = Search(passage, brief.candidates, brief.priors, known)
            chosen = search.languages(start)
            is_settled = brief.confidence >= _SURE or brief.verdict == UNKNOWN
            if len(chosen) == 1 and is_settled and chosen[0] not in learnt:
                chosen = start or chosen
        return passage.in_script(chosen) or chosen[:1] or [UNKNOWN]

    def label(self, passage: Passage, present: list[int]) -> Labelled:
        """Label a passage with these languages, or as in none of the caller's."""
        brief = self._brief
        labelled = label(
            passage, present, self._beliefs(present), self._lenders(present), self._settings
        )
        columns, confidences, blends = labelled
        if present == [brief.verdict]:
            confidences[columns != NOT_A_WORD] *= brief.confidence
        if brief.given:
            others = np.delete(np.arange(len(brief.tags), dtype=np.intp), brief.candidates)
            needed = fitted.OUTSIDER_IN_DOUBT if brief.verdict == UNKNOWN else fitted.OUTSIDER
            outside = outsiders(passage, present, others, needed) & (columns != NOT_A_WORD)
            columns[outside] = UNKNOWN
            blends = {place: blend for place, blend in blends.items() if not outside[place]}
        confidences[columns == UNKNOWN] = 0
        return Labelled(columns, confidences, blends)

    def _beliefs(self, present: list[int]) -> switching.Beliefs:
        """The shares start even, unless the caller weighed the languages."""
        brief, weights = self._brief, np.ones(len(present))
        if brief.given and len(present) > 1:
            weights = np.exp(brief.priors[brief.candidates.searchsorted(present)])
        counted = self._habits.transitions([brief.tags[column] for column in present])
        return switching.Beliefs(weights / weights.sum(), counted)

    def _lenders(self, present: list[int]) -> list[int]:
        """The candidates that may lend a stem though the text has no other word of theirs."""
        tags = self._brief.tags
        wider = {tag for column in present for tag in wider_than(tags[column])}
        return [column for column in self._brief.candidates.tolist() if tags[column] in wider]

    def _taggings(self, texts: Sequence[str], tokens: Tokens) -> list[Tagging]:
        columns = np.full(len(tokens.starts), NOT_A_WORD, np.int16)
        confidences = np.full(len(tokens.starts), MILLIONTHS, np.int32)
        offsets = list(accumulate(chain([0], (len(text) + 1 for text in texts))))
        bounds = tokens.starts.searchsorted(np.array(offsets, np.int32)).tolist()
        mixed: list[dict[int, Blend]] = [{} for _ in texts]
        earlier: set[int] = set()
        for words, passage in self.passages("\n".join(texts), tokens):
            present = self.languages(passage, earlier)
            earlier.update(present)
            columns[words], sure, blends = self.label(passage, present)
            confidences[words] = np.rint(sure * MILLIONTHS)
            for place, blend in blends.items():
                owner = bisect_right(bounds, words.item(place)) - 1
                mixed[owner][words.item(place) - bounds[owner]] = blend

        tags, taggings = self._brief.tags, []
        for number, (text, offset) in enumerate(zip(texts, offsets, strict=False)):
            own = slice(bounds[number], bounds[number + 1])
            starts, ends = tokens.starts[own], tokens.ends[own]
            if offset:
                starts, ends = starts - offset, ends - offset
            labels = Labels(starts, ends, columns[own], confidences[own], mixed[number])
            taggings.append(Tagging(text, labels, tags, tags[self._brief.verdict]))
        return taggings
