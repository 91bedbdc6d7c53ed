from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.matching.debunk import rejects
from retrieval.matching.moment import is_current, is_unplaced_danger_warning
from retrieval.matching.numbers import read_numbers
from retrieval.matching.post import read_post
from retrieval.multilingual.gloss import gloss
from retrieval.multilingual.lexicon import LANGUAGES, lexicon_of

TODAY, LONG_AGO = date(2027, 1, 2), date(2020, 5, 1)


@pytest.mark.parametrize(
    ("language", "text", "english"),
    [
        ("es", "Son 2,5 millones de gatos y treinta y dos perros", "2.5 million and 32 dogs"),
        ("es", "Sube el veinte por ciento el 3 de mayo de 2020", "20% on 3 May 2020"),
        ("es", "Julio Iglesias pagó 1.500 euros", "1,500 euros"),
        ("pt", "Foram 3 mil pessoas na segunda-feira", "3,000 on Monday"),
        ("de", "Am 3. Mai kamen zwanzig Leute", "20 on May 3"),
        ("ru", "Погибли пять тысяч человек", "5,000"),
        ("zh", "2017年8月3日,四台机器人伤了1.2万人", "On August 3 2017, four hurt 12,000"),
        ("zh", "百分之二十,三亿五千万人,两百零五人", "20%, 350 million, 205"),
        ("zh", "二〇一六年,千万别去四川", "In 2016"),
    ],
)
def test_figures_read_as_in_english(language, text, english):
    assert read_numbers(gloss(text, language)) == read_numbers(english)


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_each_cue_has_one_group(language):
    lexicon = lexicon_of(language)
    assert lexicon.cues.groups == len(lexicon.english)


@given(st.text("0123456789.,% 一两十百万亿年月日人分之零mil", max_size=40), st.sampled_from(sorted(LANGUAGES)))
def test_any_jumble_of_figures_can_be_read(text, language):
    read_numbers(gloss(text, language))


def test_english_is_left_alone():
    assert gloss("No, the mayor cut 1.500 jobs per annum") == "No, the mayor cut 1.500 jobs per annum"


@pytest.mark.parametrize(
    "claim",
    [
        "La cantante Lola Marsh ha muerto",
        "O prefeito de Recife foi preso",
        "歌手王小明去世了",
        "Le pont sera fermé demain",
        "Der Sänger ist gestorben",
        "Il sindaco è stato arrestato",
        "Мэр города арестован",
        "Los precios del pan están subiendo",
    ],
)
def test_old_pages_cannot_decide_a_claim_of_the_moment(claim):
    assert is_current(TODAY, claim, TODAY)
    assert not is_current(LONG_AGO, claim, TODAY)


@pytest.mark.parametrize("claim", ["El ajo cura la gripe", "大蒜能治感冒", "爱因斯坦于1955年去世"])
def test_age_alone_voids_nothing(claim):
    assert is_current(LONG_AGO, claim, TODAY)


def test_a_warning_must_name_its_place():
    assert is_unplaced_danger_warning("Cuidado, hay un hombre armado en el centro")
    assert not is_unplaced_danger_warning("Cuidado, hay un hombre armado en el centro de Sevilla")
    assert is_unplaced_danger_warning("小心,附近有人贩子")
    assert not is_unplaced_danger_warning("小心,上海有人贩子")


def test_a_sentence_beside_a_foreign_claim_rejects_it_only_by_what_it_says():
    claim = "El ajo cura la gripe."
    assert rejects(read_post(f"{claim} Es un bulo muy viejo."), claim)
    assert not rejects(read_post(f"{claim} Lo venden en el mercado."), claim)
