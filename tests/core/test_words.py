import re
import unicodedata
from itertools import groupby

import pytest

from pylid.text import signs, words
from pylid.text.characters import (
    IGNORED,
    INHERITED,
    LATIN,
    LETTER_MASK,
    SCRIPT_SHIFT,
    UNSPACED,
    WORD_WEIGHT,
    cells,
    script_codes,
)
from pylid.text.cleaning import clean, noise_spans
from tests.core.texts import SENTENCES, hostile

MESSY = {
    "Sеnd а сору nоw": "send a copy now",
    "Пpивeт, кaк дeлa, a ты?": "привет как дела а ты",
    "hеllo мир, а он?": "hello мир а он",
    "Купил HP и iPhoneом доволен": "купил hp и iphone ом доволен",
    "yεn nyinaa": "yɛn nyinaa",
    "If ε/δ > 2π use 5 μM or 3 kΩ": "if use m or k",
    "η Google και το π": "η google και το π",
    "θα δω": "θα δω",
    "why ლ(ಠ益ಠლ) ʕ•ᴥ•ʔ (´・ω・`) ¯\\_(ツ)_/¯": "why",
    "好(^_^) да))) 네^^": "好 да 네",
    "What does 愛 mean?": "what does 愛 mean",
    "Bom dia #love #happy 😀 https://example.org": "bom dia",
    "#BomDia #love": "bom dia love",
    "Vive #Paris en été": "vive paris en été",
    "o n   s a l e   n o w": "on sale now",
    "il y a à Paris": "il y a à paris",
    "fÃ¼r ÐœÐ¸Ñ€ donâ€™t": "für мир don't",
    "Spaß… «été\xa0» MŮŽEŠ TÉŽŠÍ": "spaß été můžeš téžší",
    "(cid:43)(cid:72)": "",
}


def joined(before, joiner, after):
    if joiner[0] != "'":
        return joiner[0], LATIN * any("a" <= side[0] <= "z" for side in (before, after))
    spaced = after[1] >= LATIN and script_codes()[after[1]] not in UNSPACED
    return "'", after[1] * (spaced and before[1] in (after[1], INHERITED))


def plain_split(text):
    """The tokeniser, one character at a time."""
    found = [int(cells()[ord(character)]) & 0x7FFFFFFF for character in clean(text)]
    letters = [(chr(c & LETTER_MASK), c >> SCRIPT_SHIFT) for c in found if c != IGNORED]
    letters = [(" ", 0), *letters, (" ", 0)]
    for n in range(1, len(letters)):
        if letters[n][1] == INHERITED and not letters[n - 1][1]:
            letters[n] = (" ", 0)
    for joiners in ("23456789", "'"):
        letters[1:-1] = [
            joined(*letters[n - 1 : n + 2]) if letter in joiners else (letter, own)
            for n, (letter, own) in enumerate(letters[1:-1], 1)
        ]
    result = []
    for is_word, run in groupby(letters, lambda letter: letter[1] != 0):
        repeats = [(letter, len(list(same))) for letter, same in groupby(run)]
        held_down = len(repeats) == 1 and repeats[0][1] > 2 and repeats[0][0][0] < "\u1100"
        script = 0
        for (letter, own), times in repeats if is_word and not held_down else ():
            if own not in (script, INHERITED):
                result.append("")
                script = own
            result[-1] += letter * (times if times < 3 else 1)
    return result


