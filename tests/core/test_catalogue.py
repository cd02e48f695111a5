import pytest

import pylid
from pylid.catalogue import canonical_tag, guest, iso639_3, macrolanguage, shipped
from pylid.catalogue.languages import index


@pytest.mark.parametrize(
    ("spelling", "tag"),
    [
        ("en-US-u-ca-gregory", "en"),
        ("de-CH-1996", "de"),
        ("es-419", "es"),
        ("en-GB-oed", "en"),
        ("ja-t-it", "ja"),
        ("zh-yue", "yue"),
        ("zh-yue-HK", "yue"),
        ("zh-cmn-Hans", "zh"),
        ("zh-cmn-Hant-TW", "zh-Hant"),
        ("zh-Hans-TW", "zh"),
        ("ar-arz", "arz"),
        ("no-nyn", "nn"),
        ("i-navajo", "nv"),
        ("fa-Arab-AF", "fa-AF"),
        ("sh-Cyrl", "sr"),
        ("pnb", "pa-Arab"),
        ("en-u-ca-gregory-x-mine", "en-x-mine"),
    ],
)
def test_any_valid_bcp_47_tag_is_read(spelling, tag):
    assert canonical_tag(spelling) == tag


@pytest.mark.parametrize("spelling", ["", "e", "en-", "en-usa", "en-u", "en--US", "en US"])
def test_a_malformed_tag_is_refused(spelling):
    with pytest.raises(pylid.UnknownLanguageError):
        canonical_tag(spelling)


@pytest.mark.parametrize(
    ("name", "tag"),
    [
        ("Farsi", "fa"),
        ("mandarin", "zh"),
        ("Chinese", "zh"),
        ("Filipino", "tl"),
        ("Bangla", "bn"),
        ("Tripuri", "trp"),
        ("Hinglish", "hi-Latn"),
        ("Thai", "th"),
        ("Maori", "mi"),
        ("espanol", "es"),
        ("Portugese", "pt"),
        ("jp", "ja"),
        ("ayn", "ar"),
    ],
)
def test_a_name_suggests_its_language(name, tag):
    with pytest.raises(pylid.UnknownLanguageError, match=f"did you mean '{tag}'"):
        pylid.Identifier([name])


@pytest.mark.parametrize("spelling", ["xx", "qqq", "Elvish", "Sumerian", ""])
def test_no_unrelated_language_is_suggested(spelling):
    with pytest.raises(pylid.UnknownLanguageError) as caught:
        pylid.Identifier([spelling])
    assert "did you mean" not in str(caught.value)


def test_no_alias_shadows_a_language_and_every_code_leads_back():
    assert not index()["aliases"].keys() & shipped().keys()
    for tag, language in shipped().items():
        assert canonical_tag(f"{iso639_3(tag)}-{language.script}") == tag
        assert macrolanguage(tag) in (None, *shipped())


def test_each_language_says_how_well_it_is_known():
    assert shipped()[guest()].prior == 0
    for language in shipped().values():
        assert language.source and -10 < language.prior <= 0
        assert language.tested is None or 0 <= language.tested <= 100
