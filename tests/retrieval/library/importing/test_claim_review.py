from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.fields import checked_records
from retrieval.library.report import Report
from retrieval.records import FactCheck
from tests.fakes.feeds import claim_review

URL = "https://www.checks.example/tea"
NAMES = st.sampled_from(["url", "author", "name", "reviewRating", "alternateName", "datePublished", "itemReviewed"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text() | st.just("http://["),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(NAMES, values, max_size=3),
)


def read(element):
    report = Report()
    return list(checked_records(records_in([("record 1", element)], report), report)), report


def test_every_field_is_read_however_it_is_wrapped():
    review = claim_review(
        [URL],
        {"@value": "Tea &amp; <b>honey</b> cure flu"},
        ["False"],
        name="It does not",
        description="No trial shows it.",
        datePublished="2024-05-01T10:00:00Z",
        itemReviewed={"author": [{"name": "A blog"}]},
    )
    details = ("It does not", "No trial shows it.", date(2024, 5, 1), "A blog")
    assert read({"item": review})[0] == [FactCheck(URL, "Tea & honey cure flu", "Checks", "False", *details)]


def test_a_journalist_is_no_publisher_and_a_number_no_rating():
    review = claim_review(URL, "茶能治感冒", author={"@type": "Person", "name": "Ann"}, reviewRating={"ratingValue": 1})
    assert read(review)[0] == [FactCheck(URL, "茶能治感冒", "checks.example")]


@given(st.dictionaries(NAMES, VALUES))
def test_any_record_is_either_read_or_counted(fields):
    records, report = read(claim_review(URL, "Tea cures flu") | fields)
    assert len(records) + report.skipped.total() == 1
