import asyncio
import threading
from dataclasses import replace
from datetime import date

import pytest
from sqlmodel import Session, select

from bot.core.checker import Basis, CheckRequest, GivenEvidence, RefusedError
from bot.core.compose import compose
from bot.core.desk import Desk
from bot.core.examiner import Examiner
from bot.core.notes import Note
from bot.store.checks import CheckStore
from bot.store.tables.checks import CheckRow, EvidenceRow
from inference.labels import Stance, Verdict
from inference.see.model import SHIPPED_WEIGHTS, See
from retrieval.library.library import Library
from retrieval.library.passages import Document, Passage
from retrieval.records import Evidence, FactCheck
from tests.fakes.search import FakeSearch

TODAY = date(2026, 3, 5)
POOL = "Eastwick's council has voted to close the town's swimming pool"
DISPUTING = [
    Evidence("No, Eastwick's council did not vote to close the pool", url="https://a.example/1", published=TODAY),
    Evidence("Eastwick pool is not closing", "Councillors voted to keep it open.", "https://b.example/2"),
]
IDLE = [Evidence(f"Eastwick swimmers win {n} medals", url=f"https://c{n}.example/") for n in range(2, 10)]
FERRY = "The Norbury ferry has been replaced by a bridge"
REPORTS = [
    ("Norbury bridge opens, ending the ferry", "The ferry made its last crossing on Friday, and a bridge replaces it."),
    ("New bridge replaces Norbury ferry", "Norbury's ferry is gone, and a bridge has taken its place."),
]
LIBRARY = [
    FactCheck("https://checks.example/1", "Drinking seawater cures asthma.", "Checks", "False", "Seawater is no cure"),
    FactCheck("https://checks.example/2", "Tarn has the oldest lighthouse in the county.", "Checks", "Correct"),
    FactCheck("https://checks.example/3", "Singer Mara Voss has died.", "Checks", "False", published=date(2024, 1, 1)),
]


@pytest.fixture(scope="module")
def eager_model(backbone):
    """With a low threshold, only the rules under test can hold a verdict back."""
    model = See.load(SHIPPED_WEIGHTS, backbone)
    model.config = model.config.model_copy(update={"threshold": 0.65})
    return model


@pytest.fixture
async def web():
    async with FakeSearch() as fake:
        yield fake


@pytest.fixture
async def check(parts, web, eager_model):
    parts.examiner = Examiner(eager_model, "eager", parts.model_thread)
    parts.library = Library(parts.engine, parts.embedder, parts.multilingual.bridge)
    parts.library.add(LIBRARY)
    parts.providers = web.providers("searxng", "brave", "google_fact_check")
    async with parts.pipeline() as pipeline:
        pipeline.today = lambda: TODAY
        # A new desk remembers no answer.
        yield lambda text, **fields: Desk(pipeline, CheckStore(parts.engine)).check(CheckRequest(text=text, **fields))


async def test_a_new_claim_cites_exactly_what_was_read_and_is_stored(check, web, parts):
    web.results["searxng"] = DISPUTING + IDLE
    result = await check(POOL)
    assert (result.verdict, result.basis, result.available) == (Verdict.FALSE, Basis.EVIDENCE, 8)
    read = (DISPUTING + IDLE)[: len(result.examined)]
    assert [item.url for item in result.examined] == [item.url for item in read]
    assert [item.stance for item in result.examined] == [Stance.DISPUTES] * 2 + [Stance.NEUTRAL] * (len(read) - 2)
    assert f"Read {len(read)} of 8 sources, then stopped:" in compose(result).as_text()
    with Session(parts.engine) as session:
        assert session.get(CheckRow, result.id).text == POOL
        assert session.exec(select(EvidenceRow.title)).all() == [item.title for item in read]


async def test_a_neighbours_rating_is_shown_but_is_no_verdict(check, web, parts):
    post = "Owen Tully opposes new wind farms and a fuel tax holiday."
    claim, rating = "Owen Tully opposes lower fuel taxes, nuclear power and new wind farms.", "Half True"
    parts.library.add([FactCheck("https://checks.example/near", claim, "Checks", rating, published=TODAY)])
    web.results["searxng"] = [Evidence(f"No, it is false that {post}", url="https://checks.example/near")]
    result = await check(post)
    assert (result.verdict, [cited.rating for cited in result.fact_checks]) == (Verdict.UNVERIFIED, [rating])
    assert "its rating may not apply" in compose(result).as_text()
    assert web.queries


async def test_results_that_may_not_be_kept_are_shown_but_not_stored(check, web, parts):
    web.results["brave"] = DISPUTING
    assert (await check(POOL)).examined[0].title == DISPUTING[0].title
    with Session(parts.engine) as session:
        assert session.exec(select(EvidenceRow.title, EvidenceRow.snippet, EvidenceRow.url)).all() == [("", "", "")] * 2


