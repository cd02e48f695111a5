"""Word accuracy on code-mixed text, with an ablation: python -m tests.benchmarks.tagging"""

import lzma
import random
import re
from collections import Counter
from functools import cache

import pylid
from pylid.evaluation import read_gold
from tests.benchmarks import corpora, report, synthetic
from tests.benchmarks.report import markdown, percent

PAIRS = ("trp-en", "tr-de", "de-en", "es-en", "tr-en", "hi-en", "fy-nl", "id-jv-en")
ABLATED = ("trp-en", "tr-de", "es-en")
WIDELY_USED = "ar cs da de el en es fa fi fr he hi hu id it ja ko nl pl pt ro ru sv th tr uk vi zh"
# A P_stay of one half between two languages is no context at all.
ABLATION = {
    "Lexicon alone (λ = 1)": {"lexicon_weight": 1, "stay": 0.5},
    "Characters alone, order 2": {"lexicon_weight": 0, "stay": 0.5, "ngram_order": 2},
    "Characters alone, order 4": {"lexicon_weight": 0, "stay": 0.5, "ngram_order": 4},
    "Characters alone, order 5 (the default)": {"lexicon_weight": 0, "stay": 0.5},
    "Both": {"stay": 0.5},
    "Both, with Viterbi": {},
    "The protocol's constants (λ 0.5, P_stay 0.6, order 4, additive 0.001)": {
        "lexicon_weight": 0.5,
        "stay": 0.6,
        "ngram_order": 4,
        "ngram_smoothing": 0.001,
    },
}


@cache
def gold(pair):
    return read_gold(corpora.data_file(f"mixed/{pair}.tsv"))


def pairs_table():
    rows = []
    for pair in PAIRS:
        given = pylid.evaluate(gold(pair))
        alone = pylid.evaluate(gold(pair), languages="all")
        together = pylid.evaluate(gold(pair), languages="all", conversation=True)
        accuracies = [percent(scores.accuracy) for scores in (given, alone, together)]
        rows.append([pair, f"{given.total:,}", accuracies[0], f"{given.mcc:.3f}", *accuracies[1:]])
    header = ["Pair", "Words", "Languages given", "MCC", "None given", "None given, one call"]
    return markdown(header, rows)


def splits_table():
    rows = []
    for name in ("tatoeba", "flores"):
        texts = corpora.load(name).only(set(WIDELY_USED.split())).texts
        split = sum(len(pylid.tag(text).spans) > 1 for text in texts)
        rows.append([corpora.TITLES[name], f"{len(texts):,}", percent(split / len(texts))])
    return markdown(["Set", "Sentences", "Split, %"], rows)


def synthetic_table():
    chat = synthetic.chat(gold("trp-en").sentences)
    rng = random.Random(0)
    bengali = [synthetic.in_bengali_script(text, rng) for text in corpora.load("kokborok").texts]
    shares = {
        "Chat words, pair given, a line a call": pylid.evaluate(chat).accuracy,
        "Chat words, none given, a line a call": pylid.evaluate(chat, languages="all").accuracy,
        "Chat words, none given, one conversation": pylid.evaluate(
            chat, languages="all", conversation=True
        ).accuracy,
        "Bengali-script sentences identified": (
            pylid.identify_many(bengali).languages.count("trp-Beng") / len(bengali)
        ),
    }
    return markdown(["Synthetic set", "Right, %"], [[k, percent(v)] for k, v in shares.items()])


@cache
def plain_counts(tag):
    """One source for each language, as it stands, so that only the method varies."""
    if tag == "trp":
        lines = corpora.data_file("text/trp/smol.tsv").read_text(encoding="utf-8").splitlines()
        rows = (map(re.compile(r"\w+").findall, line.lower().split("\t")) for line in lines)
        # A word that stands in the English version too is English.
        return Counter(word for words, english in rows for word in words if word not in english)
    packed = corpora.data_file(f"words/{tag}/opensubtitles.tsv.xz").read_bytes()
    rows = (line.split("\t") for line in lzma.decompress(packed).decode().split("\n") if line)
    return {word: int(count) for word, count in rows}


def ablation_table():
    rows = []
    for title, constants in ABLATION.items():
        settings = pylid.Settings(**constants)
        row = [title]
        for pair in ABLATED:
            tags = pair.split("-")
            profiles = [pylid.train(tag, plain_counts(tag), settings=settings) for tag in tags]
            identifier = pylid.Identifier(tags, profiles, settings, shipped=False)
            right = [
                token.language == label
                for sentence in gold(pair).sentences
                for token, label in zip(
                    identifier.tag_tokens([sentence.tokens])[0].tokens, sentence.labels, strict=True
                )
                if label in tags
            ]
            row.append(percent(sum(right) / len(right)))
        rows.append(row)
    return markdown(["Model", *ABLATED], rows)


TABLES = {
    "pairs": pairs_table,
    "splits": splits_table,
    "synthetic": synthetic_table,
    "ablation": ablation_table,
}


def main():
    parser = report.parser(__doc__)
    parser.add_argument("--only", nargs="+", choices=TABLES, default=list(TABLES))
    options = parser.parse_args()
    for name in options.only:
        report.publish(f"tagging-{name}", TABLES[name](), options.update_docs)


if __name__ == "__main__":
    main()
