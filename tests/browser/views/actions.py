"""What a user does on the page."""

from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"


def open_app(page, url):
    page.goto(url)
    expect(page.locator("html[data-complete]")).to_be_attached()
    return page


def go_to(page, link):
    page.get_by_role("link", name=link, exact=True).click()
    expect(page.get_by_role("link", name=link, exact=True)).to_have_attribute(
        "aria-current", "page"
    )


def press(page, button):
    page.get_by_role("button", name=button, exact=True).click()


def pick(page, *queries, picker="Languages to consider"):
    search = page.get_by_role("combobox", name=picker)
    for query in queries:
        search.fill(query)
        search.press("Enter")


def choose_file(page, selector, name, content):
    data = content.encode() if isinstance(content, str) else content
    page.set_input_files(selector, {"name": name, "mimeType": "text/plain", "buffer": data})


def drop_file(page, selector, name, text):
    transfer = page.evaluate_handle(
        """([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        }""",
        [name, text],
    )
    page.dispatch_event(selector, "drop", {"dataTransfer": transfer})


def label_file(page, name, content):
    choose_file(page, "#file-input", name, content)
    expect(page.locator("#file-name")).to_have_text(name)
    expect(page.locator("#file-results")).to_be_visible()


def teach(page, name, text):
    go_to(page, "Teach a language")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Text in this language").fill(text)
    press(page, "Train")
    expect(page.locator("#teach-report-title")).to_contain_text(name)


def download(page, button):
    """Press a button, and give the name and the bytes of the file that it saves."""
    with page.expect_download() as started:
        press(page, button)
    return started.value.suggested_filename, started.value.path().read_bytes()


def warns_on_leaving(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