@pytest.mark.parametrize(
    "post",
    [
        "is it true that drinking seawater cures asthma??",
        "🚨 𝐃𝐑𝐈𝐍𝐊𝐈𝐍𝐆 SEAWATER CURES ASTHMA 🚨 share with everyone",
        "Good morning family. I hope you slept well. Drinking seawater cures asthma. Love you all.",
        "Tarn has the oldest lighthouse in the county. Drinking seawater cures asthma.",
    ],
)
async def test_a_known_rumour_is_answered_by_its_fact_check_without_a_search(check, web, post):
    result = await check(post)
    assert (result.verdict, result.basis, result.examined[0].url) == (Verdict.FALSE, Basis.FACT_CHECK, LIBRARY[0].url)
    assert result.about.lower().rstrip(".") == "drinking seawater cures asthma"
    assert not web.queries


@pytest.mark.parametrize(
    ("rest", "verdict"),
    [
        ("", Verdict.TRUE),
        ("Good morning everyone! Please share.", Verdict.TRUE),
        ("The mayor sold the harbour to a bank.", Verdict.UNVERIFIED),
        ("So you had better pay me.", Verdict.UNVERIFIED),
        ("It kills you.", Verdict.UNVERIFIED),
    ],
)
async def test_a_true_claim_does_not_vouch_for_the_rest_of_the_post(check, rest, verdict):
    assert (await check(f"{LIBRARY[1].claim} {rest}")).verdict is verdict


@pytest.mark.parametrize(
    ("post", "verdict"),
    [
        ("❌ Drinking seawater cures asthma\n✅ Inhalers ease it", Verdict.UNVERIFIED),
        ("~~Drinking seawater cures asthma~~", Verdict.UNVERIFIED),
        ("".join(f"{letter}\u0336" for letter in LIBRARY[0].claim), Verdict.UNVERIFIED),
        (f"{LIBRARY[1].claim} ❌", Verdict.UNVERIFIED),
        ("❌❌ Drinking seawater cures asthma ❌❌", Verdict.FALSE),
        ("❌ Inhalers ease it\n✅ Drinking seawater cures asthma", Verdict.FALSE),
    ],
)
async def test_what_is_crossed_out_is_not_the_posts_claim(check, post, verdict):
    result = await check(post)
    assert result.verdict is verdict
    assert result.fact_checks or result.related


@pytest.mark.parametrize(
    ("headline", "text", "verdict"),
    [
        ("Does drinking seawater cure asthma?", "Readers have written to us.", Verdict.UNVERIFIED),
        ("'Drinking seawater cures asthma': meet the sea sippers", "They met in Tarn.", Verdict.UNVERIFIED),
        ("A day with the sea sippers", "“Drinking seawater cures asthma,” said Mark, a plumber.", Verdict.UNVERIFIED),
        ("Drinking seawater cures asthma", "They met in Tarn.", Verdict.FALSE),
        ("A day by the sea", "Drinking seawater cures asthma.", Verdict.FALSE),
    ],
)
async def test_an_article_is_not_false_for_what_it_only_asks_or_quotes(check, headline, text, verdict):
    result = await check(text, headline=headline)
    assert (result.verdict, (result.fact_checks or result.related)[0].url) == (verdict, LIBRARY[0].url)


async def test_social_media_and_satire_cannot_make_a_claim_false(check, web):
    sites = ["facebook.com", "theonion.com"]
    jokes = [replace(item, url=f"https://{site}/1") for item, site in zip(DISPUTING, sites, strict=True)]
    web.results["searxng"] = [*jokes, IDLE[0]]
    result = await check(POOL)
    assert (result.verdict, result.notes) == (Verdict.UNVERIFIED, [Note.WEAK_SOURCES])
    assert result.examined[0].url == IDLE[0].url


async def test_an_unrated_match_is_shown_unless_search_can_decide(check, web, parts):
    parts.library.add([FactCheck("https://checks.example/7", f"{FERRY}.", "Checks")])
    web.reply("searxng", json={"results": []})
    unrated = await check(FERRY)
    assert (unrated.verdict, unrated.basis) == (Verdict.UNVERIFIED, Basis.FACT_CHECK)
    web.results["brave"] = [Evidence(*report, f"https://s{n}.example/") for n, report in enumerate(REPORTS)]
    decided = await check(FERRY)
    assert (decided.verdict, decided.related[0].url) == (Verdict.TRUE, "https://checks.example/7")


async def test_a_debunking_post_is_not_called_false_through_the_queue(check, web):
    web.results["searxng"] = DISPUTING
    assert (await check(f"{POOL}. That is a hoax, please stop sharing it.")).verdict is not Verdict.FALSE


async def test_a_providers_fact_check_is_matched_like_the_librarys(check, web):
    web.results["google_fact_check"] = [FactCheck("https://checks.example/9", POOL, "Checks", "False", published=TODAY)]
    result = await check(POOL)
    assert (result.verdict, result.basis) == (Verdict.FALSE, Basis.FACT_CHECK)


