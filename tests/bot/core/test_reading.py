from datetime import date

import pytest

from bot.core.checker import Basis, CheckRequest, CheckResult, CitedFactCheck, Examined, GivenEvidence, Search
from bot.core.compose import compose
from bot.core.language import LANGUAGES, speaking
from bot.core.notes import Note
from bot.core.reading import Reader
from inference.labels import Stance, Verdict
from retrieval.sources.ratings import SourceRatings
from tests.fakes.feeds import claim_review, page
from tests.fakes.pictures import screenshot
from tests.fakes.site import Site

POOL = "Eastwick's council has voted to close the swimming pool"
FERRY = "The Eastwick ferry no longer runs on Sundays"
STORY = "The vote was held on Tuesday after a long debate. Four thousand residents had signed a petition against it."
URL = "http://news.example/pool"
NO_CLAIM, TRUE = CheckResult(verdict=Verdict.NO_CLAIM), CheckResult(verdict=Verdict.TRUE, confidence=0.9)
FALSE = CheckResult(verdict=Verdict.FALSE, claims=[POOL], about=POOL, confidence=0.94)
REPLIES = [
    NO_CLAIM,
    FALSE.but(verdict=Verdict.UNVERIFIED, notes=[Note.NOTHING_FOUND]),
    FALSE.but(basis=Basis.EVIDENCE, examined=[Examined(title="Pool stays open", url=URL, stance=Stance.DISPUTES)]),
    FALSE.but(
        basis=Basis.FACT_CHECK,
        fact_checks=[CitedFactCheck(title="Is it closing?", url=URL, publisher="Checks", rating="False", claim=POOL)],
    ),
]


@pytest.fixture
async def site():
    async with Site() as site:
        yield site


@pytest.fixture
async def read(site, engine):
    async with site.pages() as pages:
        reader = Reader(pages, SourceRatings(engine, {"fake.example": "unreliable"}))
        yield lambda text, **more: reader.read(CheckRequest(text=text, **more))


def texts(reading):
    return [post.text for post in reading.posts]


async def test_two_articles_are_read_beside_the_members_words(site, read):
    site.article(URL, POOL, STORY, published="2026-03-04")
    joke = site.redirect("http://short.example/a", site.article("http://theonion.com/joke", FERRY, STORY + " Ha."))
    third = site.article("http://news.example/third", "Third", STORY)
    source = site.article("http://news.example/source", "Source", STORY)

    reading = await read(
        f"Look http://youtu.be/a {URL}\n{POOL}", links=[source, f"{URL}?utm_source=x", joke, third], source=source
    )

    own, article, _ = reading.posts
    assert (own.text, article.headline, article.text) == ("Look", POOL, f"{POOL}\n{STORY}")
    assert (article.published, article.is_article) == (date(2026, 3, 4), True)
    assert "http://theonion.com/joke" in own.links
    assert not {third, source}.intersection(site.opened)
    result = reading.added_to(TRUE)
    assert ([each.title for each in result.articles], result.satire_sites) == ([POOL, FERRY], ["theonion.com"])
    assert result.notes == [Note.LINK_NOT_VOUCHED, Note.LINK_IS_VIDEO, Note.LINK_NOT_OPENED]


async def test_an_unreadable_link_leaves_the_text_to_be_checked_and_alone_is_unverified(site, read):
    site.serve(URL, status=404)
    assert texts(await read(f"{FERRY} {URL}")) == [FERRY]
    result = (await read(URL)).added_to(NO_CLAIM)
    assert (result.verdict, result.notes) == (Verdict.UNVERIFIED, [Note.LINK_DEAD])


async def test_what_was_not_read_to_its_end_is_never_true(site, read):
    site.article(URL, POOL, *(f"Day {day}. {STORY * 10}" for day in range(60)))
    for reading in (await read(URL), await read(FERRY, pictures=[b""])):
        assert reading.added_to(TRUE).verdict is Verdict.UNVERIFIED
        assert reading.added_to(FALSE).verdict is Verdict.FALSE


