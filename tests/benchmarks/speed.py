"""Speed and memory beside the peers, on one thread: python -m tests.benchmarks.speed"""

import gzip
import itertools
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

from tests.benchmarks import corpora, peers, report, workloads
from tests.benchmarks.report import markdown

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"
)
HEADER = ["Work", "pylid", "Beside", "Ratio"]
SIZES = {"1 MB": 10**6, "10 MB": 10**7}
CALLS = {"identify": "`identify`", "aitchison": "`identify`, Aitchison", "tag": "`tag`, none given"}
SHAPES = {"prose": "prose", "word": "one word"}


def run(job, *arguments):
    print("Measuring", job, *arguments, file=sys.stderr)
    command = [sys.executable, "-m", workloads.__name__, job, *map(str, arguments)]
    output = subprocess.check_output(command, cwd=corpora.ROOT, env=os.environ | ONE_THREAD)
    return json.loads(output.splitlines()[-1])


def medians(jobs, rounds):
    """Run the jobs in turn, so that a busy spell falls on all of them alike."""
    runs = [{name: run(*job) for name, job in jobs.items()} for _ in range(rounds)]
    return {
        name: {key: statistics.median(each[name][key] for each in runs) for key in runs[0][name]}
        for name in jobs
    }


def available(*names):
    return [name for name in names if name not in peers.PEERS or peers.PEERS[name].version]


def beside(work, own, peer_name, peer, form, unit):
    """A row of the table. `peer` is None if it is not installed."""
    if peer is None:
        return work, f"{own:{form}} {unit}", f"{peer_name} is not installed", ""
    return work, f"{own:{form}} {unit}", f"{peer_name} {peer:{form}}", f"{own / peer:.2f}"


def throughput(args):
    names = available("identify_many", "two_candidates", "identify", "CLD2", "py3langid")
    rates = medians({"rates": ("rates", *names)}, args.rounds)["rates"]
    for work, ours, theirs in [
        ("`identify_many`", "identify_many", "CLD2"),
        ("The same, given two candidates", "two_candidates", "CLD2"),
        ("`identify`, a call a sentence", "identify", "py3langid"),
    ]:
        yield beside(work, rates[ours], theirs, rates.get(theirs), ",.0f", "sentences/s")


def start(args):
    jobs = {name: ("first_answer", name) for name in available("identify", "py3langid")}
    own, peer, *_ = *(each["seconds"] for each in medians(jobs, args.rounds).values()), None
    yield beside("Import and first answer", own, "py3langid", peer, ".2f", "s")


def long_texts(_):
    tag, identify = (run("long_text", call, "prose", 10**7) for call in ("tag", "identify"))
    work = "`tag`, none given, 10 MB of prose"
    yield beside(work, tag["seconds"], "`identify`", identify["seconds"], ".1f", "s")


def memory(args):
    for work, job in [
        (f"labelling {args.lines:,} lines", ("memory", "identify_many", args.lines)),
        ("tagging one line of 20 million characters", ("long_text", "tag", "prose", 2 * 10**7)),
    ]:
        yield f"Peak memory, {work}", f"{run(*job)['megabytes']:.0f} MB", "", ""


def jobs(args):
    """The whole command, from its start, on a compressed crawl."""
    with tempfile.TemporaryDirectory() as folder:
        texts = itertools.islice(itertools.cycle(workloads.shuffled_sentences()), args.lines)
        with gzip.open(f"{folder}/crawl.jsonl.gz", "wt", 1, "utf-8") as crawl:
            for number, text in enumerate(texts):
                print(json.dumps({"id": number, "doc": {"body": text}}), file=crawl)

        def seconds(count):
            print("Measuring jobs", count, file=sys.stderr)
            command = [sys.executable, "-m", "pylid", "identify", "--file", crawl.name, "--quiet"]
            command += ["--column", "doc.body", "--keep", "fr", "--min-confidence", "0.9"]
            command += ["--jobs", str(count), "--output", f"{folder}/fr.jsonl.gz"]
            started = time.perf_counter()
            subprocess.run(command, check=True, cwd=corpora.ROOT, env=os.environ | ONE_THREAD)
            return time.perf_counter() - started

        rounds = [(seconds(1), seconds(2)) for _ in range(args.rounds)]
    one, two = (args.lines / statistics.median(times) for times in zip(*rounds, strict=True))
    work = f"`--jobs 2`, filtering {args.lines:,} lines of `.jsonl.gz`"
    yield beside(work, two, "one job", one, ",.0f", "lines/s")


def browser(_):
    from tests.benchmarks import browser_speed  # needs Playwright

    return browser_speed.measure(workloads.shuffled_sentences())


def scale():
    rates = run("rates", *available("identify_many", "aitchison", *peers.PEERS))
    titles = {"identify_many": "pylid, `identify_many`", "aitchison": "pylid, Aitchison"}
    rows = [
        [
            titles.get(name, name),
            f"{rates[name] / rates['identify_many']:.2f} ×",
            f"{run('memory', name, 3000)['megabytes']:,.0f}",
        ]
        for name in sorted(rates, key=rates.get, reverse=True)
    ]
    return markdown(["Identifier", "Speed beside pylid's", "Peak MB after 3,000 sentences"], rows)


def scaling():
    rows = []
    for call, title in CALLS.items():
        for shape, described in SHAPES.items():
            runs = [run("long_text", call, shape, size) for size in SIZES.values()]
            times = [f"{each['seconds']:.3f} s" for each in runs]
            growth = f"{runs[-1]['seconds'] / runs[-2]['seconds']:.1f} ×"
            rows.append([title, described, *times, growth, f"{runs[-1]['megabytes']:.0f} MB"])
    return markdown(["Call", "Text", *SIZES, "1 MB to 10 MB", "Peak at 10 MB"], rows)


ROWS = {part.__name__: part for part in (throughput, start, long_texts, memory, jobs, browser)}
TABLES = {"peers": scale, "scaling": scaling}


def main():
    options = report.parser(__doc__)
    options.add_argument("--only", nargs="+", choices=[*ROWS, *TABLES], default=[*ROWS, *TABLES])
    options.add_argument("--rounds", type=int, default=3, help="each rate is the median of these")
    options.add_argument("--lines", type=int, default=1_000_000, help="for memory and jobs")
    args = options.parse_args()
    chosen = [part for name, part in ROWS.items() if name in args.only]
    if args.update_docs and 0 < len(chosen) < len(ROWS):
        options.error(f"the docs' main table needs all of: {' '.join(ROWS)}")
    rows = [row for part in chosen for row in part(args)]
    if rows:
        table = f"{markdown(HEADER, rows)}\n\nMeasured on {report.machine()}."
        report.publish("speed", table, args.update_docs)
    for name, table in TABLES.items():
        if name in args.only:
            report.publish(f"speed-{name}", table(), args.update_docs)


if __name__ == "__main__":
    main()
