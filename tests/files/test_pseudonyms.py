import io
import random
import re
import unicodedata

import pytest

import pylid
from pylid.files import FileError, ReadOptions, open_files, tag_records, write_results
from pylid.files.pseudonyms import Disguise, Pseudonyms
from tests.files.samples import CHAT, ENGLISH, GERMAN, fixture, opened, texts


def hidden(name):
    return texts(fixture(f"{name}_chat.txt"), "chat.txt", pseudonyms=True)


def test_senders_and_their_mentions_are_replaced():
    chat = "31/12/2020, 22:00 - Carol: ask bob or @12025550100, alice@example.org\n" + CHAT
    assert [record.cells[1:] for record in opened(chat, "chat.txt", pseudonyms=True)] == [
        ("Person 1", "ask @Person3 or @someone, @someone"),
        ("Person 2", GERMAN),
        ("Person 3", f"{ENGLISH}\nthank you @Person2"),
    ]


def test_the_reported_leaks_are_closed():
    assert hidden("phones") == [*["call @someone"] * 5, "电话@someone"]
    assert hidden("names") == [
        *("hi", "hi @Person1", "hi @Person2", "hi @Person3", "@Person4你好，明天见"),
        *("@Person5さん、おはよう", "selam @Person6", "ok", "रामायण and tea"),
    ]
    assert hidden("family") == [
        "Will you come tomorrow? I will bring the cake",
        "Haan, new office mein milte hain",
        "@someone ji aap kahan ho? @someone is my insta",  # two senders are called Ravi
        "@Person2 bhai call karo @someone, ya @Person5",
        "Ok it's @Person5, @someone or @Person2",
        "[1/1, 8:00 PM] @Person4: kal aana\n[1/1, 8:01 PM] @someone: theek hai",
        "@Person6 here. @Person6 family says hi",
    ]


def test_people_named_only_in_notices_are_replaced():
    lines = [
        "You were added to the group",
        "Anna added Kwame Mensah and sunita",
        "Anna removed the icon",
        "Anna: hi kwame and Sunita! Thank You for the icon",
    ]
    chat = "\n".join(f"31/12/2020, 22:00 - {line}" for line in lines)
    assert texts(chat, "chat.txt", pseudonyms=True) == [
        "hi @someone and @someone! Thank You for the icon"
    ]


def test_a_number_to_pay_and_more_kinds_of_profile_are_replaced():
    hide = Pseudonyms(["Anna"]).hide
    for text in ("9812345678/-", "Rs 9876501234", "fb.me/o.p", "vk.com/id12", "tiktok.com/@zq"):
        assert "@someone" in hide(text)
    for link in ("chat.whatsapp.com/AbC", "maps.app.goo.gl/xY", "example.org/c/6598765432"):
        assert hide(f"see https://{link}") == "see @someone"
    for text in ("Rs 12345678", "Rp 1500000000", "1234567/-", "netflix.com/title"):
        assert hide(text) == text


