"""Model-written sentences in many scripts, and several hundred texts made from them."""

import random
import unicodedata

import pylid

SENTENCES = {
    "am": "ነገ ጠዋት ከጓደኞቼ ጋር ወደ ገበያ እሄዳለሁ።",
    "ar": "سنذهب غدا صباحا إلى السوق مع أصدقائنا لشراء الخبز.",
    "bn": "আমরা আগামীকাল সকালে বন্ধুদের সঙ্গে বাজারে যাব।",
    "de": "Wir treffen uns morgen früh vor dem Bahnhof und fahren zusammen nach Hause.",
    "el": "Αύριο το πρωί θα πάμε στην αγορά με τους φίλους μας.",
    "en": "We will meet outside the station tomorrow morning and walk home together.",
    "es": "Mañana por la mañana iremos al mercado con nuestros amigos.",
    "fa": "فردا صبح با دوستانمان به بازار می‌رویم.",
    "fr": "Demain matin, nous irons à l’école avec nos amis.",
    "he": "מחר בבוקר נלך לשוק עם החברים שלנו.",
    "hi": "हम कल सुबह अपने दोस्तों के साथ बाज़ार जाएँगे।",
    "hu": "Holnap reggel a barátainkkal együtt megyünk a piacra.",
    "hy": "Վաղը առավոտյան մենք ընկերների հետ գնալու ենք շուկա։",
    "ja": "明日の朝、友達と一緒にスーパーへ行きます。",
    "ka": "ხვალ დილით მეგობრებთან ერთად ბაზარში წავალთ.",
    "ko": "내일 아침에 친구들과 함께 시장에 갈 거예요.",
    "pl": "Jutro rano pójdziemy na targ z naszymi przyjaciółmi.",
    "ro": "Mâine dimineață vom merge la piață cu prietenii noștri.",
    "ru": "Завтра утром мы пойдём на рынок вместе с нашими друзьями.",
    "ta": "நாளை காலை நாங்கள் நண்பர்களுடன் சந்தைக்குச் செல்வோம்.",
    "th": "พรุ่งนี้เช้าเราจะไปตลาดกับเพื่อน",
    "tr": "Yarın sabah arkadaşlarımızla İstanbul’daki pazara gideceğiz.",
    "uk": "Завтра вранці ми підемо на ринок разом із нашими друзями.",
    "vi": "Sáng mai chúng tôi sẽ đi chợ cùng với bạn bè.",
    "zh": "明天早上我们和朋友一起去市场买东西。",
}
ODD_TEXTS = [
    *("", "  \n", "12345", "😀👍🏽", "qwrtzp xkcdvb", "a\x00b", "lone \ud800 half", "a" * 3000),
    *("𝐭𝐡𝐚𝐧𝐤 𝐲𝐨𝐮", "ｈｅｌｌｏ ｗｏｒｌｄ", "sooooo goooood", "<b>caf&eacute;</b> @anna #merci"),
    "Next week o phaisidi do",
    "Bahnhof'a gidiyorum, see https://example.org/a?b=c",
]


def varied_texts():
    rng = random.Random(0)
    sentences = list(SENTENCES.values())
    return [
        *sentences,
        *(text.upper() for text in sentences),
        *(unicodedata.normalize("NFD", text) for text in sentences),
        *(text[: rng.randrange(3, 15)] for text in sentences),
        *(" 👩‍👩‍👧 ".join(rng.sample(sentences, rng.randint(2, 3))) for _ in range(60)),
        *(language.autonym for language in pylid.languages()),
        *ODD_TEXTS,
        "\n".join(sentences * 20),
    ]
