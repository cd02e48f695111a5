"""Word accuracy on code-mixed text, with an ablation: python -m tests.benchmarks.tagging"""

import lzma
import random
import re
from collections import Counter
from functools import cache, partial

import pylid
from pylid.evaluation.scores import score
from tests.benchmarks import corpora, mixed, mixtures, report, synthetic
from tests.benchmarks.mixed import accuracy
from tests.benchmarks.report import markdown, percent

LEARNT = ("fy-nl", "id-jv-en", "hi-en", "tl-en")
ABLATED = ("trp-en", "tr-de", "es-en")
# A P_stay of one half between two languages is no context at all.
ABLATION = {
    "Lexicon alone (λ = 1)": {"lexicon_weight": 1, "stay": 0.5},
    "Characters alone, order 2": {"lexicon_weight": 0, "stay": 0.5, "ngram_order": 2},
    "Characters alone, order 4": {"lexicon_weight": 0, "stay": 0.5, "ngram_order": 4},
    "Characters alone, order 5 (the default)": {"lexicon_weight": 0, "stay": 0.5},
    "Both": {"stay": 0.5},
    "Both, with switching and borrowing (the default)": {},
    "The protocol's constants (λ 0.5, P_stay 0.6, order 4, additive 0.001)": {
        "lexicon_weight": 0.5,
        "stay": 0.6,
        "ngram_order": 4,
        "ngram_smoothing": 0.001,
    },
}


def pairs_table():
    identifier, rows = pylid.Identifier(), []
    for pair in mixed.PAIRS:
        labelled = mixed.load(pair)
        given = labelled.answers(identifier, given=True)
        scores = score([("", *answer) for answer in given], "word", [])
        rarest, _ = Counter(label for label, _ in given).most_common()[-1]
        recall = accuracy([answer for answer in given if answer[0] == rarest])
        alone, together = (labelled.answers(identifier, False, one) for one in (False, True))
        cells = [percent(accuracy(given)), f"{scores.mcc:.3f}", f"{rarest} {percent(recall)}"]
        cells += [percent(accuracy(alone)), percent(accuracy(together))]
        rows.append([pair, f"{len(given):,}", *cells])
    given_header = ["Languages given", "MCC", "Recall of the rarest"]
    return markdown(["Pair", "Words", *given_header, "None given", "None given, one call"], rows)


def split_share(texts):
    return sum(len(pylid.tag(text).spans) > 1 for text in texts) / len(texts)


def word_share(tag, texts, languages=None):
    """The share of the texts' words that get this tag, a text a call."""
    counts = Counter()
    for text in texts:
        counts.update(pylid.tag(text, languages=languages).word_counts)
    return counts[tag] / counts.total()


def agreement(texts):
    """How often `identify` names the language that has the largest share of the tags."""
    analyses = map(pylid.Identifier().read, texts)
    agreed = [next(iter(a.tagging.languages), "und") == a.identification.language for a in analyses]
    return sum(agreed) / len(agreed)


def splits_table():
    rows = []
    for name in ("tatoeba", "flores"):
        texts = mixed.in_one_language(name)
        rows.append([f"{corpora.TITLES[name]} sentences that are split", texts, split_share(texts)])
    sms, others = mixed.english_sms(), mixed.left_out()
    mixes = mixtures.sentences("reporting").texts
    rows += [
        ["Words of English text messages that are not English", sms, 1 - word_share("en", sms)],
        [
            "Words of 12 other languages that are `und`, given `en,es`",
            others,
            word_share("und", others, "en,es"),
        ],
        ["Mixed sentences whose largest share is `identify`'s answer", mixes, agreement(mixes)],
    ]
    cells = [[title, f"{len(texts):,}", percent(share)] for title, texts, share in rows]
    return markdown(["Measure", "Texts", "%"], cells)


def synthetic_table():
    identifier, rng = pylid.Identifier(), random.Random(0)
    chat, east_asian = mixed.kokborok_chat(), mixed.chinese_japanese()
    bengali = [synthetic.in_bengali_script(text, rng) for text in corpora.load("kokborok").texts]
    named = pylid.identify_many(bengali).languages
    shares = {
        "Kokborok chat, pair given, a line a call": accuracy(chat.answers(identifier, True)),
        "Kokborok chat, none given, a line a call": accuracy(chat.answers(identifier, False)),
        "Kokborok chat, none given, one call": accuracy(chat.answers(identifier, False, True)),
        "Kokborok sentences in Bengali script, identified": named.count("trp-Beng") / len(named),
        "Chinese run into Japanese, none given": accuracy(east_asian.answers(identifier, False)),
    }
    return markdown(["Synthetic set", "Right, %"], [[k, percent(v)] for k, v in shares.items()])


def learning_table(folds=5):
    """Each fifth of the reporting half in turn, after learning all the set's other sentences."""
    rows = []
    for pair in LEARNT:
        labelled, after, words = mixed.load(pair), [], 0
        for fold in range(folds):
            rest = [s for number, s in enumerate(labelled.sentences) if number % folds != fold]
            learnt = pylid.learn(mixed.load(pair, "tuning").sentences + rest)
            held = labelled._replace(sentences=labelled.sentences[fold::folds])
            after += held.answers(pylid.Identifier(profiles=learnt), given=True)
            words += learnt.words / folds
        before = labelled.answers(pylid.Identifier(), given=True)
        rows.append([pair, f"{words:,.0f}", percent(accuracy(before)), percent(accuracy(after))])
    return markdown(["Pair", "Words learnt", "Before", "After"], rows)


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
            train = partial(pylid.train, settings=settings, keep_guests=True)
            profiles = [train(tag, plain_counts(tag)) for tag in tags]
            identifier = pylid.Identifier(tags, profiles, settings, shipped=False)
            row.append(percent(accuracy(mixed.load(pair).answers(identifier, given=True))))
        rows.append(row)
    return markdown(["Model", *ABLATED], rows)


TABLES = {
    "pairs": pairs_table,
    "splits": splits_table,
    "synthetic": synthetic_table,
    "learning": learning_table,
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
