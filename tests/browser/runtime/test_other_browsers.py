"""The page and the one-file app from start to end, in each engine but Chromium's."""

import pytest

from tests.browser.drivers import firefox, webkit
from tests.browser.harness import Host
from tests.browser.runtime.steps import GERMAN, INVENTED, LEGACY_TABLE
from tests.browser.runtime.texts import SENTENCES
from web.tooling import single_file


def label_a_file(browser, folder):
    table = folder / "survey.csv"
    table.write_bytes(LEGACY_TABLE)
    browser.click('#views a[href="#files"]')
    browser.type("#file-input", str(table))
    browser.expect("#file-rows tr", SENTENCES["ru"])
    browser.expect("#file-results", "Russian")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_identify_open_a_file_teach_and_reload_offline(launch, site_files, tmp_path):
    with launch(tmp_path) as browser, Host(site_files) as host:
        browser.open(host.url)
        browser.type("#text", GERMAN)
        browser.expect("#verdict", "German")

        label_a_file(browser, tmp_path)

        browser.click('#views a[href="#teach"]')
        browser.type("#teach-name", "Zolvish")
        browser.paste("#teach-text", INVENTED)
        browser.click("#teach-train")
        browser.expect("#profile-list li", "Zolvish")
        browser.expect("#readiness", "Ready to work offline")

        host.stop()
        browser.reload()
        browser.click('#views a[href="#identify"]')
        browser.paste("#text", INVENTED[:70])
        browser.expect("#verdict", "Zolvish")


@pytest.mark.parametrize("launch", [firefox, webkit])
def test_the_one_file_app_labels_a_file(launch, dist, tmp_path):
    with launch(tmp_path) as browser:
        browser.open((dist / single_file.NAME).as_uri())
        label_a_file(browser, tmp_path)
