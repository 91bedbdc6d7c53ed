"""The example ratings are model-made and model-labelled."""

import tomllib
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.labels import Verdict
from retrieval.ratings import verdict_of
from retrieval.ratings.reading import MAX_RATING_CHARACTERS
from retrieval.ratings.spelling import clauses_of

WORD_LISTS = {
    file.name.removesuffix(".toml"): tomllib.loads(file.read_text(encoding="utf-8"))
    for file in sorted(files("retrieval.ratings").joinpath("words").iterdir(), key=lambda file: file.name)
}
ENGLISH = WORD_LISTS["en"]

EXAMPLES = {
    Verdict.TRUE: """
        True | mostly-true | MostlyTrue | Mostly_Accurate | ✅ TRUE! | Verdict: correct | correct-attribution | Yes
        100% true | Correct. The bridge opened in May. | Es cierto | Verdadeiro | Plutôt vrai | C’est vrai | Vero
        Größtenteils richtig | Grotendeels waar | Prawda | DOĞRU | Benar | Правда | صحيح | सच | 属实 | ほぼ正確
        대체로 사실 | Faktisk helt sant
    """,
    Verdict.FALSE: """
        False | barely-true | Pants on Fire! | Four Pinocchios | Not true | This isn’t correct. | Definitely not true
        Misleading and false | Altered photo | No | ≠ true | False - the real figure is lower
        ＦＡＬＳＥ | Fake / Falso
        No es cierto | Não é verdade | Ce n'est pas vrai | Stimmt nicht | Non è vero | Notizia falsa | Niet waar
        FAŁSZ | To nie jest prawda | YANLIŞ | Doğru değil | Tidak benar | Это не правда | غير صحيح | خَطَأ | सच नहीं है
        फर्जी | 不属实 | 完全不正确 | 【錯誤】 | 事実ではない | 誤り | 전혀 사실 아님 | 대체로 사실 아님 | ไม่จริง
    """,
    Verdict.MIXED: """
        half-true | Partly false | Missing context | Not entirely true | Two Pinocchios | Half true, half false
        True, but... | True but misleading | Yes, but | True and false | Fake but accurate | Correct; misleading
        Correct. The fee rose. However, so did pay. | Verdadero, pero... | No del todo cierto | Verdadeiro, mas
        Vrai, mais | Correct, mais incomplet | Pas tout à fait vrai | Teilweise falsch | Nicht ganz richtig
        Parzialmente vero | Half waar | Półprawda | Tamamen doğru değil | Sebagian benar | Не совсем правда
        صحيح جزئياً | आधा सच | पूरी तरह सच नहीं | 部分错误 | 不完全正确 | 属实但有误导 | 不正確です | 절반의 사실
    """,
    Verdict.UNVERIFIED: """
        Unproven | outdated | full-flop | No flip | Not verified | Possibly true | No evidence that it is fake
        Sin pruebas | No confirmado | Non vérifié | Unbelegt | Onbewezen | Belum terbukti | Не доказано | غير مؤكد
        未经证实 | 根拠不明 | 판단 유보
    """,
    None: """
        ... | 3 | Mostly | Not | True? | ¿Verdadero? | Fake? No. | True or false | 0% true | True... not!
        Not false | Not fake | Not untrue | Not not true | Not only true | No es falso | Pas faux | 并非谣言 | 거짓 아님
        The video is real | Fact: the clip is from a film | Fake ballots were found | False-flag theory | Fake: real
        It is true that the photo was edited | Correct, the letter is a hoax | Yes, he made it up | True Crime
        False. The claim is true. | This was correct until May | True only in Texas | No, he is alive | 真的吗
    """,
}
CASES = [
    (rating.strip(), verdict)
    for verdict, block in EXAMPLES.items()
    for line in block.strip().splitlines()
    for rating in line.split("|")
]
RATING_WORDS = st.sampled_from([word for key in ("true", "false", "mixed", "unverified") for word in ENGLISH[key]])


@pytest.mark.parametrize(("rating", "verdict"), CASES)
def test_rating_is_read(rating, verdict):
    assert verdict_of(rating) is verdict


def test_empty_and_endless_ratings_are_unknown():
    assert verdict_of("") is None
    assert verdict_of("False. " * MAX_RATING_CHARACTERS) is None


@pytest.mark.parametrize("language", WORD_LISTS)
def test_no_other_list_overrules_a_rating_word(language):
    for verdict in (Verdict.TRUE, Verdict.FALSE, Verdict.MIXED, Verdict.UNVERIFIED):
        assert [word for word in WORD_LISTS[language].get(verdict, []) if verdict_of(word) is not verdict] == []


@pytest.mark.parametrize("language", WORD_LISTS)
def test_a_phrase_has_one_role_in_its_language(language):
    roles = {}
    for role, phrases in WORD_LISTS[language].items():
        for phrase in phrases if role != "no" else []:
            assert roles.setdefault(tuple(clauses_of(phrase)), role) == role, phrase


@pytest.mark.parametrize("language", WORD_LISTS)
def test_a_negated_or_qualified_true_word_is_never_true(language):
    lists = WORD_LISTS[language]
    for word in lists["true"]:
        for spoiler in (*lists["negation"], *lists.get("partly", []), *lists["but"]):
            assert verdict_of(f"{spoiler} {word}") is not Verdict.TRUE, (spoiler, word)
            assert verdict_of(f"{word} {spoiler}") is not Verdict.TRUE, (word, spoiler)


@given(RATING_WORDS, st.sampled_from([str.upper, str.title]), st.sampled_from(" -_"), st.sampled_from(["", ".", "!"]))
def test_case_slugs_and_punctuation_change_nothing(word, recase, joint, end):
    assert verdict_of(f" {recase(word).replace(' ', joint)}{end}") is verdict_of(word) is not None


@given(RATING_WORDS, st.text())
def test_an_explanation_never_reverses_or_strengthens_a_rating(word, explanation):
    assert verdict_of(f"{word}. {explanation}") in (verdict_of(word), Verdict.MIXED, None)


@given(st.sampled_from(["true", "correct", "false", "fake"]), st.sampled_from(["senator", "ballots", "vaccine"]))
def test_a_rating_word_about_something_else_is_unknown(word, noun):
    assert verdict_of(f"The {noun} is {word}") is None
    assert verdict_of(f"{word} {noun}") is None


@given(st.text())
def test_any_text_is_read_without_error(text):
    assert verdict_of(text) is not Verdict.NO_CLAIM
