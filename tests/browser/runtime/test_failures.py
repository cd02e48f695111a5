"""Each failure gets a plain message and a way on, and the user's text stays."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Host, RecordingHandler, open_identifier, wait_out_a_stall
from tests.browser.runtime.steps import (
    GERMAN,
    expect_to_identify_german,
    expect_verdict,
    label_a_file,
)
from web.tooling import single_file

FAULTS = {
    "no connection": lambda route: route.abort(),
    "not found": lambda route: route.fulfill(status=404),
    "a sign-in page": lambda route: route.fulfill(content_type="text/html", body="<h1>Sign in"),
}


def expect_trouble_then_retry(page, message):
    expect(page.locator("#trouble")).to_contain_text(message)
    expect(page.locator("#text")).to_have_value(GERMAN)
    page.context.unroute_all(behavior="ignoreErrors")
    page.click("#trouble-retry")
    expect_verdict(page, "German")
    expect(page.locator("#trouble")).to_be_hidden()


def open_and_type(page, url):
    page.goto(url)
    page.fill("#text", GERMAN)


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("*.whl", "no connection"),
        ("*.wasm", "not found"),
        ("python-stdlib.bin", "a sign-in page"),
        ("worker.js", "not found"),
        ("pyodide.asm.js", "no connection"),
    ],
)
def test_a_failed_download(page, site, file, fault):
    page.context.route(f"**/{file}", FAULTS[fault])
    open_and_type(page, site)
    expect_trouble_then_retry(page, "could not be downloaded")


@pytest.mark.parametrize("files", [["worker.js", "pyodide.asm.js"], [".whl"]], ids=str)
def test_a_stall_on_any_file_that_starts_python(page, site_files, files):
    page.clock.install()
    with Host(site_files) as host:
        host.stalling = files[0]
        open_and_type(page, host.url)
        for host.stalling in [*files[1:], None]:
            wait_out_a_stall(page, page.locator("#trouble", has_text="stalled"))
            host.stalled.clear()
            page.click("#trouble-retry")
            assert not host.stalling or host.stalled.wait(60)
        expect_verdict(page, "German")


@pytest.mark.parametrize("file", ["app/main.js", "base.css"])
def test_a_stall_on_a_file_of_the_page(page, site_files, file):
    page.clock.install()
    with Host(site_files) as host:
        host.stalling = file
        page.goto(host.url, wait_until="commit")
        assert host.stalled.wait(60)
        alert = page.get_by_role("alert").filter(has_text="could not be downloaded")
        wait_out_a_stall(page, alert)
        expect(alert.get_by_role("link", name="try again")).to_have_attribute("href", host.url)


@pytest.mark.parametrize("share", [0.002, 0.5, 0.999])
def test_a_half_copied_one_file_app(page, site_files, tmp_path, share):
    whole = site_files[single_file.NAME]
    copy = tmp_path / single_file.NAME
    copy.write_bytes(whole[: int(share * len(whole))])
    page.goto(copy.as_uri())
    expect(page.get_by_role("alert")).to_contain_text("incomplete")
    copy.write_text("<h1>A fresh copy</h1>")
    page.get_by_role("link", name="try again").click()
    expect(page.get_by_role("heading")).to_have_text("A fresh copy")


def test_damaged_webassembly(page, site, site_files):
    (wasm,) = (data for name, data in site_files.items() if name.endswith(".wasm"))
    page.context.route("**/*.wasm", lambda route: route.fulfill(body=bytes(len(wasm))))
    open_and_type(page, site)
    expect_trouble_then_retry(page, "could not start")


def test_a_wrong_wasm_type_does_no_harm(page, site_files):
    class WrongType(RecordingHandler):
        def send_header(self, name, value):
            super().send_header(name, value.replace("application/wasm", "text/plain"))

    with Host(site_files, WrongType) as host:
        with page.expect_response("**/*.wasm") as wasm:
            page.goto(host.url)
        assert wasm.value.headers["content-type"] == "text/plain"
        expect_to_identify_german(page)


def test_a_module_of_the_page_that_does_not_load(page, site):
    page.context.route("**/pylid.js", FAULTS["not found"])
    open_and_type(page, site)
    alert = page.get_by_role("alert").filter(has_text="could not be downloaded")
    expect(alert.get_by_role("link")).to_have_attribute("href", site)
    expect(page.locator("#text")).to_have_value(GERMAN)


def test_a_browser_without_webassembly(page, site):
    page.add_init_script("delete window.WebAssembly")
    page.goto(site)
    expect(page.locator("#trouble")).to_contain_text("needs WebAssembly")


def test_a_crashed_worker(page, site):
    open_and_type(page, site)
    expect_verdict(page, "German")
    page.workers[0].evaluate("setTimeout(() => { throw new Error('out of memory'); })")
    expect_trouble_then_retry(page, "stopped unexpectedly")
    label_a_file(page)


def test_a_worker_that_ends_in_silence_is_replaced(page, site):
    page.clock.install()
    open_identifier(page, site)
    with page.workers[0].expect_event("close"):
        page.workers[0].evaluate("setTimeout(() => self.close(), 100)")
    page.evaluate("void (window.lost = pylid.identify('hallo').catch((error) => error.name))")
    page.clock.run_for(11_000)
    assert page.evaluate("lost") == "CrashError"
    assert page.evaluate("text => pylid.identify(text)", GERMAN)["language"] == "de"
    assert page.evaluate("crashes") == ["CrashError"]


def test_the_first_answer_does_not_wait_for_the_file_readers(page, site):
    page.context.route("**/file-readers.bin", FAULTS["no connection"])
    page.goto(site)
    expect(page.locator("#learning")).to_contain_text("could not be downloaded")
    expect_to_identify_german(page)
    page.context.unroute_all()
    page.click("#learning-action")
    label_a_file(page)
