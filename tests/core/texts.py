"""Model-written sentences and seeded hostile strings that several test files use."""

import json
import random
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"
CASES = [json.loads(row) for row in (FIXTURES / "cases.jsonl").read_bytes().splitlines()]

SENTENCES = {
    "de": "Wir haben gestern lange über die neue Wohnung gesprochen.",
    "en": "The children walked home because the last bus had already left.",
    "es": "Mañana iremos al mercado a comprar fruta para toda la semana.",
    "fr": "Nous avons passé la journée à réparer le vieux vélo de mon frère.",
    "tr": "Yarın sabah erkenden kalkıp annemi ziyarete gideceğim.",
    "pl": "W przyszłym tygodniu pojedziemy pociągiem nad morze.",
    "ru": "Завтра мы поедем к бабушке, если не будет дождя.",
    "el": "Αύριο θα πάμε όλοι μαζί στη θάλασσα.",
    "ar": "ذهب الطلاب إلى المدرسة في الصباح الباكر.",
    "hi": "कल हम सब मिलकर बाज़ार जाएंगे और सब्ज़ी खरीदेंगे।",
    "bn": "আমরা আগামীকাল সকালে স্কুলে যাব।",
    "th": "พรุ่งนี้เราจะไปเที่ยวทะเลกับครอบครัว",
    "ko": "오늘 저녁에는 친구와 함께 영화를 볼 거예요.",
    "ja": "明日は友達と一緒に映画を見に行きます。",
    "zh": "我们明天下午一起去公园散步吧。",
}

_PIECES = [
    *" \n\r\t\0.,!?'’-#@<>&;:/=`[]_1٣aaaeiISßİяЖ的のー한กัकि্ﬁﷺ™Ａ𝐚😀👩🏽🇩🇪",
    *"\u0301\u0307\u200b\u200d\ufe0f\u20e3\ud800\udfff\ufeff\U0010ffff",
    *("http://", "www.", ".com", "&amp;", "&#xD800;", "&#0;", "<b>", "the ", "ni ", "schoolni"),
]


def hostile(seed):
    """A string of awkward characters, bits of markup and arbitrary code points."""
    rng = random.Random(seed)
    return "".join(
        rng.choice(_PIECES) if rng.random() < 0.85 else chr(rng.randrange(0x20000))
        for _ in range(rng.choice((0, 1, 2, 5, 20, 80)))
    )
