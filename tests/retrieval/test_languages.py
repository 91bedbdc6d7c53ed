import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.languages import is_foreign, language_of
from retrieval.posts.candidates import candidates_in
from retrieval.posts.sentences import sentences_of

TEXTS = {
    "es": [
        "Murió Messi",
        "Oprah Winfrey se suicidó",
        "EL AJO CURA LA GRIPE",
        "El Papa Ha Muerto",
        "el limon cura el cancer",
        "Comer cebolla cruda cura la gripe.",
    ],
    "pt": ["Lula morreu", "URNAS FORAM FRAUDADAS", "Pix vai ser taxado"],
    "zh": ["地球是平的", "iPhone 15会爆炸", "喝鹽水可以預防感冒"],
    "de": ["Impfungen verursachen Autismus"],
    "it": ["La terra è piatta", "I vaccini causano autismo"],
    "fr": ["La terre est plate"],
    "ru": ["Земля плоская", "Киану Ривз — сын Сандры Буллок"],
    "ja": ["地球は平らです"],
    "en": [
        "",
        "12",
        "Hola",
        "Ricardo Szemat",
        "Okay nvm. Haha.",
        "Wat ya doin?",
        "Xi Jinping (习近平) has resigned from office",
        "ツ lol",
    ],
}


@pytest.mark.parametrize(("language", "text"), [(code, text) for code, texts in TEXTS.items() for text in texts])
def test_short_texts_are_recognised(language, text):
    assert language_of(text) == language


@given(st.text())
def test_whatever_is_named_another_language_is_foreign(text):
    assert len(language_of(text)) == 2
    assert language_of(text) == "en" or is_foreign(text)


@pytest.mark.parametrize(
    "sentences",
    [
        ["¡Increíble!", "La Dra. Gil vive en EE. UU. desde 1990.", "¿Lo sabías?"],
        ["饭后喝冷水会致癌!", "他说:“不行。”", "然后走了。"],
        ["Am 3. Mai kam Dr. Weber nach Hause.", "Er blieb nicht lange."],
    ],
)
def test_sentences_end_where_their_language_ends_them(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("¿Es verdad que el ajo cura la gripe?", "el ajo cura la gripe"),
        ("¿El ajo cura la gripe?", "El ajo cura la gripe"),
        ("O alho cura a gripe, é verdade?", "O alho cura a gripe"),
        ("大蒜能治感冒吗?", "大蒜能治感冒"),
        ("¿Por qué llueve tanto?", "¿Por qué llueve tanto?"),
    ],
)
def test_a_question_becomes_what_it_asks_about(question, statement):
    assert candidates_in(question) == [statement]
