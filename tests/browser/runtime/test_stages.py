"""The page answers from a small model first, and the rest follows in one order for everybody."""

import gzip
import pkgutil
import re
import zipfile

import pytest
from playwright.sync_api import expect

import pylid
from tests.browser.harness import BLANK_PAGE, Host, open_identifier, wait_out_a_stall
from tests.browser.runtime.steps import (
    GERMAN,
    SAVE_DATA,
    choose_a_file,
    expect_file_rows,
    expect_readiness,
    expect_to_identify_german,
    expect_verdict,
    open_view,
)
from tests.browser.views.actions import pick
from web.tooling import downloads

CORNISH = "Yth esov vy ow mos dhe'n dre hedhyw, mes ny gonvedhav henna."  # Model-written.
LATER_FILES = ["model-2.bin", "model-3.bin", "file-readers.bin"]
NOT_IN_THE_BROWSER = ("pylid.__main__", "pylid.cli")
MISSING_EXTRA = re.compile("No module named '(pyarrow|spacy)'")


@pytest.fixture
def host(site_files):
    with Host({**site_files, "blank.html": BLANK_PAGE}) as host:
        yield host


def later_files_fetched(host):
    names = (request.path.rpartition("/")[2] for request in host.requests)
    return [name for name in names if name in LATER_FILES]


def gzipped_bytes_fetched(host, but=()):
    paths = (request.path for request in host.requests if not request.path.endswith(but))
    return sum(len(gzip.compress(host.find(path).data, 6)) for path in paths)


def test_a_host_that_stalls_after_the_first_stage_still_gives_a_working_page(page, host):
    page.clock.install()
    host.stalling = "model-2.bin"
    page.goto(host.url)
    expect_to_identify_german(page)
    assert host.stalled.wait(60)
    assert later_files_fetched(host) == ["model-2.bin"]
    assert gzipped_bytes_fetched(host, but="model-2.bin") <= 10_500_000
    expect(page.locator("#readiness")).to_have_text("Still learning")

    page.select_option("#method", "aitchison")
    page.fill("#text", "Мы встретимся завтра утром перед вокзалом, если вы не возражаете.")
    expect_verdict(page, "Russian")
    page.select_option("#method", "words")
    page.fill("#text", CORNISH)
    expect(page.locator("#words")).to_contain_text("gonvedhav")
    expect(page.locator("#verdict")).not_to_contain_text("Cornish")
    pick(page, "Cornish")
    expect_verdict(page, "Not sure yet")
    page.click("#identify-picker .chip")
    choose_a_file(page)

    wait_out_a_stall(page, page.locator("#learning", has_text="stalled"))
    expect(page.locator("#file-rows tr")).to_have_count(0)
    host.stalling = None
    page.click("#learning-action")
    expect_file_rows(page)
    open_view(page, "identify")
    expect_verdict(page, "Cornish")
    expect(page.locator("#learning")).to_be_hidden()
    assert later_files_fetched(host) == ["model-2.bin", *LATER_FILES]


def test_under_save_data_the_last_stage_is_asked_for_once(new_context, host):
    page = new_context().new_page()
    page.add_init_script(SAVE_DATA)
    page.goto(host.url)
    question = page.locator("#learning", has_text="save data")
    question.get_by_role("button", name="Not now").click()
    expect(question).to_be_hidden()
    page.click("#learning-resume")
    question.get_by_role("button", name="Not now").click()
    expect_to_identify_german(page)
    assert later_files_fetched(host) == ["model-2.bin"]

    choose_a_file(page)
    question.get_by_role("button", name="Download").click()
    expect_file_rows(page)
    expect_readiness(page, "ready")
    assert later_files_fetched(host) == LATER_FILES
    assert gzipped_bytes_fetched(host) <= 35_000_000

    page.reload()
    expect_readiness(page, "ready")


def test_an_early_identifier_takes_no_stage_but_its_own_whole_ones(page, host, site_files):
    open_identifier(page, host.url, early=True)
    assert page.evaluate("pylid.complete") is False
    assert later_files_fetched(host) == []
    load_rest = "pylid.loadRest({ onStage: () => stages++ }).catch((error) => error.message)"
    page.evaluate("window.stages = 0")
    (last,) = (name for name in site_files if name.endswith("model-3.bin"))
    others = {name: data for name, data in site_files.items() if name != last}

    host.publish({**others, "assets/another-release/model-3.bin": site_files[last]})
    assert "reload the page" in page.evaluate(load_rest)
    host.publish({**others, last: site_files[last][:1000].ljust(len(site_files[last]), b"\0")})
    assert "damaged" in page.evaluate(load_rest)
    assert page.evaluate("[stages, pylid.complete]") == [1, False]
    assert page.evaluate("text => pylid.identify(text)", GERMAN)["language"] == "de"

    host.publish(site_files)
    assert page.evaluate(load_rest) is None
    assert page.evaluate("[stages, pylid.complete, crashes]") == [2, True, []]
    found, expected = (
        page.evaluate("text => pylid.identify(text)", CORNISH),
        pylid.identify(CORNISH),
    )
    assert found["language"] == expected.language
    assert found["confidence"] == pytest.approx(expected.confidence, abs=1e-4)


def test_with_the_readers_every_module_imports_in_the_pruned_python(page, host, site_files):
    own = [module.name for module in pkgutil.walk_packages(pylid.__path__, "pylid.")]
    libraries = [
        name.split("/")[0]
        for wheel in downloads.wheels("readers")
        for name in zipfile.ZipFile(wheel).namelist()
        if name.endswith("/__init__.py") and name.count("/") == 1
    ]
    (worker,) = (name for name in site_files if name.endswith("/worker.js"))
    probe = b"\nself.load = (name) => void pyodide.pyimport(name);"
    host.publish({**site_files, worker: site_files[worker] + probe, "blank.html": BLANK_PAGE})
    open_identifier(page, host.url, early=True)
    page.evaluate("pylid.loadFileReaders()")
    failures = page.workers[0].evaluate(
        """(names) => names.flatMap((name) => {
          try { return load(name) ?? []; } catch (error) { return `${name}: ${error.message}`; }
        })""",
        [name for name in own + libraries if not name.startswith(NOT_IN_THE_BROWSER)],
    )
    assert "openpyxl" in libraries
    assert [failure for failure in failures if not MISSING_EXTRA.search(failure)] == []
