"""Teach pylid Kokborok from a little text: python -m tests.benchmarks.own_language

The shipped Kokborok profiles are left out. The training text is a run of whole sentences, taken
as it stands, from five evenly spaced places in the training file.
"""

from dataclasses import replace

import numpy as np

import pylid
from pylid.evaluation import read_gold
from pylid.text.words import count_words
from tests.benchmarks import corpora, outcomes, report
from tests.benchmarks.report import markdown, percent

SIZES = (100, 250, 500, 1000, 2000, 8000)
PLACES = 5
TRIAL_SIZE = 2000
MIXED = {"trp-en": "trp", "bn-en": "bn-Latn", "tl-en": "tl", "tr-de": "tr", "fy-nl": "fy"}
OTHERS = (*corpora.LINGUA_SETS, "flores", "tatoeba")


def training_texts(size):
    """For each place, the sentences from there on that fit in `size` words."""
    lines = corpora.data_file("text/trp/smol.tsv").read_text(encoding="utf-8").splitlines()
    sentences = [line.split("\t")[0] for line in lines]
    for place in range(PLACES):
        rest = sentences[place * len(sentences) // PLACES :]
        totals = np.cumsum([len(sentence.split()) for sentence in rest])
        yield rest[: totals.searchsorted(size, side="right")]


def taught(profile=None):
    return pylid.Identifier(profiles=[profile] if profile else [], without=["trp"])


def accuracy(identifier, name):
    return outcomes.of_identifier(identifier, corpora.load(name)).accuracy()


def learning_curve():
    sentences = corpora.load("kokborok", "both")
    pairs = replace(sentences, texts=[" ".join(text.split()[:2]) for text in sentences.texts])
    tests = {
        "Sentences, %": (sentences, "words"),
        "Their first two words, %": (pairs, "words"),
        "Sentences by Aitchison, %": (sentences, "aitchison"),
    }
    rows = []
    for size in SIZES:
        profiles = [pylid.train("trp", texts) for texts in training_texts(size)]
        identifiers = [taught(profile) for profile in profiles]
        row = [f"{size:,}", f"{np.mean([len(p.to_bytes()) for p in profiles]) / 1000:.1f} kB"]
        for test in tests.values():
            shares = [outcomes.of_identifier(each, *test).accuracy() for each in identifiers]
            spread = f"{percent(min(shares))} to {percent(max(shares))}"
            row.append(f"{percent(np.mean(shares))} ({spread})")
        rows.append(row)
    return markdown(["Training words", "File", *tests], rows)


def cost_to_others():
    identifiers = [taught(pylid.train("trp", texts)) for texts in training_texts(TRIAL_SIZE)]
    rows = []
    for name in OTHERS:
        worst = min(accuracy(identifier, name) for identifier in identifiers)
        rows.append([corpora.TITLES[name], percent(accuracy(taught(), name) - worst, 2)])
    return markdown(["Set", f"Points lost, worst of {PLACES} profiles"], rows)


def guests_left_out():
    rows = []
    for pair, host in MIXED.items():
        sentences = read_gold(corpora.data_file(f"mixed/{pair}.tsv")).sentences[1::2][:100]
        learnt = pylid.train(host, [" ".join(each.tokens) for each in sentences]).counts
        labelled = [row for each in sentences for row in zip(each.tokens, each.labels, strict=True)]
        row = [pair]
        for labels in {pair[-2:]}, {host, pair[:-3]}:
            counts = count_words(token for token, label in labelled if label in labels)
            lost = sum(count for word, count in counts.items() if word not in learnt)
            row.append(percent(lost / sum(counts.values())))
        rows.append(row)
    return markdown(["Set", "Guest words left out, %", "The host's words lost, %"], rows)


def main():
    args = report.parser(__doc__).parse_args()
    report.publish("own-language", learning_curve(), args.update_docs)
    report.publish("own-language-cost", cost_to_others(), args.update_docs)
    report.publish("guests", guests_left_out(), args.update_docs)


if __name__ == "__main__":
    main()