async def test_a_fact_check_and_its_preview_are_no_rumour_but_another_claim_is(site, read):
    review = page(claim_review(URL, POOL)).replace("</head>", "<title>Is the pool closing?</title></head>")
    site.serve(URL, review)
    reading = await read(f"{URL}\nIs the pool closing? | Checks\n{POOL}")
    assert (texts(reading), reading.notes) == ([], [Note.LINK_IS_FACT_CHECK, Note.LINK_NOT_VOUCHED])
    assert reading.added_to(NO_CLAIM).verdict is Verdict.NO_CLAIM
    assert texts(await read(f"{FERRY} {URL}")) == [FERRY]

    unopened = site.serve("http://snopes.com/fact-check/eastwick-pool-close/", status=403)
    assert texts(await read(f"{POOL}. {FERRY} {unopened}")) == [FERRY]

    posing = site.article("http://fake.example/fact-check/pool", f"Fact check: {POOL}", STORY)
    assert (await read(posing)).posts
    assert (await read(site.serve("http://new.example/fact-check/pool", status=404))).notes == [Note.LINK_DEAD]


@pytest.mark.parametrize(
    ("text", "more", "is_opened"),
    [
        (FERRY, {"search": Search.NEVER}, True),
        (FERRY, {"search": Search.UNLESS_PERSONAL}, True),
        ("My son has this rash", {"search": Search.ALLOWED}, True),
        ("My son has this rash", {"search": Search.UNLESS_PERSONAL}, False),
        ("My son has this rash", {"search": Search.NEVER}, False),
        (FERRY, {"evidence": [GivenEvidence(title="Ferry news")]}, False),
    ],
)
async def test_when_links_are_opened(site, read, text, more, is_opened):
    reading = await read(f"{text} {site.serve(URL, status=404)}", **more)
    assert bool(site.opened) is is_opened
    assert (Note.KEPT_PRIVATE in reading.notes) is (not is_opened and "search" in more)


async def test_a_scam_gets_a_caution_with_its_real_site_and_is_not_opened(site, read):
    link = site.serve("http://tesco.com.gifts.example/win")
    result = (await read("Claim your free voucher here", links=[link])).added_to(NO_CLAIM)
    assert (result.verdict, result.suspect_sites, site.opened) == (Verdict.NO_CLAIM, ["gifts.example"], [])
    assert Note.SCAM_SIGNS in result.notes


@pytest.mark.parametrize("language", LANGUAGES)
async def test_its_own_reply_is_no_rumour(site, read, language):
    for result in REPLIES:
        with speaking(language):
            reply = compose(result).as_text()
        reading = await read(reply, links=[site.serve(URL)])
        assert (texts(reading), reading.notes, site.opened) == ([], [Note.OWN_REPLY], [])
    assert texts(await read(f"{FERRY}\n{reply}")) == [FERRY]


async def test_its_footer_or_heading_does_not_switch_checking_off(read):
    footer = compose(FALSE).as_text().splitlines()[-1]
    for text in (f"{FERRY}\n{footer}", f"“{FERRY}”\n{footer}", f"✅ True\n{FERRY}\n{footer}", f"False\n“{FERRY}”"):
        reading = await read(text)
        assert FERRY in reading.posts[0].text
        assert not reading.notes


async def test_screenshots_are_posts_unless_they_show_its_own_reply(read):
    reading = await read("My mum believes this", pictures=[screenshot(FERRY)])
    assert (texts(reading)[1], reading.added_to(FALSE).picture_text) == (FERRY, FERRY)
    assert reading.posts[1].is_personal
    for result in REPLIES[2:]:
        reading = await read("", pictures=[screenshot(*compose(result).as_text()[2:].splitlines())])
        assert (texts(reading), reading.notes) == ([], [Note.PICTURE_NOT_VERIFIED, Note.OWN_REPLY])
