import pytest

from bot.core.examiners import Examiners
from bot.core.notes import Note
from inference.labels import Stance, Verdict
from inference.multilingual.models import MultilingualModels
from retrieval.records import Evidence

SPANISH = [Evidence(f"El ajo no cura la gripe, dice el hospital {at}", url=f"https://{at}.example") for at in range(7)]


@pytest.fixture
def examiners(parts):
    return Examiners(parts.examiner, parts.multilingual)


@pytest.mark.parametrize("claim", ["El ajo cura la gripe", "EL AJO CURA LA GRIPE", "Garlic cures the flu"])
async def test_evidence_that_no_model_may_read_is_listed(examiners, claim):
    result = await examiners.examine(claim, SPANISH)
    assert (result.verdict, result.examined, result.notes) == (Verdict.UNVERIFIED, [], [Note.OTHER_LANGUAGE])
    assert ([link.url for link in result.listed], result.available) == ([item.url for item in SPANISH[:5]], 7)


async def test_the_english_model_reads_english_items_only(examiners):
    english = Evidence("Garlic does not cure the flu, doctors find", url="https://news.example")
    result = await examiners.examine("Garlic cures the flu", [*SPANISH[:2], english])
    assert [item.stance for item in result.examined] == [Stance.NEUTRAL, Stance.NEUTRAL, Stance.DISPUTES]
    assert [item.confidence is None for item in result.examined] == [True, True, False]


async def test_only_another_language_loads_its_models(parts, monkeypatch):
    monkeypatch.setattr("inference.on_demand.SPARE_MB", 10**9)
    models = MultilingualModels(parts.runtime)
    examiners = Examiners(parts.examiner, models)
    await examiners.prepare("Xiadani Quispe joins Ajax Amsterdam. Haha okay nvm")
    assert not models.was_declined
    await examiners.prepare("Look at what my aunt has sent to me today. El ajo cura la gripe.")
    assert models.was_declined
