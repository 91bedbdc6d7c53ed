from dataclasses import replace
from datetime import date, timedelta

import pytest

from bot.core.checker import Examined
from bot.core.deeper import MAX_ARTICLES, MAX_RESULTS, DeepReader
from bot.core.examiner import Examiner
from bot.core.examiners import Examiners
from bot.core.excerpts import Excerpt
from bot.core.finding import unread
from bot.core.notes import Note
from bot.core.post import Post
from bot.core.source_rules import SourceRules
from inference.labels import Stance, Verdict
from inference.multilingual.models import MultilingualModels
from inference.see.model import SHIPPED_WEIGHTS, See
from retrieval.records import Evidence
from retrieval.sources.ratings import SourceRatings
from tests.fakes.site import Site

TODAY = date(2026, 3, 5)
CLAIM = "Eastwick's council has voted to close the town's swimming pool"
AGAINST = "Eastwick's council did not vote to close the swimming pool, and voted instead to keep it open."
FOR = "Councillors in Eastwick voted by nine to two on Monday to shut the town's swimming pool for good."
ALSO_FOR = "The council of Eastwick has voted to close the swimming pool in the town."
FILLER = ["The meeting in the old corn exchange lasted three hours.", "A new bus timetable was also agreed that night."]
STANDINGS = {"wire.example": "established", "paper.example": "established", "fake.example": "unreliable"}


class Web:
    def __init__(self, site, reader, ratings):
        self.site, self.reader, self.ratings = site, reader, ratings

    def page(self, host, *sentences, headline="What happened at Monday's meeting", **options):
        url = f"http://{host}/news/{len(self.site.resolver.ports)}-{len(sentences)}"
        return Evidence(headline, url=self.site.article(url, headline, FILLER[0], *sentences, FILLER[1], **options))

    async def look(self, *found, first=None, own=(), published=None):
        first = first or unread(CLAIM)
        post = Post(first.about, first.about, own, published=published)
        return await self.reader.second_look(first, found, post, SourceRules(self.ratings, own), TODAY)


@pytest.fixture(scope="module")
def eager_model(backbone):
    """With a low threshold, only the rules under test can hold a verdict back."""
    model = See.load(SHIPPED_WEIGHTS, backbone)
    model.config = model.config.model_copy(update={"threshold": 0.5})
    return model


@pytest.fixture
async def web(parts, eager_model):
    thread = parts.model_thread
    examiners = Examiners(Examiner(eager_model, "eager", thread), MultilingualModels(parts.runtime))
    async with Site() as site, site.pages() as pages:
        reader = DeepReader(pages, parts.embedder, examiners, thread, deadline_s=120)
        yield Web(site, reader, SourceRatings(parts.engine, STANDINGS))


async def test_an_article_settles_what_its_title_did_not_and_is_quoted(web):
    unstorable = replace(web.page("wire.example", AGAINST), storable=False)
    result = await web.look(Evidence("Gone", url="http://paper.example/gone"), unstorable)
    assert (result.verdict, result.quote, result.about) == (Verdict.FALSE, AGAINST, CLAIM)
    assert [(item.url, item.storable) for item in result.examined] == [(unstorable.url, False)]


async def test_it_takes_two_outlets_to_confirm(web):
    one = web.page("paper.example", FOR)
    assert await web.look(one) == unread(CLAIM)
    result = await web.look(one, web.page("blog.example", ALSO_FOR))
    assert (result.verdict, result.quote) == (Verdict.TRUE, FOR)


async def test_one_unrated_site_cannot_confirm_however_much_it_says(web):
    more = ["The Eastwick pool will close, the council has decided.", "The council's vote closes the Eastwick pool."]
    assert await web.look(web.page("blog.example", FOR, *more), web.page("m.blog.example", *more)) == unread(CLAIM)
    assert len(web.site.opened) == 1


async def test_a_page_that_quotes_the_rumour_does_not_confirm_it(web):
    other = web.page("paper.example", ALSO_FOR, "It closes in May.", "Swimmers are to be refunded.")
    for sentences in (
        [FOR, "That is what a viral post says.", "We found nothing of the kind in the minutes."],
        ["The message reads:", FOR],
        [FOR, "But none of this happened."],
        [f"A Facebook post claims that {FOR}"],
        [FOR, "The story was fabricated by a prankster."],
    ):
        assert (await web.look(web.page("wire.example", *sentences), other)).verdict is not Verdict.TRUE, sentences
    markup = f'<script type="application/ld+json">{{"@type": "ClaimReview", "claimReviewed": "{CLAIM}"}}</script>'
    assert (await web.look(web.page("wire.example", FOR, head=markup), other)).verdict is not Verdict.TRUE


