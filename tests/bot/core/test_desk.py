import asyncio

from hypothesis import given
from hypothesis import strategies as st

from bot.core.checker import CheckRequest, Examined, Search, key_of
from bot.core.notes import Note
from bot.store.tables.checks import CheckRow
from inference.labels import Stance
from retrieval.library.sql import mark_changed
from tests.fakes.core import CLAIM


async def test_a_hundred_at_once_cause_one_check_and_each_is_stored(core):
    results = await asyncio.gather(*(core.desk.check(CheckRequest(text=CLAIM, member_id=n)) for n in range(100)))
    assert len(core.requests) == 1
    assert {row.id for row in core.rows(CheckRow)} == {result.id for result in results}
    assert len(core.rows(CheckRow)) == 100


async def test_only_the_same_post_under_the_same_knowledge_shares_an_answer(core):
    posts = [{}, {}, {"text": CLAIM + "!"}, {"search": Search.NEVER}, {"pictures": [b"x"]}, {"links": ["https://a.b"]}]
    for post in posts:
        await core.desk.check(CheckRequest(**{"text": CLAIM} | post))
    assert len(core.requests) == len(posts) - 1
    with core.engine.begin() as connection:
        mark_changed(connection)
    await core.desk.check(CheckRequest(text=CLAIM))
    assert len(core.requests) == len(posts)


async def test_an_outage_and_results_that_may_not_be_kept_are_not_remembered(core):
    unstorable = Examined(title="A", url="", stance=Stance.NEUTRAL, storable=False)
    for core.changes in ({"notes": [Note.SEARCH_DOWN]}, {"examined": [unstorable]}, {}, {}):
        await core.desk.check(CheckRequest(text=CLAIM))
    assert len(core.requests) == 3


def test_a_claims_key_ignores_case_and_marks_but_not_numbers():
    assert key_of("Tea cures FLU!!") == key_of("tea, cures flu")
    assert (
        len({key_of(f"It is {amount} here") for amount in ("15", "1.5", "-15", "15%", "$15", "€15", "<15", "₹15")}) == 8
    )
    assert key_of("दिन") != key_of("दान")
    assert key_of("e\N{COMBINING ACUTE ACCENT}") == key_of("É")


@given(st.lists(st.binary(), max_size=3), st.text())
def test_a_request_survives_the_queue(pictures, text):
    request = CheckRequest(text=text, pictures=pictures)
    assert CheckRequest.model_validate_json(request.model_dump_json()) == request


async def test_a_post_without_a_claim_is_kept_only_for_its_search_button(core):
    for notes in ([], [Note.KEPT_PRIVATE]):
        core.changes = {"claims": [], "about": "", "notes": notes}
        await core.desk.check(CheckRequest(text="My son sent this https://a.example/b"))
    assert sorted(bool(row.text) for row in core.rows(CheckRow)) == [False, True]
