"""Each language's test result: the table in the docs, and the one that the next rebuild ships."""

from collections import Counter, defaultdict

import pylid
from tests.benchmarks import corpora
from tests.benchmarks.outcomes import of_pylid
from tests.benchmarks.report import markdown, percent

# Fewer test lines than this say too little.
FEWEST_LINES = 10


def answers_by_language(half):
    """For each tested language, how often each answer was given to its lines."""
    answers = defaultdict(Counter)
    for name in corpora.TITLES.keys() - set(corpora.LINGUA_SETS[:2]):
        outcome = of_pylid(name, half)
        rows = zip(outcome.corpus.tags, outcome.answers, outcome.right, strict=True)
        for tag, answer, right in rows:
            answers[tag][tag if right else answer] += 1
    tags = sorted(answers.keys() & {language.tag for language in pylid.languages()})
    return {tag: answers[tag] for tag in tags if answers[tag].total() >= FEWEST_LINES}


def page(answers):
    rows = []
    for language in sorted(pylid.languages(), key=lambda language: language.name.casefold()):
        cells = ["not tested", "", ""]
        if given := answers.get(language.tag):
            wrong = sorted((-count, tag) for tag, count in given.items() if tag != language.tag)
            confusion = f"`{wrong[0][1]}`" if wrong else ""
            cells = [percent(given[language.tag] / given.total(), 0), confusion, given.total()]
        rows.append([f"`{language.tag}`", language.name, language.script, language.source, *cells])
    header = ["Tag", "Name", "Script", "Learnt from", "Right, %", "Most often taken for", "Lines"]
    return f"""# Languages

pylid ships {len(rows):,} languages, and {len(answers)} of them have a test. Most of the others were
learnt from one translation of the Bible, and nobody has checked how they do on everyday text.
`pylid languages` and the page give the same list, and search it by other names too.

A language's figure is the share of its lines, over all the [evaluation sets](accuracy.md#method) of
sentences, that `identify` names rightly with every language as a candidate.
`python -m tests.benchmarks.accuracy --update-docs` generates this page.

{markdown(header, rows)}
"""


def publish(half):
    answers = answers_by_language(half)
    rows = (f"{tag}\t{percent(given[tag] / given.total(), 0)}\n" for tag, given in answers.items())
    for path, text in [
        ("docs/languages.md", page(answers)),
        ("profiles/facts/tested.tsv", "tag\tpercent\n" + "".join(rows)),
    ]:
        (corpora.ROOT / path).write_text(text, encoding="utf-8", newline="\n")
