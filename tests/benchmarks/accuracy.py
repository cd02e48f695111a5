"""Accuracy and calibration beside six peers: python -m tests.benchmarks.accuracy"""

import base64
import random
from collections import Counter, defaultdict

import pylid
from tests.benchmarks import corpora, peers, report
from tests.benchmarks.corpora import LINGUA_SETS, TITLES
from tests.benchmarks.outcomes import of_peer, of_pylid
from tests.benchmarks.report import markdown, percent

TARGETS = dict(zip(TITLES, (72, 88, 96.6, 88, 65, 99), strict=True))
TARGETS_AMONG_75 = dict(zip(LINGUA_SETS, (79, 91.5, 97.4), strict=True))
SENTENCE_SETS = ("lingua-sentences", "flores", "tatoeba", "kokborok")
GOOD, GOOD_VARIETIES = 0.9, 170
SURE = 0.99
LOSSES_SHOWN = 8
NONSENSE_TEXTS = 500


def shipped_tags():
    return {language.tag for language in pylid.languages()}


def headline(half, rivals):
    def row(title, candidates, target, ours, theirs):
        return [title, candidates, target, ours + " (missed)" * (float(ours) < target), *theirs]

    rows = []
    for name, target in TARGETS_AMONG_75.items():
        ours = of_pylid(name, half, tuple(corpora.load(name, half).languages))
        theirs = [
            percent(of_peer(peer, name, half).accuracy()) if peer.name == "Lingua" else ""
            for peer in rivals
        ]
        rows.append(row(TITLES[name], "its 75", target, percent(ours.accuracy()), theirs))
    for name, target in TARGETS.items():
        outcomes = [of_pylid(name, half), *(of_peer(peer, name, half) for peer in rivals)]
        ours, *theirs = (percent(outcome.accuracy()) for outcome in outcomes)
        count = len(outcomes[0].corpus.languages)
        title = TITLES[name] + (f", {count} tags" if name in ("flores", "tatoeba") else "")
        rows.append(row(title, "all", target, ours, theirs))
        if name == "flores":
            ours, *theirs = (
                str(sum(share >= GOOD for share in outcome.by_language().values()))
                for outcome in outcomes
            )
            rows.append(row("FLORES varieties at 90% or more", "all", GOOD_VARIETIES, ours, theirs))
    table = markdown(["Set", "Candidates", "Target", "pylid", *(p.name for p in rivals)], rows)
    versions = "".join(f", {peer.distribution} {peer.version}" for peer in rivals)
    return f"{table}\n\npylid {pylid.__version__} with {len(shipped_tags())} languages{versions}."


def own_languages(half, rivals):
    rows = []
    for peer in rivals:
        candidates = tuple(sorted(peer.languages() & shipped_tags()))
        for name in [name for name in TITLES if name != "kokborok"]:
            shared = peer.languages().intersection(corpora.load(name, half).languages)
            outcomes = of_peer(peer, name, half), of_pylid(name, half, candidates)
            shares = [o.accuracy(shared) for o in (*outcomes, of_pylid(name, half))]
            cells = [f"**{percent(s)}**" if s == max(shares) else percent(s) for s in shares]
            rows.append([peer.name, TITLES[name], len(shared), *cells])
    header = ["Peer", "Set", "Languages scored", "Peer's accuracy"]
    return markdown([*header, "pylid, the peer's candidates", "pylid, all candidates"], rows)


def losses(half, rivals):
    rows = []
    for name in SENTENCE_SETS[:-1]:
        theirs = {peer.name: of_peer(peer, name, half).by_language() for peer in rivals}
        gaps = []
        for tag, ours in of_pylid(name, half).by_language().items():
            best = max(theirs, key=lambda peer, tag=tag: theirs[peer][tag])
            if theirs[best][tag] - ours >= 0.1:
                gaps.append((ours - theirs[best][tag], tag, ours, best))
        worst = [
            f"`{tag}` {percent(ours, 0)} ({best} {percent(theirs[best][tag], 0)})"
            for _, tag, ours, best in sorted(gaps)[:LOSSES_SHOWN]
        ]
        rows.append([TITLES[name], len(gaps), ", ".join(worst)])
    return markdown(["Set", "Languages where a peer leads by 10 points", "The widest gaps"], rows)


def confidence(half, _):
    rows = [["Target on Lingua's sets", "at most 0.04", "", "at least 98.5"]]
    for name in LINGUA_SETS:
        outcome = of_pylid(name, half)
        sure = outcome.confidences >= SURE
        shares = percent(sure.mean()), percent(outcome.right[sure].mean(), 2)
        rows.append([TITLES[name], f"{outcome.calibration_error():.3f}", *shares])
    header = [
        "Set",
        "Expected calibration error",
        "Answers at 0.99 or more, %",
        "Right of those, %",
    ]
    return markdown(header, rows)


