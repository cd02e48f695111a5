"""The Aitchison classifier beside simpler distances: python -m tests.benchmarks.aitchison"""

import random
from collections import defaultdict

import numpy as np

import pylid
from profiles.spellings import KEYBOARDS, mashing
from pylid.aitchison import geometry
from pylid.catalogue import shipped
from tests.benchmarks import corpora, outcomes, report
from tests.benchmarks.corpora import TITLES
from tests.benchmarks.report import markdown, percent

SIX = ("en", "de", "tr", "ro", "hu", "nl")
BANDS = {"Under 50": range(50), "50 to 150": range(50, 151), "Over 150": range(151, 10**6)}
PAPER = ["The paper, on its own texts", "84.0", "95.6", "100"]


def banded(half):
    """FLORES by length. It has few short sentences, so each is also cut to 20-49 characters."""
    rng = random.Random(0)
    corpus = corpora.load("flores", half).only(SIX)
    rows = list(zip(corpus.tags, corpus.texts, strict=True))
    rows += [(tag, text[: rng.randint(20, 49)]) for tag, text in rows if len(text) >= 50]
    return {name: [row for row in rows if len(row[1]) in band] for name, band in BANDS.items()}


def winners(identifier, text):
    """Each reading's answer. All of them compare the same letters and bigrams."""
    comparison = identifier.aitchison.compare(text, np.array([tag in SIX for tag in shipped()]))
    kinds = comparison.letters, comparison.bigrams

    def plain(distance):
        closed = [map(geometry.closure, (kind.text, kind.references)) for kind in kinds]
        return sum(distance(*pair) for pair in closed)

    scores = {
        "Euclidean, on frequencies": plain(geometry.euclidean_distance),
        "Manhattan, on frequencies": plain(geometry.manhattan_distance),
        "Aitchison, no bonus": sum(kind.distances for kind in kinds),
    }
    return {name: comparison.languages[each.argmin()].tag for name, each in scores.items()} | {
        "**Aitchison, with the bonus**": identifier.identify(text, method="aitchison").language,
        "The words method": identifier.identify(text).language,
    }


def six_languages(half, settings):
    identifier = pylid.Identifier([f"{tag}-Latn" for tag in SIX], settings=settings)
    bands = banded(half)
    right = defaultdict(lambda: dict.fromkeys(bands, 0))
    for band, rows in bands.items():
        for tag, text in rows:
            for reading, answer in winners(identifier, text).items():
                right[reading][band] += answer == tag
    rows = [
        [reading, *(percent(count / len(bands[band])) for band, count in counts.items())]
        for reading, counts in right.items()
    ]
    header = [f"{band} ({len(rows)} texts)" for band, rows in bands.items()]
    return markdown(["Reading", *header], [*rows, PAPER])


def all_languages(half, settings):
    rows = []
    for name in (*corpora.LINGUA_SETS, "flores"):
        corpus = corpora.load(name, half)
        outcome = outcomes.of_identifier(pylid.Identifier(settings=settings), corpus, "aitchison")
        shares = map(percent, (outcome.accuracy(), outcome.undetermined()))
        rows.append([TITLES[name], *shares, f"{outcome.calibration_error():.3f}"])
    return markdown(["Set", "Accuracy, %", "`und`, %", "Expected calibration error"], rows)


def refusals(half, settings):
    identifier, flores = pylid.Identifier(settings=settings), corpora.load("flores", half)
    keys = list(mashing(KEYBOARDS["Latn"], 3000))
    others = {tag for tag, each in shipped().items() if each.script == "Latn"} - {"en", "es"}
    cases = [
        ("FLORES in English and Spanish, given `en,es`", flores.only({"en", "es"}).texts, "en,es"),
        ("FLORES in German, given `en,es`", flores.only({"de"}).texts, "en,es"),
        (
            "FLORES in any other Latin-script language, given `en,es`",
            flores.only(others).texts[::5],
            "en,es",
        ),
        (
            "Three words of generated keyboard mashing",
            map(" ".join, zip(*[iter(keys)] * 3, strict=False)),
            None,
        ),
        ("Languages that pylid lacks", corpora.load("unknown", half).texts, None),
    ]
    rows = []
    for title, texts, languages in cases:
        found = identifier.identify_many(texts, languages=languages, method="aitchison")
        rows.append([title, percent(found.languages.count("und") / len(found))])
    return markdown(["Texts", "`und`, %"], rows)


def main():
    options = report.parser(__doc__)
    options.add_argument("--half", choices=corpora.HALVES, default="reporting")
    options.add_argument("--settings", type=pylid.Settings.load, metavar="PATH")
    args = options.parse_args()
    tables = {"aitchison": six_languages, "aitchison-all": all_languages, "aitchison-und": refusals}
    for name, table in tables.items():
        report.publish(name, table(args.half, args.settings), args.update_docs)


if __name__ == "__main__":
    main()