@pytest.mark.parametrize(
    ("sender", "text", "expected"),
    [
        ("Αλέξανδρος", "Αλέξανδρε, είδα τον αλεξανδρο", "@, είδα τον @"),
        ("Ольга Петрова", "я был у Петровой вчера", "я был у @ вчера"),
        ("Will Turner", "Will is late, ask Will", "@ is late, ask @"),
        ("Will Turner", "thanks will! will turner's here", "thanks @! @'s here"),
        ("Will Turner", "WILL YOU COME? It will rain. Yes I will.", None),
        ("May", "May I come in? You may be right", None),
        ("Hope Bill", "Hope you are well. I hope that we can pay the bill", None),
        ("Sita Ram", "kal ram ko bolna ki woh jaldi aaye", "kal @ ko bolna ki woh jaldi aaye"),
        ("Ali Can", "yarın ali de bizimle gelecek mi", "yarın @ de bizimle gelecek mi"),
        ("Mark Rose", "Please mark the date, as I got a good mark when the sun rose early", None),
        (
            "Mark",
            "I think mark is late, so tell mark to run. See you mark",
            "I think @ is late, so tell @ to run. See you @",
        ),
        ("Mehmet", "dün Mehmetle geldim, mehmetlere gittik", "dün @ geldim, @ gittik"),
        ("Ali", "dün Aliyle alışveriş yaptık", "dün @ alışveriş yaptık"),
        ("Anna", "sain Annalta kirjan ja annan sen sinulle", "sain @ kirjan ja annan sen sinulle"),
        ("Павел", "я вчера был у Павла", "я вчера был у @"),
        ("குமார்", "குமாரிடம் கேள்", "@ கேள்"),
        ("Chris", "merry Christmas", None),
        ("An", "An, an apple is on the table", "@, an apple is on the table"),
        ("Don", "I don't know", None),
        ("Uncle John", "my uncle said to tell john about it", "my uncle said to tell @ about it"),
        ("Sam", "the same sample, some samosas", None),
        ("Tim", "what time is it", None),
        ("Ravi K.", "Raviii! #HappyBirthdayRavi gravity vitamin K", "@! @ gravity vitamin K"),
        ("Anita Das", "anitadas, @anita.d and das.anita_7", "@, @ and @"),
        (
            "Anita Das",
            "see example.org/u/anita%20d or example.org/news",
            "see @ or example.org/news",
        ),
        ("Jörg Müller", "Joerg, MULLER und Jörgs Auto", "@, @ und @ Auto"),
        ("𝓜𝓪𝔂𝓪", "hi maya", "hi @"),
        ("O'Brien", "ask O’Brien or obrien", "ask @ or @"),
        ("İpek Yılmaz", "IPEK'e ve yilmaz", "@'e ve @"),
        ("Маша", "Передай Маше, что машина здесь", "Передай @, что машина здесь"),
        ("राम", "रामजी और राम रामायण पढ़ते हैं", "@जी और @ रामायण पढ़ते हैं"),
        ("রবি", "রবিদা, রবির বই", "@দা, @ বই"),
        ("محمد أحمد", "مع محمد واحمد", "مع @ و@"),
        ("王小明", "小明和王老师看国王", "@和@老师看国王"),
        ("김민수", "민수야 안녕", "@야 안녕"),
        ("สมชาย ใจดี", "คุณสมชายครับ", "คุณ@ครับ"),
        ("Ravi", "打电话给Ravi吧", "打电话给@吧"),
        ("+49 171 2345670", "0171/2345670", "@"),
        ("+91 98765 43000", "9876543000 or ৯৮৭৬৫ ৪৩০০০", "@ or @"),
    ],
)
def test_names_go_and_words_stay(sender, text, expected):
    found = Pseudonyms([sender], [text]).hide(text)
    assert found.replace("@Person1", "@") == (expected or text)


NOT_NUMBERS = [
    *("31/12/2020", "31.12.2020 22.28", "2020-12-31 22:28:01", "12-31-2020", "1. 2. 2020"),
    *("10.30-11.45", "10:30 - 11:45", "2019-2020", "1/2/25 - 3/2/25", "20240305", "3.14159265"),
    *("1,250,000", "1 250 000", "12.500.000,50", "₹1,20,000", "Rp 1234567", "1234567 €"),
    *(
        "$12345.67",
        "2500000",
        "1500-2000",
        "150 000 000",
        "@5pm",
        "room 12345",
        "12 03 2024",
        "0900-1700",
        "12.345.678,50",
        "kr 12 345 678",
        "it costs about 1 250 500",
        "Preis: 1.234.567",
        "500-1000",
        "12/03 10 people",
    ),
]
NUMBERS = [
    *(
        "0{3}0 {6}",
        "({3}) {3}-{4}",
        "+1.{3}.{3}.{4}",
        "+44\xa0{4}\xa0{6}",
        "9{9}",
        "06.{2}.{2}.{2}.{2}",
    ),
    *("06 {2} {2} {2} {2}", "+49 (0) {3} / {7}", "6{2} {3} {3}", "0091-{5}-{5}", "5{2}-{4}"),
    *("\u202a+91\xa0{5}\u2011{5}\u202c", "8 ({3}) {3}–{2}–{2}", "0{2}/{7}", "+{12}", "9{3} {4}"),
    *("9{7}", "3{6}", "9{1} {3} {3}", "7 {3} {3}", "4{1}.{3}.{3}", "2{1}.{6}", "2{1}/{2} {2} {2}"),
]
CONTACTS = [
    *("Maya❤️", "Anna-Lena Berg", "Li Na", "İpek Yılmaz", "Dr. José Núñez", "~ Ravi Debbarma"),
    *("王小明", "田中太郎", "सुनीता", "Наташа Петрова", "Nguyễn Thị Hương", "Łukasz (gym)", "فاطمة"),
    *("Γιώργος", "தமிழரசன்", "김민수", "🌸Chloé🌸", "Oluwaseun Work", "priya_sharma", "Khumbar2"),
]
FRAMES = [
    "{}",
    "hi {}",
    "{}, are you there?",
    "tell {} to come",
    "({})",
    "*{}*",
    "你好{}吗",
    "ok\n{}",
]