def nonsense():
    """Seeded texts in no language."""
    rng = random.Random(0)

    def words(letters, lengths):
        count = rng.randint(1, 4)
        return " ".join(
            "".join(rng.choices(letters, k=rng.randint(*lengths))) for _ in range(count)
        )

    linear_b = [chr(point) for point in range(0x10000, 0x1000C)]
    makers = {
        "Keyboard mashing": lambda: words(rng.choice(["asdfghjkl", "sdfjklh", "zxcvbnm"]), (6, 14)),
        "Random letters": lambda: words("abcdefghijklmnopqrstuvwxyz", (6, 14)),
        "Hexadecimal hashes": lambda: rng.randbytes(rng.choice([16, 20, 32])).hex(),
        "Base64": lambda: base64.b64encode(rng.randbytes(rng.randint(12, 90))).decode(),
        "A script with no profile": lambda: words(linear_b, (2, 6)),
    }
    return {kind: [make() for _ in range(NONSENSE_TEXTS)] for kind, make in makers.items()}


def undetermined(half, _):
    def row(title, wanted, texts, languages=None):
        answers = pylid.identify_many(texts, languages=languages).languages
        return [title, wanted, len(texts), percent(answers.count("und") / len(texts), 2)]

    rows = [
        row(
            f"{TITLES[name]}, in shipped languages",
            "at most 0.5",
            corpora.load(name, half).only(shipped_tags()).texts,
        )
        for name in SENTENCE_SETS
    ]
    rows += [row(f"{kind} (synthetic)", "100", texts) for kind, texts in nonsense().items()]
    sentences = corpora.load("lingua-sentences", half)
    for title, wanted, tags in [
        ("Turkish", "100", {"tr"}),
        ("English and German", "0", {"en", "de"}),
    ]:
        texts = sentences.only(tags).texts
        rows.append(row(f"{title} sentences, given `en` and `de`", wanted, texts, ["en", "de"]))
    return markdown(["Texts", "Wanted, %", "Number", "`und`, %"], rows)


def languages_page(half):
    answers, sets = defaultdict(Counter), defaultdict(dict)
    for name in SENTENCE_SETS:
        outcome = of_pylid(name, half)
        for tag, answer, right in zip(
            outcome.corpus.tags, outcome.answers, outcome.right, strict=True
        ):
            answers[tag][tag if right else answer] += 1
            sets[tag][TITLES[name].split()[0].replace("Kokborok", "SMOL")] = None
    rows = []
    for language in sorted(pylid.languages(), key=lambda language: language.name.casefold()):
        given = answers[language.tag]
        cells = ["no independent test", "", ""]
        if total := given.total():
            wrong = [(tag, count) for tag, count in given.most_common() if tag != language.tag]
            confusion = f"`{wrong[0][0]}` {percent(wrong[0][1] / total)}" if wrong else "none"
            tested_on = f"{total} ({', '.join(sets[language.tag])})"
            cells = [percent(given[language.tag] / total), confusion, tested_on]
        rows.append([f"`{language.tag}`", language.name, language.autonym, language.script, *cells])
    tested = sum(bool(row[-1]) for row in rows)
    header = ["Tag", "Name", "Autonym", "Script", "Accuracy, %", "Main confusion, %", "Sentences"]
    return f"""# Languages

pylid ships {len(rows)} languages, and {tested} of them have an independent test.

Accuracy is the share of a language's test sentences that `identify` names rightly, with every
language as a candidate and `und` counted wrong. The main confusion is the commonest wrong answer.
The sentences are the {half} half of each set named; [accuracy.md](accuracy.md) describes them.
Tatoeba's are short, and so harder. Some languages were trained on text from the same project as
FLORES, which flatters their figure.

`python -m tests.benchmarks.accuracy --update-docs` generates this page.

{markdown(header, rows)}
"""


TABLES = {
    "accuracy": headline,
    "own-languages": own_languages,
    "losses": losses,
    "confidence": confidence,
    "undetermined": undetermined,
}


def main():
    options = report.parser(__doc__)
    options.add_argument("--half", choices=corpora.HALVES, default="reporting")
    options.add_argument("--no-peers", action="store_true", help="measure pylid alone")
    options.add_argument("--only", nargs="+", choices=[*TABLES, "languages"], metavar="TABLE")
    args = options.parse_args()
    if args.update_docs and (args.half != "reporting" or args.no_peers):
        options.error("the docs give the reporting half, beside the peers")
    rivals = [] if args.no_peers else peers.installed()
    for name, table in TABLES.items():
        if name in (args.only or TABLES) and (rivals or table not in (own_languages, losses)):
            report.publish(name, table(args.half, rivals), args.update_docs)
    if args.update_docs and "languages" in (args.only or ["languages"]):
        path = corpora.ROOT / "docs" / "languages.md"
        path.write_text(languages_page(args.half), encoding="utf-8", newline="\n")
    elif "languages" in (args.only or ()):
        print(languages_page(args.half))


if __name__ == "__main__":
    main()
