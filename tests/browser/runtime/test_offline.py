"""The three ways to work without the internet."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import TIMEOUT_MILLISECONDS
from tests.browser.harness import CLASSROOM_HOST, Host, launch_options, whole_wheel
from tests.browser.runtime.steps import (
    INVENTED,
    SAVE_DATA,
    expect_readiness,
    expect_to_identify_german,
    expect_verdict,
    label_a_file,
    open_view,
    teach_a_language,
)
from web.tooling import single_file
from web.tooling.site import SERVICE_WORKER, service_worker


def release(files, number):
    """The site as another release, which shows its number in the page and in two modules."""
    not_saved = (SERVICE_WORKER, single_file.NAME, whole_wheel(files))
    files = {name: data for name, data in files.items() if name not in not_saved}
    files["index.html"] += f'<meta name="release" content="{number}">'.encode()
    for module in ("pylid.js", "runtime/offline.js"):
        files[module] += f"(window.releases ??= []).push({number});".encode()
    return {**files, SERVICE_WORKER: service_worker(files)}


def releases_running(page):
    in_page = page.get_attribute("meta[name=release]", "content")
    return {int(in_page), *page.evaluate("releases")}


def look_for_update(page):
    """Have the browser check now, and give the state in which the new service worker ends."""
    return page.evaluate(
        """async () => {
          const { installing } = await (await navigator.serviceWorker.ready).update();
          await new Promise((resolve) => installing.addEventListener("statechange", resolve));
          return installing.state;
        }"""
    )


@pytest.fixture
def host(site_files):
    with Host(release(site_files, 1)) as host:
        yield host


@pytest.fixture
def installed(new_context, host):
    """The page after one visit."""
    page = new_context().new_page()
    page.goto(host.url)
    expect_readiness(page, "ready")
    return page


def test_the_app_works_with_the_server_stopped(installed, host):
    expect(installed.locator("#readiness")).to_have_text("Ready to work offline")
    large = [r.path for r in host.requests if r.path.endswith((".whl", ".wasm", ".bin"))]
    assert len(large) == len(set(large)) > 2, "each is downloaded once"
    host.stop()
    page = installed.context.new_page()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    installed.close()
    page.goto(f"{host.url}?from=home#identify")
    expect_to_identify_german(page)
    expect_readiness(page, "ready")
    label_a_file(page)


def test_the_app_installs_and_then_opens_with_the_server_stopped(browser, host, tmp_path):
    # A profile on disk, because a private window installs nothing. The launcher goes there too.
    home = {**os.environ, "HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path / "profile", env=home, **launch_options()) as context:
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        page = context.new_page()
        page.goto(host.url)
        expect_readiness(page, "ready")
        session = context.new_cdp_session(page)
        assert session.send("Page.getAppManifest")["errors"] == []
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

        app = {"manifestId": session.send("Page.getAppId")["appId"]}
        session.send("PWA.install", app)
        host.stop()
        with context.expect_page() as launched:
            session.send("PWA.launch", app)
        expect_to_identify_german(launched.value)


def test_an_update_is_whole_or_refused_and_keeps_saved_profiles(installed, host, site_files):
    page = installed
    teach_a_language(page, "Zolvish")
    half_uploaded = {**release(site_files, 2), "pylid.js": release(site_files, 1)["pylid.js"]}
    host.publish(half_uploaded)
    assert look_for_update(page) == "redundant"
    assert page.evaluate("navigator.serviceWorker.ready.then(({ waiting }) => waiting)") is None

    host.publish(release(site_files, 2))
    host.requests.clear()
    assert look_for_update(page) == "installed"
    assert not any(request.path.startswith("/assets/") for request in host.requests)

    page.reload()
    expect_readiness(page, "update")
    assert releases_running(page) == {1}

    host.stop()
    page.click("#update")
    with page.expect_event("load"):
        page.locator("dialog[open]").get_by_role("button", name="Update").click()
    expect_readiness(page, "ready")
    assert releases_running(page) == {2}
    open_view(page, "identify")
    page.fill("#text", INVENTED[:70])
    expect_verdict(page, "Zolvish")


def test_an_update_asks_first_where_the_browser_saves_data(installed, host, site_files):
    page = installed
    page.add_init_script(SAVE_DATA)
    files = release({**site_files, "assets/new.bin": bytes(2_500_000)}, 2)
    host.publish({**files, SERVICE_WORKER: f"{SAVE_DATA};".encode() + files[SERVICE_WORKER]})
    host.requests.clear()
    page.reload()
    expect_readiness(page, "offer")
    assert {request.path for request in host.requests} == {f"/{SERVICE_WORKER}"}
    assert releases_running(page) == {1}

    page.get_by_role("button", name="Download 3 MB").click()
    expect_readiness(page, "update")
    assert [r.path for r in host.requests if r.path.startswith("/assets/")] == ["/assets/new.bin"]


def test_full_storage_and_a_stall_are_reported_and_saving_can_be_retried(
    new_context, host, site_files
):
    page = new_context().new_page()
    session = page.context.new_cdp_session(page)
    origin = {"origin": host.url.rstrip("/")}
    session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1_000_000})
    page.goto(host.url)
    expect_readiness(page, "failed")
    expect_to_identify_german(page)

    session.send("Storage.overrideQuotaForOrigin", origin)
    files = release(site_files, 1)
    worker = files[SERVICE_WORKER]
    assert b"30_000" in worker  # Playwright's clock does not reach a service worker.
    host.publish({**files, SERVICE_WORKER: worker.replace(b"30_000", b"2_000")})
    host.stalling = "NOTICES.txt"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.click("#offline-retry")
    expect_readiness(page, "saving")
    assert host.stalled.wait(60)
    expect_readiness(page, "failed")

    host.stalling = None
    host.publish(files)
    page.click("#offline-retry")
    expect_readiness(page, "ready")


def test_the_one_file_app_needs_nothing_beside_it(new_context, dist, tmp_path):
    copy = tmp_path / "USB stick" / single_file.NAME
    copy.parent.mkdir()
    shutil.copy(dist / single_file.NAME, copy)
    page = new_context(offline=True).new_page()
    requested, errors = [], []
    page.context.on("request", lambda request: requested.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(copy.as_uri())
    expect_to_identify_german(page)
    label_a_file(page)
    teach_a_language(page, "Zolvish")
    expect_readiness(page, "single-file")
    assert [url for url in requested if not url.startswith(("data:", "blob:"))] == [copy.as_uri()]
    assert errors == []


def test_the_page_offers_the_one_file_app(page, site, site_files):
    page.goto(site)
    with page.expect_download() as download:
        page.click("#single-file")
    assert download.value.path().read_bytes() == site_files[single_file.NAME]


def test_the_plain_page_on_a_disk_points_to_the_one_file_app(page, dist):
    page.goto((dist / "index.html").as_uri())
    page.get_by_role("alert").get_by_role("link", name=single_file.NAME).click()
    expect_to_identify_german(page)


def test_plain_http_needs_no_secure_context(new_context, host):
    page = new_context().new_page()
    page.goto(f"http://{CLASSROOM_HOST}:{host.port}/")
    assert page.evaluate("isSecureContext") is False
    expect_to_identify_german(page)
    label_a_file(page)
    teach_a_language(page, "Zolvish")
    expect_readiness(page, "unavailable")