def test_split_matches_the_plain_tokeniser_and_knows_each_words_text():
    texts = [*SENTENCES.values(), *map(hostile, range(1500))]
    found = words.split(texts)
    expected = [(n, word) for n, text in enumerate(texts) for word in plain_split(text)]
    assert list(zip(found.owners.tolist(), found.strings(), strict=True)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (unicodedata.normalize("NFD", "Việt 한국"), "việt 한국"),
        ("İYİ i̇yi", "iyi iyi"),
        ("știu ştiu", "ştiu ştiu"),
        ("Ｔｈｅ 𝐞𝐧𝐝 ⓞⓕ ﬁlm", "the end of film"),
        ("Wa\u00adsser Was\u200bser", "wasser wasser"),
        ("كَتَبَ كـــتب", "كتب كتب"),
        ("sooooo good zzzz", "so good"),
        ("Pepsi™ don´t", "pepsi don't"),
        ("k’aax K'AAX kʼaax м'ясо 'quoted' iPhone'ом", "k'aax k'aax k'aax м'ясо quoted iphone ом"),
        ("3andi m3ak sba7 3a9el sa77a 7ABIBI", "3andi m3ak sba7 3a9el sa77a 7abibi"),
        ("2024 10km 5km 3rd covid19 H2O note²", "km km rd covid h o note"),
        ("ɪ ᴀᴍ ғɪɴᴇ kɪtɪ", "i am fine kɪtɪ"),
        ("ɪ kɪtɪ", "ɪ kɪtɪ"),
        ("see https://example.org/a_(b)?c=d, www.example.org and example.com/x", "see and"),
        ("RT @some_one: mail me@example.org", "mail"),
        ("<p class='x'>caf&eacute;&nbsp;noir</p><script>var a = b < 1;</script>", "café noir"),
        ("<Hello my friend> a < b", "hello my friend a b"),
        ("#GutenMorgen :smile: :D", "guten morgen"),
        ("mp3 2day 9f3c1ab7e04d dGhpcyBpcyBpdA==", "mp 2day"),
        ("Fin.Luego vino", "fin luego vino"),
    ],
)
def test_text_as_people_type_it(text, expected):
    assert " ".join(words.split([text]).strings()) == expected


def test_a_batch_and_single_texts_give_the_same_words():
    texts = [*MESSY, "a", "b", "c", "d", "e", *map(hostile, range(500))]
    alone = [words.split([text]) for text in texts]
    together = words.split(texts)
    assert together.strings() == [word for one in alone for word in one.strings()]
    for column in ("sizes", "scripts", "capitalised"):
        expected = [value for one in alone for value in getattr(one, column).tolist()]
        assert getattr(together, column).tolist() == expected


def test_signs_miss_nothing_that_normalising_or_the_noise_patterns_would_change():
    for text in [*SENTENCES.values(), *map(hostile, range(4000))]:
        if not signs.signs_in(text):
            forced = clean(text, signs.NOISE | signs.UNNORMALISED)
            assert words.split([text]).strings() == words.split_clean([forced]).strings(), text


@pytest.mark.parametrize(("text", "expected"), MESSY.items())
def test_disguises_and_scraps(text, expected):
    assert " ".join(words.split([text]).strings()) == expected


def test_a_face_is_noise_to_the_tagger_too():
    text = "no ಠ_ಠ ᴡᴀʏ"
    assert [text[start:end] for start, end in noise_spans(text)] == ["ಠ_ಠ"]


def test_translations_weigh_about_the_same():
    texts = [
        "Tomorrow I will go to see a film with my friends",
        "明天我要和朋友们一起去看电影",
        SENTENCES["ja"],
        "พรุ่งนี้ฉันจะไปดูหนังกับเพื่อนของฉัน",
    ]
    for text in texts:
        assert 6 <= words.split([text]).pieces().weights().sum() / WORD_WEIGHT <= 11


def test_words_come_back_from_their_strings():
    found = words.split(["k'aax м'ясо 3andi sba7 a̱'a", *SENTENCES.values()])
    again = words.from_strings(found.strings())
    assert again.stream.tolist() == found.stream.tolist()
    assert again.scripts.tolist() == found.scripts.tolist()


def test_pieces_tile_the_stream_and_are_short():
    pieces = words.split(["ab" * 100, SENTENCES["th"], "出口 door"]).pieces()
    assert pieces.sizes.sum() == len(pieces.stream) - 1
    assert pieces.sizes.max() <= words.LONGEST_PIECE + 1
    assert pieces.strings()[-3:] == ["出", "口", "door"]


def test_a_long_text_loses_no_word_between_batches():
    text = "eins zwei drei " * 20_000
    assert words.count_words([text]) == dict.fromkeys(re.findall(r"\w+", text), 20_000)
