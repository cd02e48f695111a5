"""Accuracy and calibration beside six peers: python -m tests.benchmarks.accuracy"""

import numpy as np

import pylid
from tests.benchmarks import corpora, languages_page, mixtures, peers, report, rubbish
from tests.benchmarks.corpora import LINGUA_SETS, TITLES
from tests.benchmarks.outcomes import SURE, of_identifier, of_peer, of_pylid
from tests.benchmarks.report import markdown, percent

SHARED_SETS = (*LINGUA_SETS, "flores", "tatoeba")
LOSSES_SHOWN = 8


def shipped_tags():
    return {language.tag for language in pylid.languages()}


def headline(half, rivals):
    rows = []
    for name, title in TITLES.items():
        outcomes = [of_pylid(name, half), *(of_peer(peer, name, half) for peer in rivals)]
        count = len(outcomes[0].corpus.languages)
        rows.append([title, count, *(percent(outcome.accuracy()) for outcome in outcomes)])
    table = markdown(["Set", "Languages", "pylid", *(peer.name for peer in rivals)], rows)
    versions = "".join(f", {peer.distribution} {peer.version}" for peer in rivals)
    return f"{table}\n\npylid {pylid.__version__}{versions}."


def own_languages(half, rivals):
    rows = []
    for peer in rivals:
        candidates = tuple(sorted(peer.languages() & shipped_tags()))
        for name in SHARED_SETS:
            shared = peer.languages().intersection(corpora.load(name, half).languages)
            outcomes = of_peer(peer, name, half), of_pylid(name, half, candidates)
            shares = [o.accuracy(shared) for o in (*outcomes, of_pylid(name, half))]
            cells = [f"**{percent(s)}**" if s == max(shares) else percent(s) for s in shares]
            rows.append([peer.name, TITLES[name], len(shared), *cells])
    header = ["Peer", "Set", "Languages scored", "Peer's accuracy"]
    return markdown([*header, "pylid, the peer's candidates", "pylid, all candidates"], rows)


def losses(half, rivals):
    rows = []
    for name in ("lingua-sentences", "flores", "tatoeba", "social"):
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


def mixed(half, _):
    rows = []
    for title, corpus in [
        ("Mixed sentences", mixtures.sentences(half)),
        ("Six tokens of those", mixtures.lines(half)),
        ("Documents, 55% in one language and 45% in another", mixtures.documents(half)),
    ]:
        outcome = of_identifier(pylid.Identifier(), corpus)
        largest = [next(iter(pylid.tag(text).languages), "und") for text in corpus.texts]
        shares = outcome.right.mean(), np.mean(np.array(largest) == outcome.answers)
        rows.append([title, len(corpus.texts), *map(percent, shares)])
    header = ["Texts", "Number", "Names the language of most words, %"]
    return markdown([*header, "Agrees with `tag`'s largest share, %"], rows)


def confidence(half, _):
    rows = []
    for name, title in TITLES.items():
        outcome = of_pylid(name, half)
        shares = np.mean(outcome.confidences >= SURE), outcome.sure_and_wrong()
        figures = *map(percent, shares), percent(outcome.undetermined())
        rows.append([title, f"{outcome.calibration_error():.3f}", *figures])
    header = ["Set", "Calibration error", "At 0.9 or more, %", "Wrong at 0.9 or more, %"]
    return markdown([*header, "`und`, %"], rows)


def undetermined(half, _):
    def row(title, texts, languages=None):
        found = pylid.identify_many(texts, languages=languages)
        shares = found.languages.count("und") / len(texts), np.mean(found.confidences >= SURE)
        return [title, len(texts), *map(percent, shares)]

    unknown, sentences = corpora.load("unknown", half), corpora.load("lingua-sentences", half)
    rows = [
        row(f"{len(unknown.languages)} languages that pylid lacks", unknown.texts),
        row("Turkish sentences, given `en,de`", sentences.only({"tr"}).texts, "en,de"),
        *(row(f"{kind} (synthetic)", texts) for kind, texts in rubbish.kinds(half).items()),
    ]
    return markdown(["Texts", "Number", "`und`, %", "An answer at 0.9 or more, %"], rows)


TABLES = {
    "accuracy": headline,
    "own-languages": own_languages,
    "losses": losses,
    "mixed": mixed,
    "confidence": confidence,
    "undetermined": undetermined,
}


def main():
    options = report.parser(__doc__)
    options.add_argument("--half", choices=corpora.HALVES, default="reporting")
    options.add_argument("--no-peers", action="store_true", help="measure pylid alone")
    options.add_argument("--only", nargs="+", choices=TABLES, metavar="TABLE")
    args = options.parse_args()
    if args.update_docs and (args.half != "reporting" or args.no_peers):
        options.error("the docs give the reporting half, beside the peers")
    rivals = [] if args.no_peers else peers.installed()
    for name, table in TABLES.items():
        if name in (args.only or TABLES) and (rivals or table not in (own_languages, losses)):
            report.publish(name, table(args.half, rivals), args.update_docs)
    if args.update_docs and not args.only:
        languages_page.publish(args.half)


if __name__ == "__main__":
    main()
