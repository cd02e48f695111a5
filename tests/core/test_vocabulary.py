"""The steps from a data folder to word frequencies, on a tiny invented corpus."""

import lzma
import os
import random
import subprocess
import sys

import numpy as np
import pytest

from profiles import (
    apostrophes,
    cleaning,
    conversions,
    everyday,
    facts,
    index,
    relatives,
    second_stage,
    selection,
    spellings,
    vocabulary,
)
from profiles.inventory import sources
from profiles.wordlists import WordList
from pylid.catalogue import shipped
from pylid.model import building, lexicon
from pylid.model.block import Block
from pylid.model.hashing import word_hashes
from pylid.text.words import from_strings

BUILD = """
import hashlib, pathlib, sys
from profiles import index, rebuild
from pylid.settings import Settings

data = pathlib.Path(sys.argv[1])
for name, content in rebuild.trained_files(index.read_catalogue(data), data, Settings()).items():
    print(name, hashlib.sha256(content).hexdigest())
"""


def invented(letters, count=600, seed=0):
    chance = random.Random(seed)
    words = dict.fromkeys(
        "".join(chance.choices(letters, k=chance.randint(3, 8))) for _ in range(count)
    )
    return {word: 20_000 // (rank + 5) for rank, word in enumerate(words)}


def listed(source, counts):
    total = sum(counts.values())
    return WordList(sources()[source], {word: count / total for word, count in counts.items()})


def write_running_text(data, source, lines):
    for tag, line in lines.items():
        path = data / "text" / tag / f"{source}.txt.xz"
        path.parent.mkdir(parents=True)
        path.write_bytes(lzma.compress(f"{line}\n".encode() * 50))


@pytest.fixture
def data(tmp_path):
    lists = {
        "ba/unilex": invented("бакҙыл"),
        "cv/unilex": invented("чӑвшне") | {"latin": 50},
        "alt/mediawiki": invented("алтјӧй"),
        # Relatives, so that the words that they share are worked out too.
        "rn/gatitos": invented("abiknr"),
        "rw/ntrex": invented("abiknr", seed=1),
    }
    for name, counts in lists.items():
        path = tmp_path / "words" / f"{name}.tsv.xz"
        path.parent.mkdir(parents=True)
        path.write_bytes(lzma.compress("".join(f"{w}\t{n}\n" for w, n in counts.items()).encode()))
    (tmp_path / "text" / "cv").mkdir(parents=True)
    (tmp_path / "text/cv/ili.txt.xz").write_bytes(lzma.compress("Салам, салам!\n".encode()))
    (tmp_path / "languages.tsv").write_text(
        "tag\tname\tscript\tautonym\tspeakers\nalt\tSouthern Altai\tCyrl\t\t20000\n", "utf-8"
    )
    return tmp_path


def test_the_catalogue_says_what_each_language_is_learnt_from(data):
    entries = {entry.tag: entry for entry in index.read_catalogue(data)}
    assert {tag: entry.source for tag, entry in entries.items()} == {
        "alt": "interface text",
        "ba": "news",
        "cv": "the Bible, books",
        "rn": "a glossary",
        "rw": "news",
    }
    assert entries["alt"].prior < entries["ba"].prior < 0


def test_frequencies_keep_to_the_script_and_leave_room_for_unseen_words(data):
    found = vocabulary.read([e for e in index.read_catalogue(data) if e.script == "Cyrl"], data)
    assert "салам" in found["cv"] and "latin" not in found["cv"]
    assert all(min(words.values()) > 0 for words in found.values())
    assert 0.5 < sum(found["alt"].values()) < sum(found["ba"].values()) < 1


def test_the_same_data_gives_the_same_bytes_whatever_the_hash_seed(data):
    def digest(seed):
        command = [sys.executable, "-c", BUILD, str(data)]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output(command, env=environment, cwd=facts.FOLDER.parents[1])

    assert b"Cyrl" in (first := digest("1")) and first == digest("2")


def test_words_cut_at_apostrophes_are_rejoined():
    whole = listed("ntrex", {"l'homme": 30, "homme": 10, "l'eau": 10, "le": 50})
    cut = listed("opensubtitles", {"l": 40, "homme": 40, "eau": 10, "le": 50})
    apostrophes.mend([whole, cut])
    assert cut.frequencies["l'homme"] == pytest.approx(30 / 140, rel=0.01)
    assert cut.frequencies["homme"] == pytest.approx(10 / 140, rel=0.01)
    assert 0 < cut.frequencies["l"] < 0.001


def test_guest_words_leave_chat_and_short_homographs_stay():
    english = invented("etaoin") | {"mobile": 5, "tor": 10}
    chat = listed("banglatlit", invented("bhkmlu") | {"mobile": 500, "tor": 3000})
    cleaning.clean({"en": [listed("ntrex", english)], "bn-Latn": [chat]})
    assert "mobile" not in chat.frequencies and "tor" in chat.frequencies


def test_a_name_leaves_the_bibles_and_a_word_that_they_share_by_chance_stays():
    bibles = {
        f"q{n}": [listed("unilex-bible", {"yesu": 100, "mana": 2 ** (n % 12), f"own{n}": 50_000})]
        for n in range(30)
    }
    cleaning.clean(bibles)
    assert bibles["q3"][0].frequencies.keys() == {"mana", "own3"}


def test_relatives_tie_on_a_rare_word_that_one_lacks_but_not_on_a_common_one():
    shared = listed("ntrex", invented("aeikmn")).frequencies
    found = relatives.levelled({"bs": shared, "hr": shared | {"tko": 0.01, "rijetka": 1e-6}})
    assert found["bs"]["rijetka"] > found["hr"]["rijetka"] / 4
    assert found["bs"]["tko"] < found["hr"]["tko"] / 50


def test_a_copy_of_a_rival_in_one_domain_takes_more_than_it_wins():
    def entry(tag, prior):
        return index.Entry(tag, tag, "", "Latn", (), "", prior)

    general, interface = invented("aeikmn"), invented("aeopst", 300)
    lists = {
        "big": [listed("wordfreq", general), listed("wikiapp", interface)],
        "copy": [listed("mediawiki", interface)],
        "other": [listed("mediawiki", invented("uybdgr"))],
    }
    entries = [entry("big", -1), entry("copy", -6), entry("other", -6)]
    gone = selection.losers(entries, selection.rankings(entries, lists), {"copy", "other"})
    assert {tag: outcome.most_from for tag, outcome in gone.items()} == {"copy": "big"}


@pytest.mark.parametrize(
    ("tag", "word", "roman"),
    [
        ("hi-Latn", "समझना", "samajhna"),
        ("ta-Latn", "படம்", "padam"),
        ("kn-Latn", "ತುಂಬಾ", "tumbaa"),
        ("si-Latn", "ඔයාට", "oyata"),
        ("sr-Latn", "љубав", "ljubav"),
        ("ko-Latn", "감사합니다", "gamsahamnida"),
        ("hi-Latn", "ॐ", ""),
    ],
)
def test_romanising(tag, word, roman):
    assert conversions.romaniser(tag)(word) == roman


def test_a_habit_moves_uses_but_makes_up_no_word_that_is_taken():
    habits = spellings.habits("trp", "Latn")
    found = spellings.respelt({"bwsy": 0.5}, habits, {"busy"})
    assert "bosy" in found and "busy" not in found
    assert sum(found.values()) == pytest.approx(0.5)


def test_a_typesetters_glyph_is_learnt_as_the_letter_that_people_type():
    found = spellings.respelt({"kɑ̀": 0.5}, spellings.habits("qaa", "Latn"), ())
    assert found["kà"] > found["kɑ̀"] > 0


@pytest.mark.parametrize(
    ("words", "made", "not_made"),
    [
        ("quimi cahua tala", {"kimi", "kawa"}, set()),
        ("cahua tala", set(), {"kahua", "cawa"}),
        ("bɛ̀ dɔ́nà", {"bɛ", "dɔna"}, {"be", "dona"}),
    ],
)
def test_a_bible_is_respelt_only_in_the_ways_that_its_words_call_for(words, made, not_made):
    frequencies = dict.fromkeys(words.split(), 0.2)
    found = spellings.respelt(frequencies, spellings.bible_habits(frequencies), ()).keys()
    assert made | frequencies.keys() <= found and not found & not_made


def test_drawn_lines_keep_a_common_word_from_going_to_the_one_text_that_has_it(tmp_path):
    write_running_text(tmp_path, "afrisenti", {"ar": "وزير", "arq": "مرحبا بزاف"})
    alike = building.train({"في": 0.5, "من": 0.2}, order=2, smoothing=None, size=100)
    word, bonuses = from_strings(["مرحبا"]), lexicon.bonus_table(lexicon.level_bonuses(0.9))

    def algerian_lead(standard_words):
        vocabularies = {"ar": standard_words, "arq": {"بزاف": 0.5}}
        arrays = second_stage.arrays(list(vocabularies), vocabularies, tmp_path)
        block = Block(building.pack([alike] * 2, 100) | arrays)
        standard, algerian = block.costs(word, word_hashes(word), bonuses)[0, :2]
        return standard - algerian

    assert algerian_lead({"مرحبا": 0.3, "وزير": 0.5}) < algerian_lead({"وزير": 0.5}) / 2


def test_the_facts_are_about_shipped_languages():
    tags = {path.stem for path in everyday.path("en").parent.iterdir()}
    tags |= facts.about("spellings")["languages"].keys() | facts.about("tags")["aliases"].keys()
    tags |= {tag for group in facts.about("relatives")["groups"] for tag in group["tags"].split()}
    left_out = {row["tag"] for row in facts.read_table(index.LEFT_OUT)}
    assert tags - left_out <= shipped().keys()


def test_the_second_stage_favours_the_relative_whose_lines_have_a_word(tmp_path):
    write_running_text(tmp_path, "ili", {"hi": "घर कमल", "bho": "घर नयन"})
    alike = building.train({"घर": 0.5, "जल": 0.2}, order=2, smoothing=None, size=100)
    vocabularies = {tag: {"घर": 0.5} for tag in ("hi", "ne", "bho")}
    arrays = building.pack([alike] * 3, 100)
    arrays |= second_stage.arrays(list(vocabularies), vocabularies, tmp_path)
    words = from_strings(["कमल", "नयन", "घर", "जल"])
    bonuses = lexicon.bonus_table(lexicon.level_bonuses(0.9))
    hindi, nepali, bhojpuri = Block(arrays).costs(words, word_hashes(words), bonuses).T[:3]
    assert np.sign(nepali - hindi).tolist() == np.sign(bhojpuri - nepali).tolist() == [1, -1, 0, 0]
