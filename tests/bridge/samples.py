"""Model-written texts for the tests of the bridge and of the page."""

import json
import random
from pathlib import Path

from tests.core import invented

GERMAN = "Am Wochenende fahren wir mit dem Fahrrad zum See."
ENGLISH = "The library closes early on Friday, so please return your books."
FRENCH = "Nous avons passé la journée à chercher un appartement près de la gare."
RUSSIAN = "Вчера вечером мы долго гуляли по старому городу."
ARABIC = "ذهبنا إلى المكتبة صباح اليوم لنقرأ كتابا جديدا"
MIXED = "Ich habe heute leider keine Zeit, but we should really meet next week"

SURVEY = f"id,comment\n1,{GERMAN}\n2,{FRENCH}\n3,die\n4,\n5,{RUSSIAN}\n"
CHAT = (
    f"12/03/2024, 09:15 - Asha: 😀 {MIXED}\n"
    f"12/03/2024, 09:16 - Ben: {ENGLISH}\n"
    f"12/03/2024, 09:20 - Asha: {GERMAN}\n"
)


def invented_language(sentences, seed=0):
    """Lines in a language that nobody speaks. Every seed draws on the same words."""
    syllables = [onset + vowel for onset in ("zv", "qh", "xl", "vr", "zz") for vowel in "aouy"]
    spelling = random.Random(0)
    words = ["".join(spelling.choices(syllables, k=spelling.randint(1, 3))) for _ in range(900)]
    writing = random.Random(seed)
    return "\n".join(" ".join(writing.choices(words, k=8)) + "." for _ in range(sentences))


# What the first release's page stored. Its last two tags have been shipped since, `tok` in Latin.
STORAGE_V1 = json.loads(Path(__file__).with_name("storage-v1.json").read_text("utf-8"))
_CYRILLIC = {"consonants": ("жв", "к", "тхл", "х", "гб", "р"), "vowels": "аеуо"}
IN_STORED_LANGUAGES = {
    "tok": " ".join(invented.sentences(3, seed=1, **_CYRILLIC)),
    "bn-Latn": " ".join(invented.sentences(3, seed=1)),
}
