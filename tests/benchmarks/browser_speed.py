"""Speed, download size and memory in Chromium: python -m tests.benchmarks.browser_speed"""

import gzip
import hashlib
import json
import statistics
import time
from typing import NamedTuple

import pylid
from tests.benchmarks.workloads import TURN, WARM_UP, shuffled_sentences
from tests.browser.harness import BLANK_PAGE, Host, chromium, open_identifier, whole_wheel
from web.tooling import downloads, output, site
from web.tooling.workspace import CACHE, files_under

STARTS = 5
KEYSTROKES = 200
CALLS = 10_000

STOCK_WORKER = b"""
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";
const pyodide = await loadPyodide({ createPyodideModule, packages: ["numpy", "micropip"] });
pyodide.pyimport("numpy");
pyodide.pyimport("micropip");
postMessage("ready");
"""
STOCK_PAGE = b"""<script>
window.answered = new Promise((resolve, reject) => {
  const worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = () => resolve(performance.now());
  worker.onerror = ({ message }) => reject(new Error(message));
});
</script>"""
# Types before the page's own scripts run, and notes when the verdict names the language.
TYPE_AT_ONCE = """
window.answered = new Promise((resolve) => {
  new MutationObserver(() => {
    const box = document.getElementById("text");
    if (box && !box.value) box.value = "Wir treffen uns morgen vor dem Bahnhof.";
    if (document.getElementById("verdict")?.textContent.includes("German")) {
      resolve(performance.now());
    }
  }).observe(document, { childList: true, subtree: true });
});
"""
# From the key going down to the end of the frame that draws the new words.
TIME_KEYSTROKES = """() => {
  window.delays = [];
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const since = pressed;
    pressed = undefined;
    const note = () => delays.push(performance.now() - since);
    if (since) requestAnimationFrame(() => setTimeout(note));
  }).observe(document.getElementById("words"), { childList: true, subtree: true });
}"""
TIME_BATCHES = """async (json) => {
  const [warmUp, ...turns] = JSON.parse(json);
  const { eld } = await import("./eld/entries/static.large.js");
  const sides = [pylid.identifyMany, (texts) => texts.map((text) => eld.detect(text).language)];
  for (const identifyMany of sides) await identifyMany(warmUp);
  const taken = [0, 0];
  for (const texts of turns) {
    for (const [side, identifyMany] of sides.entries()) {
      const start = performance.now();
      await identifyMany(texts);
      taken[side] += performance.now() - start;
    }
  }
  return taken.map((milliseconds) => (1000 * turns.flat().length) / milliseconds);
}"""
CALL_IN_TURN = """async (texts) => {
  const calls = [
    pylid.identify,
    pylid.tag,
    pylid.explain,
    (text) => pylid.identify(text, { method: "aitchison" }),
  ];
  for (const [index, text] of texts.entries()) await calls[index % calls.length](text);
}"""
HEAP_PROBE = b"\nself.heapBytes = () => pyodide._module.HEAP8.length;"


class Row(NamedTuple):
    work: str
    pylid: str
    beside: str = ""
    ratio: str = ""


def measure(sentences):
    """The browser's rows of the speed table, from shuffled sentences in many languages."""
    site.build(CACHE / "dist")
    files = output.read(CACHE / "dist")
    with chromium() as browser:
        return [
            start_up(browser, files),
            *download_size(browser, files),
            keystrokes(browser, files, sentences),
            batches(browser, files, sentences),
            heap(browser, files, sentences),
        ]


def start_up(browser, files):
    def seconds(url, script=""):
        with browser.new_context() as context:
            context.add_init_script(script)
            page = context.new_page()
            page.goto(url)
            return page.evaluate("answered") / 1000

    with Host(files) as ours, Host(stock_pyodide()) as stock:
        # The first round only has the servers compress their files.
        rounds = [(seconds(ours.url, TYPE_AT_ONCE), seconds(stock.url)) for _ in range(STARTS + 1)]
    own, peer = map(statistics.median, zip(*rounds[1:], strict=True))
    figures = f"{own:.2f} s", f"stock Pyodide {peer:.2f} s", f"{own / peer:.2f}"
    return Row("Page open to first answer", *figures)


