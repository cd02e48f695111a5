import re

import pytest
from playwright.sync_api import expect

import pylid
from tests.bridge.samples import RUSSIAN
from tests.browser.views.actions import go_to, pick, press


@pytest.fixture
def learn(app):
    go_to(app, "Learn")
    press(app, "the example")
    return app


def expect_figure(page, name, description):
    expect(page.locator(f"#figure-{name} svg")).to_have_accessible_name(re.compile(description))


def test_the_steps_are_drawn_from_the_students_text(learn):
    learn.get_by_label("Text for the lesson").fill("banana band")
    expect_figure(learn, "counts", "10 letters in all: a 4, n 3, b 2, d 1")
    expect(learn.locator("#shares-sum")).to_contain_text("The share of a is (4 + 0.1) ÷")
    for corner, letter in ("Top", "d"), ("Left", "a"), ("Right", "b"):
        learn.get_by_role("combobox", name=corner, exact=True).select_option(letter)
    expect_figure(learn, "triangle", "shares of d, a, b")


def test_what_was_left_out_of_one_text_is_not_said_of_the_next(learn):
    learn.get_by_label("Text for the lesson").fill("Μου αρέσει πολύ το Netflix")
    expect(learn.locator("#letters-left-out")).to_contain_text("netflix")
    learn.get_by_label("Text for the lesson").fill("1234")
    expect(learn.locator("#letters-left-out")).to_be_hidden()


def test_the_example_shows_the_ruler_going_wrong(learn):
    expect(learn.locator("#triangle-finding")).to_contain_text(
        re.compile(r"ruler finds (?!German).*Aitchison distance finds German")
    )


def test_the_sliders_start_at_the_defaults_and_change_the_scores(learn):
    smoothing, bonus = learn.get_by_label("Smoothing"), learn.get_by_label("Diacritic bonus")
    assert float(smoothing.input_value()) == pylid.Settings().laplace
    assert float(bonus.input_value()) == pylid.Settings().bonus_strength
    german = learn.get_by_role("row", name="German").get_by_role("cell")
    expect(german.nth(2)).not_to_have_text("0.0")
    bonus.press("Home")
    expect(german.nth(2)).to_have_text("0.0")
    distance = german.first.text_content()
    smoothing.press("End")
    expect(german.first).not_to_have_text(distance)


def test_the_map_follows_the_script_of_text_borrowed_from_identify(learn):
    go_to(learn, "2. The map")
    expect_figure(learn, "map", "nearest to .*Spanish")
    go_to(learn, "Identify")
    learn.fill("#text", RUSSIAN)
    go_to(learn, "Learn")
    press(learn, "my text from Identify")
    go_to(learn, "2. The map")
    expect_figure(learn, "map", "nearest to .*Russian")


def test_on_a_phone_each_label_of_the_map_is_by_its_own_dot_or_led_to_it(learn):
    go_to(learn, "2. The map")
    expect_figure(learn, "map", "Spanish")
    wide = learn.viewport_size
    learn.set_viewport_size({"width": 360, "height": 740})
    learn.wait_for_function(
        "() => document.querySelector('#figure-map svg').viewBox.baseVal.width < 360"
    )
    gaps = learn.evaluate(
        """() => [...document.querySelectorAll("#figure-map .label:not(:has(line))")].map(label => {
          const box = label.getBoundingClientRect();
          return [...document.querySelectorAll("#figure-map :is(circle, path)")].map(dot => {
            const {x, y, width, height} = dot.getBoundingClientRect();
            const [u, v] = [x + width / 2, y + height / 2];
            const across = Math.max(box.left - u, 0, u - box.right);
            return Math.hypot(across, Math.max(box.top - v, 0, v - box.bottom));
          }).sort((a, b) => a - b);
        })"""
    )
    learn.set_viewport_size(wide)
    assert gaps and all(own < 10 and other > own for own, other, *_ in gaps)


def test_the_sliders_change_the_costs_and_the_path(learn):
    go_to(learn, "3. The path")
    stay = learn.get_by_role("slider", name="Staying")
    stay.fill("0.9")
    expect_figure(learn, "trellis", "Ich: German.*will: German.*late: English")
    stay.fill("0.5")
    expect_figure(learn, "trellis", "Ich: German.*will: English")
    figure = learn.locator("#figure-trellis")
    costs = figure.text_content()
    learn.get_by_role("slider", name="Word list").press("Home")
    expect(figure).not_to_have_text(costs)


def test_the_trellis_takes_the_students_languages(learn):
    go_to(learn, "3. The path")
    pick(learn, "en", "de", "fr", picker="Languages (two to four)")
    expect(learn.locator("#figure-trellis circle")).to_have_count(3 * 11)
    learn.fill("#learn-text", "Wochenende")
    expect(learn.locator("#path-finding")).to_contain_text("No slider can change this path")
    learn.click("#path-suggestion")
    expect(learn.locator("#path-finding")).not_to_contain_text("No slider")


def test_text_without_letters_hides_the_old_figures(learn):
    learn.fill("#learn-text", "123")
    expect(learn.locator("#learn-message")).to_contain_text("The text has no letters")
    expect(learn.locator("#figure-counts svg")).to_be_hidden()
