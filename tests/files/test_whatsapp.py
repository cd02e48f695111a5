import pytest

from pylid.files import FileError, open_source
from tests.files.samples import CHAT, ENGLISH, GERMAN, Pipe, opened, texts, zipped

TIMES = [
    "31/12/2020, 22:28",
    "12/31/20, 10:28 PM",
    "1/2/20, 9:05\u202fam",
    "31.12.20, 22:28:05",
    "31/12/2020 22:28",
    "31/12/20, 10:28 p.\xa0m.",
    "31-12-2020 22:28",
    "31/12/20 22.28",
    "31.12.2020 klo 22.28",
    "2020-12-31 22 h 28",
    "2020/12/31 下午10:28",
    "2020. 12. 31. 오후 10:28",
    "৩১/১২/২০, ১০:২৮ PM",
    "٣١\u200f/١٢\u200f/٢٠٢٠، ١٠:٢٨ م",
]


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
    ],
)
def test_only_what_people_typed_is_text(message, typed):
    chat = f"31/12/2020, 22:28 - {message}\n31/12/2020, 22:29 - Bob: fine"
    assert texts(chat, "chat.txt") == [*([typed] if typed else []), "fine"]


def test_a_zip_export_gives_its_chat_even_through_a_pipe():
    export = zipped({"notes.txt": "a shared file", "_chat.txt": CHAT, "photo.jpg": b"\xff\xd8\xff"})
    expected = [GERMAN, f"{ENGLISH}\nthank you Alice"]
    assert texts(export, "chat.zip") == [r.text for r in open_source(Pipe(export))] == expected


def test_pseudonyms_replace_senders_and_their_mentions():
    chat = "31/12/2020, 22:00 - Carol: ask bob or @12025550100, alice@example.org\n" + CHAT
    assert [record.cells[1:] for record in opened(chat, "chat.txt", pseudonyms=True)] == [
        ("Person 1", "ask @Person3 or @someone, @someone"),
        ("Person 2", GERMAN),
        ("Person 3", f"{ENGLISH}\nthank you @Person2"),
    ]


def test_a_group_is_not_given_a_pseudonym():
    chat = "[1/2/20, 9:00:00] Our trip: \u200eA notice\n[1/2/20, 9:01:00] Bob: what a trip"
    [record] = opened(chat, "chat.txt", pseudonyms=True)
    assert record.cells[1:] == ("Person 1", "what a trip")


def test_an_export_may_open_with_very_many_notices():
    chat = "31/12/2020, 22:00 - Someone joined\n" * 300 + CHAT
    assert texts(chat, "WhatsApp Chat with Us.txt") == texts(CHAT, "a.txt")


def test_pseudonyms_are_never_silently_skipped():
    with pytest.raises(FileError, match="not a WhatsApp chat"):
        opened("Alice said hello", "a.txt", pseudonyms=True)


def test_a_log_with_dates_is_not_a_chat():
    assert opened("2020-12-31 22:28 - server started\n" * 3, "a.txt").kind == "text"
