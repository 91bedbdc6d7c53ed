from datetime import date, timedelta

import pytest
from sqlalchemy import create_engine
from sqlmodel import SQLModel

from bot.core.finding import from_recall
from bot.core.notes import Note
from inference.labels import Verdict
from inference.multilingual.models import MultilingualModels
from retrieval.library.library import Candidate, Library
from retrieval.matching.matcher import Matcher
from retrieval.multilingual.across import Across
from retrieval.records import FactCheck

PUBLISHED = date(2025, 3, 10)
CHECKS = {
    name: FactCheck(f"https://checks.example/{name}", claim, "Example Checks", rating, published=PUBLISHED)
    for name, claim, rating in [
        ("headphones", "Headphones cause memory loss.", "False"),
        ("schools", "Minister Petra Lind signed an order closing 60 village schools.", "False"),
        ("wolves", "Wolves can swim across lakes.", "True"),
        ("autism", "Vaccines cause autism.", "False"),
        ("firing", "Marta Quill fired Bruno Ferro.", "False"),
        ("death", "Singer Lola Marsh has died.", "False"),
        ("lemon", "El limón cura el cáncer.", "Falso"),
    ]
}
LEMON = "Lemon cures cancer"
HEADPHONES = "Los auriculares causan pérdida de memoria"


@pytest.fixture(scope="module")
def library(embedder, multilingual, tmp_path_factory):
    engine = create_engine(f"sqlite:///{tmp_path_factory.mktemp('across') / 'library.db'}")
    SQLModel.metadata.create_all(engine)
    library = Library(engine, embedder, multilingual.bridge)
    library.add(CHECKS.values())
    library.index_other_languages()
    yield library
    engine.dispose()


@pytest.fixture(scope="module")
def matcher(library, backbone, multilingual):
    multilingual.load().result()
    return Matcher(library, backbone, across=Across(library.search_across, multilingual))


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (HEADPHONES, "headphones"),
        ("É verdade que fones de ouvido causam perda de memória?", "headphones"),
        ("耳机会导致记忆力减退", "headphones"),
        ("La ministra Petra Lind firmó una orden que cierra sesenta escuelas rurales", "schools"),
        ("疫苗会导致自闭症。", "autism"),
        ("Marta Quill despidió a Bruno Ferro", "firing"),
        (LEMON, "lemon"),
        ("O limão cura o câncer", "lemon"),
    ],
)
def test_a_translation_inherits_the_rating(matcher, text, name):
    recall = matcher.recall(text, PUBLISHED)
    assert (recall.matches, recall.verdict) == ((CHECKS[name],), Verdict.FALSE)


@pytest.mark.parametrize(
    "text",
    [
        "Los auriculares no causan pérdida de memoria",
        f"{HEADPHONES}. Es un bulo.",
        f"{HEADPHONES}. Los médicos no están de acuerdo.",
        "Minha avó acha que fones de ouvido causam perda de memória",
        "耳机会导致记忆力减退。这是谣言。",
        "耳机会导致听力下降",
        "La ministra Petra Lind firmó una orden que cierra seis escuelas rurales",
        "La ministra Greta Holm firmó una orden que cierra 60 escuelas rurales",
        "La ministra Petra Lind quiere firmar una orden que cierra 60 escuelas rurales",
        "疫苗不会导致自闭症",
        "Bruno Ferro despidió a Marta Quill",
        "Los zorros pueden cruzar lagos nadando",
        "Los lobos pueden cruzar lagos nadando. Por eso atacan los barcos.",
        "Headphone menyebabkan hilang ingatan",
        "Lemon does not cure cancer",
        f"Anoche soñé algo raro. {HEADPHONES}.",
        "No filme, fones de ouvido causam perda de memória",
        "我梦见耳机会导致记忆力减退",
        "Los altavoces causan pérdida de memoria",
    ],
)
def test_a_near_miss_is_only_related_reading(matcher, text):
    recall = matcher.recall(text, PUBLISHED)
    assert recall.related
    assert not recall.matches


def test_the_rating_stands_beside_the_sentence_that_matched(matcher):
    text = f"Mi vecina compró unos ayer. {HEADPHONES}."
    assert from_recall(text, matcher.recall(text, PUBLISHED)).claims == [f"{HEADPHONES}."]


def test_an_old_death_hoax_does_not_answer_the_news(matcher):
    text = "La cantante Lola Marsh ha muerto"
    assert matcher.recall(text, PUBLISHED).verdict is Verdict.FALSE
    later = matcher.recall(text, PUBLISHED + timedelta(days=30))
    assert (later.matches, later.outdated) == ((), True)


def test_ranking_crosses_languages(matcher):
    assert matcher.rank("狼会游泳", 1)[0][0] == CHECKS["wolves"]


def test_a_twin_matches_its_own_records_only(matcher):
    class Only:
        def search(self, text, limit):
            return [Candidate(CHECKS["headphones"], 1, 1)]

    twin = matcher.over(Only())
    assert twin.recall(HEADPHONES, PUBLISHED).verdict is Verdict.FALSE
    assert not twin.recall(LEMON, PUBLISHED).matches


def test_english_loads_nothing_and_is_still_shown_a_foreign_fact_check(library, embedder, backbone, runtime):
    models = MultilingualModels(runtime)
    fresh = Library(library.engine, embedder, models.bridge)
    fresh.add([FactCheck("https://checks.example/tea", "Tea is older than coffee.", "Example Checks")])
    fresh.index_other_languages()
    recall = Matcher(fresh, backbone, across=Across(fresh.search_across, models)).recall(LEMON, PUBLISHED)
    assert CHECKS["lemon"] in recall.related
    assert (models.loaded, models.bridge.embedder.loaded) == (None, None)


def test_short_memory_is_said_plainly(library, backbone, runtime, monkeypatch):
    monkeypatch.setattr("inference.on_demand.SPARE_MB", 10**9)
    models = MultilingualModels(runtime)
    models.load().result()
    matcher = Matcher(library, backbone, across=Across(library.search_across, models))
    assert from_recall(HEADPHONES, matcher.recall(HEADPHONES, PUBLISHED)).notes == [Note.LANGUAGE_DECLINED]
    assert matcher.recall(CHECKS["lemon"].claim, PUBLISHED).verdict is Verdict.FALSE


def test_a_reworded_record_is_embedded_again(engine, embedder, multilingual):
    library = Library(engine, embedder, multilingual.bridge)
    for title in ("El limón no cura nada", "Otro remedio casero que no funciona"):
        library.add([FactCheck("https://checks.example/1", CHECKS["lemon"].claim, "Checks", "Falso", title)])
        library.index_other_languages()
        assert [item.fact_check.title for item in library.search_across(LEMON, 5)] == [title]
