"""Generated chats. Their pieces are model-written, and their names and numbers are invented."""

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
    "2020년 12월 31일 오후 10:28",
    "৩১/১২/২০, ১০:২৮ PM",
    "٣١\u200f/١٢\u200f/٢٠٢٠، ١٠:٢٨ م",
    "31/12/2020, 1:28 in the afternoon",
    "31/12/2020, 1:28 de l’après-midi",
    "31.12.20 г., 22:28 ч.",
    "22:28, 31/12/2020",
    "10:28 pm, 12/31/2020",
    "10:28 PM, Dec 31, 2020",
    "31 Dec 2020, 22:28",
    "31-Dec-2020, 22h28",
]
OLD_TIMES = ["31.12.20 22:28:01", "12/31/20, 10:28:01 PM", "31/12/2020 10:28:01 p. m."]

SENDERS = [
    *("Anna", 'Bob 12" Pizza', "Maya❤️", "~ Ravi", "+44 7700 900123", "Dr. José Núñez", "王小明"),
    *("Sam :)", 'Al "Big" Jones', "A", "Mum - work", "أحمد", "[Club] Eve", "O'Neil (gym)", "😀"),
]
PIECES = [
    *(
        "hello there",
        "kal milte hain",
        "Wo ist der Bahnhof?",
        "明天见",
        "مرحبا",
        "😀",
        "note: this",
    ),
    *("<something quite rude>", "<3", "<b>bold</b>", "report.pdf (final version)", "a.jpg (old)"),
    *('5" of snow', '"quoted: yes"', "10:30 - lunch", "[sic]", "- item", "# hash = 1", "a\tb"),
    *("\u200eHello", "\u200fשלום", "@\u2068Anna\u2069", "https://example.org/a:b", "31/12/2020"),
    *("I deleted this message", "image", "is omitted", "OPTION: a (2 votes)", "*bold*", ":", "-"),
]
ANDROID_NOISE = ["Anna added Eve", 'Anna changed the group name from "a" to "b: c"']
ATTACHMENTS = ["<Media omitted>", "This message was deleted", "VID-20201231-WA0002.mp4 (x y)"]


def generated_chat(random):
    """An export in some layout, and the senders and texts that people typed into it."""
    layout = random.choice(["{} - ", "[{}] ", "{}: "])
    start = layout.format(random.choice(OLD_TIMES if layout == "{}: " else TIMES))
    senders = random.sample(SENDERS, 3)
    lines, messages = [f"{start}Our group: \u200eMessages and calls are end-to-end encrypted."], []
    for _ in range(random.randint(1, 12)):
        sender = random.choice(senders)
        if random.random() < 0.2:
            noise = [*ANDROID_NOISE, *(f"{sender}: {each}" for each in ATTACHMENTS)]
            lines.append(start + random.choice(noise))
        first, *rest = random.choices(PIECES, k=random.randint(1, 4))
        text = first + "".join(random.choice([" ", " ", "\n", "\n\n"]) + piece for piece in rest)
        edited = " <This message was edited>" if random.random() < 0.1 else ""
        lines.append(f"{start}{sender}: {text}{edited}")
        messages.append((sender, text))
    return "\n".join(lines).replace("\n", random.choice(["\n", "\r\n"])), messages