def plain(text):
    letters = unicodedata.normalize("NFKD", text.replace("ı", "i").replace("Ł", "L"))
    return re.sub("[\u0300-\u036f]", "", letters)


def phone_number(random):
    def digits(match):
        return "".join(random.choices("123456789", k=int(match[1])))

    return re.sub(r"\{(\d+)\}", digits, random.choice(NUMBERS))


@pytest.mark.parametrize("seed", range(25))
def test_no_generated_name_or_number_survives(seed):
    chance = random.Random(seed)
    contacts = chance.sample(CONTACTS, 4)
    secrets, messages = [], []
    for contact in contacts * 4:
        name = re.search(r"[^\s\d~(_❤🌸-]{2,}", contact.removeprefix("Dr. "))[0]
        typed = chance.choice([str, str.lower, str.upper, plain])(chance.choice([name, contact]))
        if name.isascii() and len(name) > 3:
            forms = ["{}", "{}ji", "{}'s", "@{}", "{}_99", "https://example.org/{}", "#{}"]
            typed = chance.choice(forms).format(name)
        secrets.append(plain(name).casefold())
        messages += [chance.choice(FRAMES).format(each) for each in (typed, phone_number(chance))]
    people = Pseudonyms(contacts, messages)
    for message in messages:
        left = people.hide(message)
        assert people.hide(left) == left
        left = plain(re.sub(r"@Person\d", "", left)).casefold()
        assert not re.search(r"\d", left), message
        assert not [secret for secret in secrets if secret in left], message


@pytest.mark.parametrize("kept", NOT_NUMBERS)
def test_dates_times_and_prices_stay(kept):
    text = f"on {kept} or {kept}, call 07700 900123"
    assert Pseudonyms([]).hide(text) == f"on {kept} or {kept}, call @someone"


@pytest.mark.parametrize(
    "text",
    [
        *("Ola: <92 345 678>", "<7 654 321>", "<64544000>", "<5970-6800>", "<20930512>"),
        *("send 50 kr <20304051>", "20$ <91234567>", "<20304051> kr. 50", "<22/12 34 56>"),
        *(
            "call me at <6500-7000>",
            "tlf. <20120512>",
            "my number is <2019 2020>",
            "電話<28800000>",
        ),
        *("call me on 12.03.2024 at 10.30", "call about the $2500000", "the hotel is 2500000"),
    ],
)
def test_short_numbers_go_though_they_look_like_amounts_or_dates(text):
    assert Pseudonyms([]).hide(re.sub("[<>]", "", text)) == re.sub("<.*>", "@someone", text)


def test_the_report_lists_what_to_add_and_added_names_go():
    chat = "1/2/25, 9:01 AM - Will: Ask Sunita or raju_77. I will tell sunita, says Will\n"
    source = opened(chat, "chat.txt")
    report = Disguise(source, list(source)).report
    assert report.senders == {"Will": "Person 1"}
    assert report.replaced == [("Will", "@Person1", 1)]
    assert dict(report.remaining) == {"Sunita": 1, "raju_77": 1, "will": 1}
    assert texts(chat, "chat.txt", pseudonyms=True, names=["sunita", "raju", "will"]) == [
        "Ask @someone or @someone. I @Person1 tell @someone, says @Person1"
    ]


