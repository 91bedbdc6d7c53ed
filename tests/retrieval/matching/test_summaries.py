import json

import pytest

from retrieval.library.library import Candidate
from retrieval.library.starter import STARTER_FILE
from retrieval.matching.summaries import WithSummaries
from retrieval.records import FactCheck

LINE = json.loads(STARTER_FILE.read_bytes().splitlines()[0])


@pytest.mark.parametrize(
    ("claim", "rating", "added"),
    [
        ("Most of the mind lies idle.", LINE["rating"], [LINE["claim"]]),
        ("Most of the mind lies idle.", "Mixture", []),
        ("A video shows an idle mind.", LINE["rating"], []),
    ],
)
def test_a_record_brings_its_summary_while_its_rating_stands(claim, rating, added):
    found = [Candidate(FactCheck(LINE["url"], claim, LINE["publisher"], rating), 1, 0.5)]
    library = WithSummaries(lambda text, limit: found)
    assert [item.fact_check.claim for item in library.search("brains", 5)] == [claim, *added]
