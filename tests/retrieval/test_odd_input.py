"""The parsers on input that nobody means. The examples are what longer fuzzing has found."""

import json
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from inference.ocr_pictures import BrokenPictureError, TooManyPixelsError, open_picture, strips_of
from retrieval.library.importing.claim_review import records_in
from retrieval.library.importing.fields import checked_records
from retrieval.library.importing.json_stream import json_elements
from retrieval.library.report import Report
from retrieval.matching.period import end_of_period
from retrieval.matching.post import read_post
from retrieval.search.http import seconds_to_wait
from tests.fakes.feeds import claim_review
from tests.fakes.pictures import drawn, saved

DOTLESS_I, LONG_S = "\u0131", "\u017f"  # A pattern that ignores case takes these for i and s.
PIECES = ["(@a)", "May", f"Apr{DOTLESS_I}l", f"{LONG_S}ep", "31,", "00", "2020", "\u0663", "²", "\x1e", "&#0;", "<b>"]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map(" ".join)
VALUES = st.recursive(
    st.none() | st.integers(-99, 99) | TEXTS | st.just("a\ud800"),
    lambda values: st.lists(values, max_size=2) | st.dictionaries(st.sampled_from(["name", "@value"]), values),
    max_leaves=4,
)
FIELDS = st.dictionaries(st.sampled_from(["url", "author", "claimReviewed", "reviewRating", "datePublished"]), VALUES)
PICTURES = [saved(drawn((2, 2, "Hi"), size=(40, 30)), kind) for kind in ("JPEG", "PNG", "WEBP", "GIF", "BMP")]


@given(TEXTS)
@example(f"Ann (@a) Apr{DOTLESS_I}l 1, 2020")
@example(f"{LONG_S}ep 1")
def test_odd_months_and_numbers_do_not_hide_a_plain_date(text):
    assert read_post(f"{text}\nThe pool is shut. (@ann) May 1, 2020").written == date(2020, 5, 1)
    assert end_of_period(f"{text} . It ends in 2099").year == 2099


@given(TEXTS)
@example("8\x1e")
def test_any_retry_after_is_a_wait_or_nothing(header):
    assert (seconds_to_wait(header) or 0) >= 0


@given(FIELDS)
def test_any_record_is_kept_or_counted_as_skipped(fields):
    report, text = Report(), json.dumps(claim_review("https://a.example", "Tea cures flu") | fields)
    kept = list(checked_records(records_in(json_elements([text]), report), report))
    assert len(kept) + report.skipped.total() == 1


@given(st.sampled_from(PICTURES), st.integers(0, 150), st.binary(max_size=4))
def test_a_damaged_picture_gives_pixels_or_is_refused(picture, at, damage):
    with suppress(BrokenPictureError, TooManyPixelsError):
        strips = [strip for _, strip in strips_of(picture[:at] + damage + picture[at + len(damage) :])]
        assert {strip.shape[2] for strip in strips} == {3}


def test_a_jpeg_that_repeats_its_scans_is_not_decoded():
    jpeg = saved(drawn(), "JPEG", progressive=True)
    last_scan, end = jpeg[jpeg.rindex(b"\xff\xda") : -2], jpeg[-2:]
    assert open_picture(jpeg + b"\xff\xda video " * 200).size == drawn().size
    with pytest.raises(BrokenPictureError):
        open_picture(jpeg[:-2] + last_scan * 100 + end)