def stock_pyodide():
    """Pyodide, NumPy and micropip as their makers publish them."""
    folder = downloads.pyodide()
    files = {path.name.replace(".mjs", ".js"): path.read_bytes() for path in folder.glob("*.mjs")}
    for path in [folder / "pyodide.asm.wasm", folder / "python_stdlib.zip"]:
        files[path.name] = path.read_bytes()
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    for wheel in downloads.wheels("core"):
        files[wheel.name] = wheel.read_bytes()
        digest = hashlib.sha256(files[wheel.name]).hexdigest()
        lock["packages"][wheel.name.split("-")[0]].update(file_name=wheel.name, sha256=digest)
    lock_file = json.dumps(lock).encode()
    page = BLANK_PAGE + STOCK_PAGE
    return {**files, "pyodide-lock.json": lock_file, "worker.js": STOCK_WORKER, "index.html": page}


def download_size(browser, files):
    with Host(files) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(host.url)
        page.wait_for_selector("#readiness[data-state=ready]", timeout=120_000)
        paths = [request.path for request in host.requests]
        sizes = [len(gzip.compress(host.find(path).data, 6)) for path in paths]
    # The second stage is asked for after the first answer.
    early = next(number for number, path in enumerate(paths) if path.endswith("model-2.bin"))
    return [
        Row("Download before the first answer, gzipped", megabytes(sum(sizes[:early]))),
        Row("Whole first visit, gzipped", megabytes(sum(sizes))),
        Row("The wheel", megabytes(len(files[whole_wheel(files)]))),
    ]


def keystrokes(browser, files, sentences):
    """Type the end of 500-character texts, each in one language, at a fast typist's pace."""
    by_language = {}
    for text, language in zip(sentences, pylid.identify_many(sentences).languages, strict=True):
        by_language.setdefault(language, []).append(text)
    texts = [" ".join(by_language[language])[:500] for language in ("en", "de", "ru", "tr", "hi")]
    typed = KEYSTROKES // len(texts)
    with Host(files) as host, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(host.url)
        page.wait_for_selector("html[data-complete]", timeout=120_000)
        page.evaluate(TIME_KEYSTROKES)
        for text in texts:
            page.fill("#text", text[:-typed])
            time.sleep(1)
            for character in text[-typed:]:
                page.keyboard.down("Shift")  # Letters that are not on a US keyboard press no key.
                page.keyboard.insert_text(character)
                page.keyboard.up("Shift")
                time.sleep(0.12)
        delay = statistics.quantiles(page.evaluate("delays"), n=20)[-1]
    work = "Keystroke to result, 500 characters, 95th percentile"
    return Row(work, f"{delay:.0f} ms")


def batches(browser, files, sentences):
    folder = downloads.node_tools() / "eld" / "src"
    eld = {f"eld/{p.relative_to(folder).as_posix()}": p.read_bytes() for p in files_under(folder)}
    turns = [sentences[start : start + TURN] for start in range(WARM_UP, len(sentences), TURN)]
    with Host({**files, **eld, "blank.html": BLANK_PAGE}) as host, browser.new_context() as context:
        page = context.new_page()
        open_identifier(page, host.url)
        own, peer = page.evaluate(TIME_BATCHES, json.dumps([sentences[:WARM_UP], *turns]))
    figures = f"{own:,.0f} sentences/s", f"eld (large) {peer:,.0f}", f"{own / peer:.2f}"
    return Row("`identifyMany`, Chromium", *figures)


def heap(browser, files, sentences):
    (worker,) = (name for name in files if name.endswith("/worker.js"))
    probed = {**files, worker: files[worker] + HEAP_PROBE, "blank.html": BLANK_PAGE}
    with Host(probed) as host, browser.new_context() as context:
        page = context.new_page()
        open_identifier(page, host.url, early=True)  # As the page does, which loads every table.
        page.evaluate("pylid.loadRest().then(pylid.loadFileReaders)")
        sizes = []
        for texts in (sentences[:1000], sentences[1000:][:CALLS]):
            page.evaluate(CALL_IN_TURN, texts)
            sizes.append(page.workers[0].evaluate("heapBytes()"))
    before, after = sizes
    work = f"WebAssembly heap, the whole model, before and after {CALLS:,} calls"
    return Row(work, f"{megabytes(before, 0)}, {megabytes(after, 0)}")


def megabytes(size, digits=1):
    return f"{size / 1e6:.{digits}f} MB"


if __name__ == "__main__":
    for row in measure(shuffled_sentences()):
        print(*filter(None, row), sep=" | ")
