import json
from datetime import date

import pytest

from retrieval.library.starter import install_starter
from retrieval.records import FactCheck

pytestmark = pytest.mark.both_databases

URL = "https://checks.example/bats"
BATS = {"claim": "Bats are blind.", "url": URL, "publisher": "Checks", "rating": "False", "published": "2020-01-02"}
OWLS = BATS | {"claim": "Owls turn their heads full circle.", "url": "https://checks.example/owls", "published": None}


@pytest.fixture
def install(library, tmp_path):
    def install(*lines):
        (tmp_path / "starter.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return install_starter(library, tmp_path / "starter.jsonl")

    return install


def test_installing_again_does_nothing(install, watched, stored):
    assert (install(BATS, OWLS).added, install(BATS, OWLS).unchanged, len(watched.texts)) == (2, 2, 2)
    assert stored()[0] == FactCheck(URL, BATS["claim"], "Checks", "False", published=date(2020, 1, 2), is_summary=True)


@pytest.mark.parametrize("claim", ["All bats are unable to see.", BATS["claim"]])
@pytest.mark.parametrize("is_starter_first", [True, False])
def test_the_real_record_wins_for_good(install, library, stored, claim, is_starter_first):
    real = FactCheck("http://www.checks.example/bats/", claim, "Checks", "Mostly false")
    if is_starter_first:
        install(BATS)
        assert stored()[0].is_summary
    library.add([real])
    assert stored() == [real]
    install(BATS)
    assert stored() == [real]


def test_a_new_release_rewords_and_withdraws_summaries(install, stored):
    install(BATS, OWLS)
    install(BATS | {"claim": "Bats cannot see."})
    assert [summary.claim for summary in stored()] == ["Bats cannot see."]
