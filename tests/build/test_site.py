import ast
import io
import re
import subprocess
import zipfile

import pytest

from tests.browser.harness import whole_wheel
from web.tooling import output, site, wheel
from web.tooling.bytecode import LATER_MODULES, UNUSED_MODULES
from web.tooling.page import modules_of
from web.tooling.workspace import ROOT, BuildError

PAGE = '<script type="module" src="app/main.js"></script>'


@pytest.fixture(scope="module")
def wheel_names(site_files):
    return zipfile.ZipFile(io.BytesIO(site_files[whole_wheel(site_files)])).namelist()


def test_a_second_build_runs_no_program_and_gives_the_same_bytes(tmp_path, monkeypatch):
    site.build(tmp_path / "first")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: pytest.fail(f"ran {command}"))
    site.build(tmp_path / "second")
    assert output.read(tmp_path / "first") == output.read(tmp_path / "second")


def test_the_wheel_holds_the_package_its_profiles_and_their_notices(wheel_names):
    trained = ROOT / "profiles" / "trained"
    profiles = {f"pylid/data/{p.relative_to(trained).as_posix()}" for p in trained.rglob("*.*")}
    assert profiles <= set(wheel_names)
    outside = {name.split("/", 1)[1] for name in wheel_names if not name.startswith("pylid/")}
    assert {"licenses/LICENSE", "licenses/NOTICE", "licenses/profiles/LICENSE"} <= outside
    assert len({name.split("/")[0] for name in wheel_names}) == 2


def test_an_oversized_wheel_fails_the_build(monkeypatch, tmp_path):
    monkeypatch.delenv(wheel.ANY_SIZE, raising=False)
    monkeypatch.setattr(wheel, "MAX_WHEEL_BYTES", 1000)
    with pytest.raises(BuildError, match="the limit is 1,000"):
        site.build(tmp_path)


def test_the_site_has_a_notice_for_all_that_it_ships(site_files):
    notices = site_files["NOTICES.txt"].decode()
    for name in ("pylid", "Pyodide", "numpy", "micropip", "chardet", "openpyxl", "et_xmlfile"):
        assert f"=\n{name} " in notices
    assert (ROOT / "profiles" / "LICENSE").read_text("utf-8").strip() in notices
    assert b"Apache License" in site_files["LICENSE.txt"]


def test_the_page_links_only_to_files_of_the_site(site_files):
    links = re.findall(
        r'<(?:link|script|img)\b[^>]*(?:href|src)="([^"]+)"', site_files["index.html"].decode()
    )
    assert len(links) > 5
    assert {link for link in links if not link.startswith("data:")} <= set(site_files)


def imports_among(modules, but_in):
    """What pylid uses of some modules, outside some of its own folders and files."""
    used = set()
    for path in (ROOT / "pylid").rglob("*.py"):
        if path.relative_to(ROOT / "pylid").as_posix().startswith(but_in):
            continue
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                used |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                used |= {f"{node.module}.{alias.name}" for alias in node.names}
            elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "np":
                used.add(f"numpy.{node.attr}")
    assert "numpy.ndarray" in used
    return [name for name in used if f"{name}.".startswith(tuple(f"{m}." for m in modules))]


def test_pylid_uses_no_module_that_the_browser_lacks():
    assert imports_among([*UNUSED_MODULES, "tqdm", "wcwidth"], but_in=("cli/",)) == []


def test_only_work_on_files_uses_the_modules_that_come_with_the_readers():
    after_the_readers = ("cli/", "evaluation/", "files/", "bridge/file", "bridge/teach")
    used = imports_among(LATER_MODULES, but_in=after_the_readers)
    assert [name for name in used if not name.startswith("urllib.parse")] == []


def test_every_form_of_static_import_is_followed():
    main = b"""import "./a.js";
import {
  b, // the second
} from "../b.js";
export { c } from "./c.js";
/** @type {import("./types.js").T} */
export const text = 'from "./not-an-import.js"';
"""
    files = {"app/main.js": main, "app/a.js": b'import "./main.js";', "b.js": b"", "app/c.js": b""}
    assert modules_of(PAGE, files) == list(files)


def test_a_missing_module_fails_the_build():
    with pytest.raises(BuildError, match=r"web/app/gone\.js"):
        modules_of(PAGE, {"app/main.js": b'import "./gone.js";'})