@pytest.mark.parametrize(
    ("sites", "links", "verdict"),
    [
        (["a.example", "b.example"], [], Verdict.TRUE),
        (["a.example", "a.example"], [], Verdict.UNVERIFIED),
        (["facebook.com", "theonion.com"], [], Verdict.UNVERIFIED),
        (["a.example", "b.example"], ["https://a.example/post"], Verdict.UNVERIFIED),
    ],
)
async def test_only_independent_sources_confirm(check, web, sites, links, verdict):
    web.results["searxng"] = [
        Evidence(*report, f"https://{site}/{n}") for n, (report, site) in enumerate(zip(REPORTS, sites, strict=True))
    ]
    result = await check(FERRY, links=links)
    assert (result.verdict, Note.WEAK_SOURCES in result.notes) == (verdict, verdict is Verdict.UNVERIFIED)


async def test_a_trusted_document_is_evidence(check, parts):
    parts.library.add_document(Document("notices.md", [Passage(*report) for report in REPORTS], "", None))
    assert (await check(FERRY)).verdict is Verdict.TRUE


async def test_last_years_death_hoax_does_not_deny_todays_news(check, web):
    web.results["searxng"] = [
        Evidence("No, singer Mara Voss is not dead", url="https://a.example/old", published=date(2024, 1, 2)),
        Evidence("Mara Voss death hoax: the singer is alive", url="https://b.example/undated"),
    ]
    result = await check("Singer Mara Voss has died")
    assert (result.verdict, result.examined) == (Verdict.UNVERIFIED, [])
    assert Note.TIED_TO_A_MOMENT in result.notes
    assert [link.url for link in result.related] == [LIBRARY[2].url]


@pytest.mark.parametrize("warning", ["The dam has burst, get out now!", "There's a gunman at the mall. Stay inside!"])
async def test_a_warning_with_no_place_points_to_the_authorities(check, warning):
    result = await check(warning)
    assert (result.verdict, result.notes) == (Verdict.UNVERIFIED, [Note.LOCAL_DANGER])


async def test_search_being_down_differs_from_finding_nothing(check, web):
    assert (await check(POOL)).notes == [Note.NOTHING_FOUND]
    web.reply("searxng", 500)
    assert (await check(FERRY)).notes == [Note.SEARCH_DOWN]


async def test_an_answer_says_that_the_library_is_loading(check, parts):
    with parts.library.loading():
        assert Note.LIBRARY_LOADING in (await check(POOL)).notes


async def test_small_talk_is_neither_searched_nor_kept(check, web, parts):
    result = await check("can't make lunch, I'll ring you after work")
    assert result.verdict is Verdict.NO_CLAIM
    assert not web.queries
    with Session(parts.engine) as session:
        assert session.get(CheckRow, result.id).text == ""


async def test_a_link_is_not_vouched_for_and_satire_is_named(check):
    result = await check("https://www.theonion.com/some-story")
    assert (result.verdict, result.notes, result.satire_sites) == (
        Verdict.UNVERIFIED,
        [Note.LINK_NOT_OPENED],
        ["theonion.com"],
    )


async def test_given_evidence_is_examined_without_recall_or_search(check, web):
    result = await check(LIBRARY[0].claim, evidence=[GivenEvidence(title=item.title) for item in IDLE + IDLE])
    assert (result.verdict, len(result.examined), result.available) == (Verdict.UNVERIFIED, 8, 16)
    assert not web.queries


async def test_another_language_gets_no_model_verdict(check):
    evidence = [GivenEvidence(title="No, el ayuntamiento no ha votado cerrar la piscina")]
    result = await check("El ayuntamiento ha votado cerrar la piscina del pueblo", evidence=evidence)
    assert (result.verdict, result.notes) == (Verdict.UNVERIFIED, [Note.OTHER_LANGUAGE])


async def test_a_post_past_the_limit_is_refused(check):
    with pytest.raises(RefusedError, match="50,000"):
        await check("word " * 10_001)


async def test_the_event_loop_runs_while_a_model_does(check, backbone, monkeypatch):
    entered, release, encode = threading.Event(), threading.Event(), backbone.encode

    def held(*arguments):
        entered.set()
        assert release.wait(30)
        return encode(*arguments)

    monkeypatch.setattr(backbone, "encode", held)
    checking = asyncio.create_task(check(POOL, evidence=[GivenEvidence(title=DISPUTING[0].title)]))
    await asyncio.to_thread(entered.wait, 30)
    release.set()
    assert (await checking).examined


async def test_a_database_that_cannot_be_written_loses_no_answer(check, parts):
    EvidenceRow.__table__.drop(parts.engine)
    result = await check(LIBRARY[0].claim)
    assert (result.verdict, result.id) == (Verdict.FALSE, "")
