"""Nothing that the user types, opens or teaches causes a request, and none can go elsewhere."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import Host
from tests.browser.runtime.steps import (
    GERMAN,
    expect_readiness,
    expect_to_identify_german,
    label_a_file,
    open_view,
    teach_a_language,
)
from tests.browser.runtime.texts import SENTENCES
from web.tooling import single_file

# Every way out that a page or a worker has in common. The target is a server of the test's own.
TRY_TO_REACH = """async (url) => {
  const violations = [];
  addEventListener("securitypolicyviolation", (event) => violations.push(event.effectiveDirective));
  await fetch(url, { mode: "no-cors" }).catch(() => {});
  await import(`${url}module.js`).catch(() => {});
  await new Promise((resolve) => (new WebSocket(url.replace("http", "ws")).onerror = resolve));
  await new Promise((resolve) => setTimeout(resolve, 100));
  return violations;
}"""
STORED_DATA = """async () => {
  const settled = (query) => new Promise((done) => (query.onsuccess = () => done(query.result)));
  const stored = [location.href, history.state, document.cookie, localStorage, sessionStorage];
  for (const { name } of await indexedDB.databases()) {
    const database = await settled(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      stored.push(await settled(database.transaction(store).objectStore(store).getAll()));
    }
  }
  return JSON.stringify(stored);
}"""


def type_in_several_scripts(page):
    for language in ("de", "ru", "ar", "hi", "zh", "th", "am"):
        page.fill("#text", SENTENCES[language])
        expect(page.locator(f'#words [lang="{language}"]').first).to_be_visible()


@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_no_request_is_caused_by_text(new_context, site_files, service_workers):
    context = new_context(service_workers=service_workers)
    seen = []  # Playwright reports the page's requests, the worker's and the service worker's.
    context.on("request", lambda request: seen.append(request.url))
    with Host(site_files) as host:
        page = context.new_page()
        with page.expect_request_finished(lambda request: request.url.endswith("file-readers.bin")):
            page.goto(host.url)
        expect_readiness(page, "ready" if service_workers == "allow" else "unavailable")
        page.wait_for_load_state("networkidle")
        browser_count, server_count = len(seen), len(host.requests)

        type_in_several_scripts(page)
        page.select_option("#method", "aitchison")
        open_view(page, "learn")
        label_a_file(page)
        teach_a_language(page, "Zolvish")

        assert seen[browser_count:] + host.requests[server_count:] == []
    assert any(url.endswith("pyodide.asm.js") for url in seen), "the worker's requests are unseen"
    assert all(url.removeprefix("blob:").startswith(host.url) for url in seen)
    assert all(method == "GET" and host.find(path) for method, path in host.requests)


def test_text_typed_during_start_up_changes_no_download(new_context, site_files):
    def paths_fetched(text):
        page = new_context(service_workers="block").new_page()
        with Host(site_files) as host, page.expect_response("**/file-readers.bin"):
            page.goto(host.url)
            page.fill("#text", text)
        return {request.path for request in host.requests}

    assert paths_fetched("") == paths_fetched(SENTENCES["th"] + SENTENCES["ru"])


@pytest.mark.parametrize("form", ["hosted", "one file"])
def test_the_policy_binds_the_page_and_the_worker(page, site, dist, form):
    page.goto(site if form == "hosted" else (dist / single_file.NAME).as_uri())
    expect_to_identify_german(page)
    with Host({"index.html": b"", "module.js": b""}) as elsewhere:
        for place in (page, page.workers[0]):
            assert set(place.evaluate(TRY_TO_REACH, elsewhere.url)) >= {"connect-src"}
        assert elsewhere.requests == []


def test_typed_text_is_neither_stored_nor_offered_to_the_browser(page, site):
    page.goto(site)
    expect_to_identify_german(page)
    for view in ("learn", "files", "identify"):
        open_view(page, view)
    assert GERMAN.split()[1] not in page.evaluate(STORED_DATA)
    leaky = "boxes => boxes.filter((box) => box.spellcheck || box.translate).map((box) => box.id)"
    assert page.locator("textarea").evaluate_all(leaky) == []
