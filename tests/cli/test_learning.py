from pathlib import Path

GOLD = "ang\ttrp\noffice\ttrp\no\ttrp\nthango\ttrp\nsee\ten\nyou\ten\n\n"


def test_learn_saves_a_file_that_other_commands_take_as_a_profile(run):
    Path("gold.tsv").write_text(GOLD * 30)
    learnt = run("learn", "gold.tsv", "--output", "mine.pylid")
    assert "180 labelled words in trp, en" in learnt.out
    assert "Of 36 words held back for a trial, 83.3% were right before, and 100.0%" in learnt.out
    tagged = run("tag", "bo office o", "--profile", "mine.pylid", "--format", "jsonl")
    assert tagged.records[0]["languages"] == {"trp": 1.0}
    assert run("evaluate", "gold.tsv", "--profile", "mine.pylid").status == 0


def test_learn_replaces_no_file_that_was_not_named_for_it(run):
    Path("gold.tsv").write_text(GOLD)
    assert "too few" in run("learn", "gold.tsv").out
    assert "learnt.pylid exists" in run("learn", "gold.tsv").err
    assert run("learn", "gold.tsv", "--output", "gold.tsv").status == 1
    assert Path("gold.tsv").read_text() == GOLD


def test_learn_forgets_nothing_unasked(run):
    Path("first.tsv").write_text(GOLD)
    Path("longer.tsv").write_text(GOLD.replace("office\ttrp", "office\ten") + "bus\ten\n")
    assert run("train", "x-mine", "-", "-o", "taught.pylid", stdin=b"zqavro xluqwa").status == 0
    for gold in ("first.tsv", "longer.tsv"):
        assert run("learn", gold, "-o", "learnt.pylid").status == 0
    kept = {"learnt.pylid": "1 word that", "taught.pylid": "the language", "longer.tsv": "not a"}
    for name, cause in kept.items():
        before = Path(name).read_bytes()
        refused = run("learn", "first.tsv", "-o", name)
        assert cause in refused.err
        assert Path(name).read_bytes() == before
        assert run("learn", "first.tsv", "-o", name, "--replace").status == 0
        assert Path(name).read_bytes() != before