async def test_a_quoted_rumour_does_not_refute_the_truth(web):
    for sentences in ([AGAINST, "That claim is false."], [f"A viral post claims that {AGAINST}"]):
        assert (await web.look(web.page("wire.example", *sentences))).verdict is not Verdict.FALSE, sentences


def test_a_remark_on_the_same_story_cannot_decide():
    excerpt = Excerpt(Evidence("Pool"), ["Things may not be as bad as I thought, a swimmer said.", AGAINST], False)
    assert excerpt.able_to_take(Stance.DISPUTES, CLAIM) == [AGAINST]


def test_hearsay_cannot_confirm_nor_another_year_refute():
    hearsay = [f'"{CLAIM}," a resident said.', f"Residents fear that {CLAIM}.", f"If {CLAIM}, swimmers will protest."]
    hearsay += [f"An earlier version of this article said that {CLAIM}.", f"{CLAIM}, a leaflet alleged."]
    assert Excerpt(Evidence("Pool"), [*hearsay, FOR], False).able_to_take(Stance.SUPPORTS, CLAIM) == [FOR]
    earlier = Excerpt(Evidence("Pool"), [f"In 2009, {AGAINST}"], False)
    assert not earlier.able_to_take(Stance.DISPUTES, CLAIM)
    assert earlier.able_to_take(Stance.DISPUTES, f"{CLAIM} in 2009")


async def test_it_never_goes_against_what_the_first_pass_found(web):
    for sentence, side in ((AGAINST, Stance.SUPPORTS), (FOR, Stance.DISPUTES)):
        first = unread(CLAIM).but(examined=[Examined(title="A title", url="http://other.example/1", stance=side)])
        assert await web.look(web.page("wire.example", sentence), first=first) is first


async def test_a_redirect_is_judged_by_where_it_ends(web):
    for host in ("fake.example", "own.example"):
        url = web.site.redirect("http://wire.example/out", web.page(host, AGAINST).url)
        assert await web.look(Evidence("Pool", url=url), own=["http://own.example/post"]) == unread(CLAIM)


async def test_pages_must_be_of_the_articles_time(web):
    for days, verdict in ((80, Verdict.FALSE), (100, Verdict.UNVERIFIED), (None, Verdict.UNVERIFIED)):
        page = web.page("wire.example", AGAINST, published=days and TODAY - timedelta(days))
        assert (await web.look(page, published=TODAY)).verdict is verdict


async def test_an_old_page_with_a_fresh_search_date_cannot_deny_todays_news(web):
    first, denial = unread("Singer Mara Voss has died"), "Singer Mara Voss has not died, and is alive and well at home."
    for written, verdict in ((TODAY, Verdict.FALSE), (date(2024, 1, 1), Verdict.UNVERIFIED)):
        page = replace(web.page("wire.example", denial, published=written), published=TODAY)
        assert (await web.look(page, first=first)).verdict is verdict


async def test_only_the_best_few_credible_pages_are_opened(web):
    unrated = [web.page(f"site{n}.example") for n in range(MAX_RESULTS)]
    passed_over = [web.page("fake.example"), web.page("own.example"), replace(web.page("notes.example"), trusted=True)]
    established, too_far_down = web.page("wire.example"), web.page("paper.example")
    await web.look(*passed_over, *unrated[:5], established, *unrated[5:], too_far_down, own=["http://own.example/post"])
    assert sorted(web.site.opened) == sorted(item.url for item in [established, *unrated[: MAX_ARTICLES - 1]])


async def test_nothing_is_fetched_for_a_claim_that_can_get_no_verdict(web):
    for first in (unread(CLAIM).noting(Note.TOO_LONG), unread(CLAIM).noting(Note.OTHER_LANGUAGE), unread("疫苗有毒")):
        assert await web.look(web.page("wire.example", AGAINST), first=first) is first
    assert not web.site.opened


async def test_past_the_deadline_the_first_pass_stands(web):
    web.reader = replace(web.reader, deadline_s=0.001)
    assert await web.look(web.page("wire.example", AGAINST)) == unread(CLAIM)
