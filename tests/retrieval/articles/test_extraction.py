import asyncio

import pytest

from retrieval.articles.article import MAX_ARTICLE_CHARS, Obstacle, Page, UnreadableError
from retrieval.articles.extractor import Extractor
from tests.fakes.feeds import claim_review, page
from tests.fakes.site import article_page

STORY = "The café in Eastwick has closed after forty years, its owner said on Monday. He blamed the rising rent."
COOKIES = [
    "We and our 842 partners store and access information on your device, such as unique identifiers.",
    "Personalised advertising and content can be measured. Audiences are researched, and services are developed.",
    "You can withdraw your consent at any time. See our privacy policy to learn how the data is processed.",
]


@pytest.fixture(scope="module")
def read():
    extractor = Extractor()

    def read(html, encoding="utf-8", charset=None):
        return asyncio.run(extractor.article(Page("http://news.example/story", html.encode(encoding), charset)))

    yield read
    asyncio.run(extractor.close())


@pytest.mark.parametrize(
    ("html", "obstacle"),
    [
        (article_page("Café closes", STORY, "Subscribe now to continue reading."), Obstacle.LOGIN),
        (article_page("Cierra el café", STORY, "Suscríbete para seguir leyendo."), Obstacle.LOGIN),
        (article_page("Eastwick Social", STORY).replace("<footer>", '<input type="password"><footer>'), Obstacle.LOGIN),
        (article_page("Sign in | Eastwick News", STORY), Obstacle.LOGIN),
        (article_page("Page not found - Eastwick News", STORY), Obstacle.DEAD),
        (article_page("Eastwick News", "The page you are looking for has moved.", STORY), Obstacle.DEAD),
        (article_page("Just a moment...", STORY), Obstacle.NO_ARTICLE),
        (article_page("Eastwick News", *COOKIES), Obstacle.NO_ARTICLE),
        (article_page("Sport", *(f"Eastwick beat Westwick in round {n}" for n in range(30))), Obstacle.NO_ARTICLE),
        (article_page("Café closes", STORY, head='<meta property="og:type" content="video.other">'), Obstacle.VIDEO),
        (
            '<html><body><div id="app"></div><noscript>Please enable JavaScript.</noscript></body></html>',
            Obstacle.NO_ARTICLE,
        ),
        ("", Obstacle.NO_ARTICLE),
    ],
    ids=lambda value: value if isinstance(value, Obstacle) else "",
)
def test_a_wall_is_never_an_article(read, html, obstacle):
    with pytest.raises(UnreadableError) as caught:
        read(html)
    assert caught.value.obstacle is obstacle


@pytest.mark.parametrize(
    ("headline", "text"),
    [
        ("Missing hiker not found", STORY),
        (
            "Paywalls spread",
            "Readers must now subscribe to read most papers, a study found. Many sites use cookies to track them.",
        ),
        ("咖啡馆关门", "东威克的咖啡馆在经营四十年后关门了。店主星期一表示，原因是租金不断上涨，顾客也越来越少。"),
    ],
)
def test_a_short_story_is_one_even_if_it_is_about_walls(read, headline, text):
    article = read(article_page(headline, text))
    assert (article.headline, article.text, article.published) == (headline, text, None)


def test_a_legacy_encoding_is_read_as_a_browser_would(read):
    assert read(article_page("Café’s end", STORY), "cp1252", "ISO-8859-1").headline == "Café’s end"


def test_a_long_article_is_cut_at_a_sentence(read):
    article = read(article_page("Café closes", *(f"Day {day}. {STORY * 10}" for day in range(60))))
    assert article.is_cut
    assert len(article.text) <= MAX_ARTICLE_CHARS
    assert article.text.endswith(".")


async def test_markup_gives_no_half_surrogates(site, pages):
    url = site.serve("http://checks.example/tea", page(claim_review("", "Tea \ud800cures flu")))
    assert (await pages.read(url)).reviewed_claims == ("Tea cures flu",)
