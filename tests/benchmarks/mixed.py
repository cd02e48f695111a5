"""Text with a label for each word, cut into a half for tuning and a half for reporting."""

import random
import re
from functools import cache
from typing import NamedTuple

from pylid.evaluation import read_gold
from tests.benchmarks import corpora, synthetic

PAIRS = {
    "trp-en": "trp en",
    "tr-de": "tr de",
    "de-en": "de en",
    "es-en": "es en",
    "tl-en": "tl en",
    "tr-en": "tr en",
    "bn-en": "bn-Latn en",
    "ar-en": "ar-Latn en",
    "hi-en": "hi-Latn en",
    "fy-nl": "fy nl",
    "id-jv-en": "id jv en",
}
WIDELY_USED = "ar cs da de el en es fa fi fr he hi hu id it ja ko nl pl pt ro ru sv th tr uk vi zh"
# Written in Roman letters, these are one language.
_SAME = {"ur-Latn": "hi-Latn"}


class Labelled(NamedTuple):
    """Sentences of (token, label). Only the labels among `languages` are scored."""

    languages: list[str]
    sentences: list[list[tuple[str, str]]]
    spaced: bool = True

    def inputs(self):
        """Each sentence as the tagger gets it: its tokens, or its text if that has no spaces."""
        tokens = [[token for token, _ in sentence] for sentence in self.sentences]
        return tokens if self.spaced else ["".join(each) for each in tokens]

    def answers(self, identifier, given, together=False):
        """(label, answer) for each word that is scored."""
        calls = [self.inputs()] if together else [[sentence] for sentence in self.inputs()]
        tag = identifier.tag_tokens if self.spaced else identifier.tag_many
        languages = self.languages if given else None
        taggings = (tagging for call in calls for tagging in tag(call, languages=languages))
        return [
            (label, same(token.language))
            for sentence, tagging in zip(self.sentences, taggings, strict=True)
            for (_, label), token in zip(sentence, tagging.tokens, strict=True)
            if label in self.languages
        ]


def same(tag):
    return _SAME.get(tag, tag)


def accuracy(answers):
    return sum(label == answer for label, answer in answers) / len(answers)


@cache
def gold(pair):
    return read_gold(corpora.data_file(f"mixed/{pair}.tsv"))


def _half(sentences, half):
    """Sentences alternate: the first is for tuning, the second for reporting."""
    return [s for number, s in enumerate(sentences) if number % 2 in corpora.HALVES[half]]


def load(pair, half="reporting"):
    sentences = _half(gold(pair).sentences, half)
    rows = [list(zip(s.tokens, s.labels, strict=True)) for s in sentences]
    return Labelled(PAIRS[pair].split(), rows)


def kokborok_chat(half="reporting"):
    return Labelled(["trp", "en"], synthetic.chat(_half(gold("trp-en").sentences, half)))


def chinese_japanese(half="reporting"):
    """Synthetic: a Tatoeba sentence of each, run together with no full stop between them."""
    rng, corpus = random.Random(0), corpora.load("tatoeba", half)
    lines = []
    for texts in zip(corpus.only({"zh"}).texts, corpus.only({"ja"}).texts, strict=False):
        parts = [
            [(letter, tag) for letter in text if letter.isalpha() and "\u3000" < letter < "\uff00"]
            for tag, text in zip(("zh", "ja"), texts, strict=True)
        ]
        rng.shuffle(parts)
        lines.append(parts[0] + [("，", "other")] * rng.randint(0, 1) + parts[1])
    return Labelled(["zh", "ja"], lines, spaced=False)


def strangers(half="reporting"):
    """Synthetic: Tatoeba sentences of any two languages in Roman letters, joined by a comma."""
    rng, corpus = random.Random(0), corpora.load("tatoeba", half)
    tags = ["cs", "de", "es", "fi", "fr", "hu", "id", "it", "nl", "pl", "pt", "sv", "tr", "vi"]
    texts = {tag: corpus.only({tag}).texts for tag in tags}

    def words(tag):
        return [(word, tag) for word in re.findall(r"\w[\w'’-]*", rng.choice(texts[tag]))]

    pairs = (rng.sample(tags, 2) for _ in range(300))
    return Labelled(tags, [[*words(one), (",", "other"), *words(other)] for one, other in pairs])


def in_rare_languages(half="reporting"):
    """Sentences from every language that the UDHR or Tatoeba has, most of them thinly trained."""
    declarations = corpora.load("udhr", half).texts
    openings = [text[:150] for text in declarations[:: len(declarations) // 350]]
    return [*openings, *corpora.load("tatoeba", half).texts[::25]]


def in_one_language(name, half="reporting"):
    return corpora.load(name, half).only(set(WIDELY_USED.split())).texts


def english_sms(half="reporting"):
    return corpora.load("sms", half).only({"en"}).texts


def left_out(half="reporting"):
    """Sentences in Roman letters that are neither English nor Spanish."""
    others = {"cs", "de", "fi", "fr", "hu", "id", "it", "nl", "pl", "sw", "tr", "vi"}
    return corpora.load("lingua-sentences", half).only(others).texts[::10]
