"""The timed jobs of the speed benchmark. Each runs in a new process, and prints its figures.

    python -m tests.benchmarks.workloads JOB ARGUMENT...

pylid and the peers are imported inside the jobs, so that each pays for its own start-up.
"""

import json
import random
import sys
import time
from collections import Counter
from itertools import cycle, islice

from tests.benchmarks import corpora, peers

WARM_UP = 1000
TURN = 2000
SHORT_TURNS = {"Lingua": 200}
FIRST_TEXT = "Wir treffen uns morgen vor dem Bahnhof."
PAIR = ("en", "de")


def shuffled_sentences(languages=None):
    corpus = corpora.load("lingua-sentences", "both")
    sentences = list((corpus.only(languages) if languages else corpus).texts)
    random.Random(0).shuffle(sentences)
    return sentences


def peak_megabytes():
    """This process's own peak. On Linux, `ru_maxrss` would start from its parent's."""
    try:
        with open("/proc/self/status") as status:
            return next(int(line.split()[1]) for line in status if "VmHWM" in line) * 1024 / 1e6
    except FileNotFoundError:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def seconds(work, argument, clock=time.process_time):
    """CPU time by default: on one thread it is the wall time, less what other programs took."""
    start = clock()
    work(argument)
    return clock() - start


def labeller(name):
    """A function from texts to their languages."""
    if name in peers.PEERS:
        identify = peers.PEERS[name].load().identify
        return lambda texts: [identify(text) for text in texts]
    import pylid

    return {
        "identify_many": lambda texts: pylid.identify_many(texts).languages,
        "two_candidates": lambda texts: pylid.identify_many(texts, languages=PAIR).languages,
        "identify": lambda texts: [pylid.identify(text).language for text in texts],
        "aitchison": lambda texts: pylid.identify_many(texts, method="aitchison").languages,
    }[name]


def rates(*names):
    """Sentences a second. The identifiers take turns, so that a busy spell falls on all alike.

    Each sees a sentence once. Those that load the models are not timed, or seen again.
    """
    sentences = shuffled_sentences()
    labellers = {name: labeller(name) for name in names}
    for label in labellers.values():
        label(sentences[:WARM_UP])
    taken, counts = Counter(), Counter()
    for start in range(WARM_UP, len(sentences), TURN):
        for name, label in labellers.items():
            texts = sentences[start : start + TURN][: SHORT_TURNS.get(name)]
            taken[name] += seconds(label, texts)
            counts[name] += len(texts)
    return {name: counts[name] / taken[name] for name in names}


def first_answer(name):
    return {
        "seconds": seconds(lambda texts: labeller(name)(texts), [FIRST_TEXT], time.perf_counter)
    }


def memory(name, lines):
    labeller(name)(islice(cycle(shuffled_sentences()), int(lines)))
    return {"megabytes": peak_megabytes()}


def long_text(call, shape, size):
    """One text of `size` characters: English and German prose, or its letters with no break."""
    import pylid

    text = " ".join(shuffled_sentences(PAIR)) + " "
    if shape == "word":
        text = "".join(filter(str.isalpha, text)).lower()
    text = (text * (int(size) // len(text) + 1))[: int(size)]
    work = {
        "identify": pylid.identify,
        "aitchison": lambda text: pylid.identify(text, method="aitchison"),
        "tag": lambda text: pylid.tag(text).spans,
    }[call]
    work(text[:1000])
    return {"seconds": seconds(work, text), "megabytes": peak_megabytes()}


JOBS = {job.__name__: job for job in (rates, first_answer, memory, long_text)}

if __name__ == "__main__":
    print(json.dumps(JOBS[sys.argv[1]](*sys.argv[2:])))
