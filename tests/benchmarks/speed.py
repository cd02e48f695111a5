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
HEADER = ["Work", "Target", "pylid", "Peer", "Ratio", "Met"]
SIZES = {"100 kB": 10**5, "1 MB": 10**6, "10 MB": 10**7}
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


def throughput(args):
    names = available("identify_many", "fastText", "identify", "py3langid")
    by_unit = medians({"sentences": ("rates", *names), "words": ("tag_rate",)}, args.rounds)
    for work, ours, theirs, unit, target in [
        ("`identify_many`, CPython", "identify_many", "fastText", "sentences", 1.5),
        ("`identify`, one call a sentence", "identify", "py3langid", "sentences", 0.5),
        ("`tag`, pair given, one long text", "tag", "identify_many", "words", 0.1),
    ]:
        rates = by_unit[unit]
        own = rates[ours]
        cells = (f"{theirs} is not installed", "", None)
        if theirs in rates:
            peer = rates[theirs]
            cells = (f"{theirs} {peer:,.0f}", f"{own / peer:.2f}", own >= target * peer)
        yield (work, f"at least {target} ×", f"{own:,.0f} {unit}/s", *cells)


def start(args):
    jobs = {name: ("first_answer", name) for name in available("identify", "py3langid")}
    own, *peer = (figures["seconds"] for figures in medians(jobs, args.rounds).values())
    cells = ("py3langid is not installed", "", None)
    if peer:
        cells = (f"py3langid {peer[0]:.2f} s", f"{own / peer[0]:.2f}", own <= 2 * peer[0])
    yield ("Import and first answer, CPython", "at most 2 ×", f"{own:.2f} s", *cells)


def memory(args):
    for work, job, limit in [
        (f"labelling {args.lines:,} lines", ("memory", "identify_many", args.lines), 300),
        ("tagging 10 MB, none given", ("long_text", "tag", "prose", SIZES["10 MB"]), 1000),
    ]:
        peak = run(*job)["megabytes"]
        yield (
            f"Peak memory, {work}",
            f"at most {limit:,} MB",
            f"{peak:.0f} MB",
            "",
            "",
            peak <= limit,
        )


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
    cells = (f"{two:,.0f} lines/s", f"one job {one:,.0f}", f"{two / one:.2f}")
    yield (work, "at least 1.6 ×", *cells, two >= 1.6 * one)


def browser(_):
    from tests.benchmarks import browser_speed  # needs Playwright

    return browser_speed.measure(workloads.shuffled_sentences())


def scale():
    rows = []
    for name, rate in run("rates", *available("identify_many", "aitchison", *peers.PEERS)).items():
        peak = run("memory", name, 3000)["megabytes"]
        title = {"identify_many": "pylid", "aitchison": "pylid, Aitchison"}.get(name, name)
        rows.append((rate, title, peak))
    cells = [[title, f"{rate:,.0f}", f"{peak:,.0f}"] for rate, title, peak in sorted(rows)[::-1]]
    return markdown(["Identifier", "Sentences/s", "Peak MB after 3,000 sentences"], cells)


def scaling():
    rows = []
    for call, title in CALLS.items():
        for shape, described in SHAPES.items():
            runs = [run("long_text", call, shape, size) for size in SIZES.values()]
            times = [f"{each['seconds']:.3f} s" for each in runs]
            growth = f"{runs[-1]['seconds'] / runs[-2]['seconds']:.1f} ×"
            rows.append([title, described, *times, growth, f"{runs[-1]['megabytes']:.0f} MB"])
    return markdown(["Call", "Text", *SIZES, "1 MB to 10 MB", "Peak at 10 MB"], rows)


ROWS = {part.__name__: part for part in (throughput, start, memory, jobs, browser)}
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
    verdicts = {True: "yes", False: "**no**", None: ""}
    rows = [[*cells, verdicts[met]] for part in chosen for *cells, met in part(args)]
    if rows:
        table = f"{markdown(HEADER, rows)}\n\nMeasured on {report.machine()}."
        report.publish("speed", table, args.update_docs)
    for name, table in TABLES.items():
        if name in args.only:
            report.publish(f"speed-{name}", table(), args.update_docs)


if __name__ == "__main__":
    main()
