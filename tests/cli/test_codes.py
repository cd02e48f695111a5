from pathlib import Path

from tests.files.samples import FRENCH, GERMAN

EGYPTIAN, TRADITIONAL = (
    "انا مش عايز اروح الشغل النهارده",
    "我們這個週末要去台北看電影，你們覺得怎麼樣？",
)


def test_tags_are_folded_then_kept_then_spelt(run):
    Path("in.txt").write_text("\n".join([GERMAN, EGYPTIAN, TRADITIONAL, "12"]), "utf-8")

    def languages(*options):
        return [
            row["language"]
            for row in run("identify", "--file", "in.txt", *options, "--format", "jsonl").records
        ]

    assert languages("--codes", "flores") == ["deu_Latn", "arz_Arab", "zho_Hant", "und"]
    assert languages("--fold") == ["de", "ar", "zh", "und"]
    assert languages("--fold", "--keep", "ar,zh", "--codes", "iso639-3") == ["ara", "zho"]
    assert "--fold counts it as ar" in run("identify", GERMAN, "--fold", "--keep", "arz").err


def test_words_and_their_shares_are_spelt_too(run):
    [row] = run(
        "tag",
        f"{GERMAN} {FRENCH} {TRADITIONAL}",
        "--fold",
        "--codes",
        "iso639-3",
        "--format",
        "jsonl",
    ).records
    assert set(row["languages"]) == {"deu", "fra", "zho"}
    assert {token["language"] for token in row["tokens"]} == {"deu", "fra", "zho", "zxx"}