def test_what_resembles_a_sender_leads_the_report_and_none_of_it_is_cut_off():
    messages = ["Sunita!", "yarın akşama da geliriz", "menen huomenna mikolle, Helsinkiin"]
    people = Pseudonyms(["Mikko"], messages)
    assert [people.hide(text) for text in messages] == messages
    assert [word for word, _ in people.report().remaining] == ["mikolle", "Helsinkiin", "Sunita"]

    names = [f"Zor{a}{b}ek" for a in "bdgklmnp" for b in "aeiouy"]
    source = opened(f"1/2/25, 9:01 AM - Ravi: ask {', '.join(names)}", "chat.txt", pseudonyms=True)
    list(source)
    assert re.findall(r"Zor\w+", source.notes[-1].message) == names


def test_people_who_never_wrote_are_known_from_mentions_and_attachments():
    chat = "1/2/25, 9:01 AM - Meena: <Media omitted>\n"
    chat += "1/2/25, 9:01 AM - Ravi: @\u2068Anita Das\u2069 hi, anita and meena\n"
    assert texts(chat, "chat.txt", pseudonyms=True) == ["@someone hi, @someone and @Person1"]


def test_tokens_move_with_their_words():
    chat = "1/2/25, 9:01 AM - Ravi Das: 😀 Raviji, ask Ravi Das on 098765 43210 please\n"
    source = opened(chat, "chat.txt")
    [[row]] = tag_records(source, pylid.Identifier())
    disguise = Disguise(source, [row.record])
    shown = disguise.row(0, row.corrected({len(row.tokens) - 1: "trp"}))
    assert [t.text for t in shown.tokens] == [
        shown.record.text[t.start : t.end] for t in shown.tokens
    ]
    assert (
        " ".join(t.text for t in shown.tokens) == "😀 @Person1 ji , ask @Person1 on @someone please"
    )
    assert (shown.checked, shown.tokens[8].language) == ({8}, "trp")
    assert disguise.origins(0, row)[:4] == [0, None, 1, 2]


def test_a_token_that_a_name_cuts_in_two_keeps_no_spaces():
    source = opened("1/2/25, 9:01 AM - Ravi: ``` ask Ravi 07700 900123 now ```", "chat.txt")
    [[row]] = tag_records(source, pylid.Identifier())
    tokens = Disguise(source, [row.record]).row(0, row).tokens
    assert [token.text for token in tokens] == ["``` ask", "@Person1", "@someone", "now ```"]


@pytest.mark.parametrize("format", ["conll", "conllu", "eaf"])
def test_a_saved_chat_reopens_with_its_mention_and_takes_pseudonyms(format):
    def saved(source, correct=lambda row: row):
        [[first, second]] = tag_records(source, pylid.Identifier(), keep_labels=True)
        stream = io.BytesIO()
        write_results(stream, format, source, [correct(first), second], tagged=True)
        return stream.getvalue()

    chat = fixture("mention_chat.txt")
    real = saved(opened(chat, "chat.txt"), lambda row: row.corrected({len(row.tokens) - 2: "trp"}))
    assert texts(real, f"a.{format}") == texts(chat, "chat.txt")
    shared = saved(opened(real, f"a.{format}", pseudonyms=True))
    assert not re.search(b"Anita|Das|Ravi", shared)
    first, _ = opened(shared, f"a.{format}", pseudonyms=True)
    assert first.text == "@Person2 kal aaogi? Bring the notes, please!"
    assert [(first.tokens[at].text, first.tokens[at].language) for at in first.checked] == [
        ("please", "trp")
    ]


def test_a_sender_of_one_chat_is_hidden_in_the_others(tmp_path):
    (tmp_path / "a.txt").write_text("1/2/25, 9:01 AM - Ravi: ask meena\n")
    (tmp_path / "b.txt").write_text("1/2/25, 9:01 AM - Meena: ask ravi\n")
    records = open_files([str(tmp_path)], ReadOptions(pseudonyms=True))
    assert [(r.file, r.text) for r in records] == [
        ("chat 1", "ask @Person2"),
        ("chat 2", "ask @Person1"),
    ]


def test_pseudonyms_are_never_silently_skipped():
    with pytest.raises(FileError, match="not a WhatsApp chat"):
        opened("Alice said hello", "a.txt", pseudonyms=True)
