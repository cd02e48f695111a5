import random

import pytest

from pylid.files import open_source
from tests.files.chats import TIMES, generated_chat
from tests.files.samples import CHAT, ENGLISH, GERMAN, Pipe, fixture, opened, texts, zipped


@pytest.mark.parametrize("layout", ["{} - ", "[{}] "])
@pytest.mark.parametrize("time", TIMES)
def test_layouts_and_clocks(layout, time):
    start = layout.format(time)
    chat = f"{start}Alice: note: {GERMAN}\r\n\r\n- 10:30 - lunch\r\n{start}+1 202 555 0100: ok\r\n"
    plain_time = " ".join(time.replace("\u200f", "").split())
    assert [record.cells for record in opened(chat, "chat.txt")] == [
        (plain_time, "Alice", f"note: {GERMAN}\n\n- 10:30 - lunch"),
        (plain_time, "+1 202 555 0100", "ok"),
    ]


@pytest.mark.parametrize(
    ("message", "typed"),
    [
        ("Alice added Bob", None),
        ('Alice changed the subject from "a" to "Trip: day one"', None),
        ('Alice created group "Trip: day one"', None),
        ("Alice: <Medien ausgeschlossen>", None),
        ("Alice: This message was deleted", None),
        ("Alice: location: https://maps.google.com/?q=1,2", None),
        ("Trip: \u200eMessages and calls are end-to-end encrypted.", None),
        ("Alice: \u200e<attached: 00000012-PHOTO.jpg>", None),
        ("Alice: IMG-20201231-WA0001.jpg (Datei angehängt)\nlook at this", "look at this"),
        ("Alice: look at this \u200eimage omitted", "look at this"),
        ("Alice: look at this \u200e<attached: 00000012-PHOTO.jpg>", "look at this"),
        ("Alice: see you <This message was edited>", "see you"),
        ("Alice: see you \u200e<Diese Nachricht wurde bearbeitet.>", "see you"),
        ("Alice: POLL:\nLunch?\nOPTION: yes (2 votes)", "Lunch?\nyes"),
        ('Alice "Al" Example: I <3 you', "I <3 you"),
        ("Alice hat die Gruppe „Reise: Tag eins“ erstellt.", None),
        ("Alice: notes.pdf (file attached)", None),
        ("Alice: \u200eCarol added Alice", None),
        ("Alice: \u200eHello, Alice here", "\u200eHello, Alice here"),
        ("Alice: \u200eHere is a.jpg (old)", "\u200eHere is a.jpg (old)"),
        ("Alice: image omitted", "image omitted"),
        ("Alice: plan\n1.1.2021 10.30 - lunch: pizza", "plan\n1.1.2021 10.30 - lunch: pizza"),
        ("Alice :): hello", "hello"),
        ("Alice: <sigh>", "<sigh>"),
        (
            "Alice: meet here: https://maps.google.com/?q=1,2",
            "meet here: https://maps.google.com/?q=1,2",
        ),
        ("Alice: plan\n1.1.2021 10.30 - lunch", "plan\n1.1.2021 10.30 - lunch"),
    ],
)
def test_only_what_people_typed_is_text(message, typed):
    chat = f"31/12/2020, 22:28 - {message}\n31/12/2020, 22:29 - Bob: fine"
    assert texts(chat, "chat.txt") == [*([typed] if typed else []), "fine"]


def test_a_zip_export_gives_its_chat_even_through_a_pipe():
    export = zipped({"notes.txt": "a shared file", "_chat.txt": CHAT, "photo.jpg": b"\xff\xd8\xff"})
    expected = [GERMAN, f"{ENGLISH}\nthank you Alice"]
    assert texts(export, "chat.zip") == [r.text for r in open_source(Pipe(export))] == expected


def test_a_group_is_not_given_a_pseudonym():
    chat = "[1/2/20, 9:00:00] Our trip: \u200eA notice\n[1/2/20, 9:01:00] Bob: what a trip"
    [record] = opened(chat, "chat.txt", pseudonyms=True)
    assert record.cells[1:] == ("Person 1", "what a trip")


def test_an_export_may_open_with_very_many_notices():
    chat = "31/12/2020, 22:00 - Someone joined\n" * 300 + CHAT
    assert texts(chat, "WhatsApp Chat with Us.txt") == texts(CHAT, "a.txt")


def test_a_log_with_dates_is_not_a_chat():
    assert opened("2020-12-31 22:28 - server started\n" * 3, "a.txt").kind == "text"


@pytest.mark.parametrize(
    ("name", "senders", "last"),
    [
        ("dropped", ["Anna", 'Bob 12" Pizza', "Anna", "Anna"], "I said <something quite rude>"),
        ("lrm", ["Anna", "Ben"], "\u200eHello to you too"),
        ("odd", [*"ABABABBAABBAA"], "👨\u200d👩\u200d👧 family aa gayi"),
        ("timefirst", ["Anna", "Ben"], "Je ne sais pas"),
        ("afternoon", ["Anna", "Ben Sample"], "Je ne sais pas"),
        ("oldios", ["Anna", "Ben"], "Je ne sais pas"),
    ],
)
def test_no_message_vanishes(name, senders, last):
    records = list(opened(fixture(f"{name}_chat.txt"), "export.txt"))
    assert ([record.cells[1] for record in records], records[-1].text) == (senders, last)


def test_placeholders_in_an_unlisted_phone_language_are_learnt_from_the_chat():
    media = "<Mediaa ei sisällytetty>"
    lines = [f"Aino: {media}", f"Eero: {media}", f"Aino: {media}", "Eero: <Huokaus>"]
    lines += [
        "Aino: IMG-20201231-WA0001.jpg (tiedosto liitetty)",
        "Aino: a.pdf (tiedosto liitetty)",
    ]
    assert texts("".join(f"31.12.2020 klo 22.28 - {line}\n" for line in lines), "a.txt") == [
        "<Huokaus>"
    ]
    ios = "[1.1.2019 12.00.00] Aino: hei\n\u200e[1.1.2019 12.00.00] Eero: \u200ekuva jätetty pois"
    assert texts(ios, "a.txt") == ["hei"]


def test_messages_copied_from_a_phone_are_a_chat_unless_pasted_into_one():
    copied = "[1/2, 8:00 PM] Ravi: kal aana\n[1/2, 8:01 PM] Anita: theek hai"
    assert texts(copied, "a.txt") == ["kal aana", "theek hai"]
    assert texts(f"1/2/25, 9:06 AM - Will: {copied}", "a.txt") == [copied]


def test_an_excerpt_keeps_the_message_that_it_starts_in():
    chat = "see a.pdf (file attached)\n31/12/2020, 22:29 - Bob: fine"
    assert texts(chat, "a.txt") == ["see a.pdf (file attached)", "fine"]


@pytest.mark.parametrize("seed", range(60))
def test_every_generated_message_comes_back(seed):
    export, messages = generated_chat(random.Random(seed))
    assert [record.cells[1:] for record in opened(export, "export.txt")] == messages
