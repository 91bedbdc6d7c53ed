import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.checker import CheckRequest
from bot.core.choosing import MAX_CLAIMS, MAX_SENTENCES, Choice
from bot.core.gathering import QUERY_WORDS, query_of
from bot.core.model_thread import ModelThread
from bot.core.notes import Note
from bot.core.post import read_request
from bot.core.selection import Selector
from inference.claim_spotter import ClaimSpotter
from inference.on_demand import OnDemand
from retrieval.posts.voice import surroundings

HEADLINE = "Eastwick council votes to close swimming pool"
CENTRAL = "Eastwick's council voted on Monday to close the town's only swimming pool in June."
SENTENCES = [
    "The first frost of the year covered the county's roads on Monday.",
    "Unemployment in the region rose to six percent last year.",
    "The town was founded by wool merchants in 1742.",
    CENTRAL,
    "It will close the Eastwick swimming pool after the council vote.",
    "The pool loses 200,000 pounds a year, according to the council.",
    "A new bypass opened north of the river in 2019.",
    "Two schools in the district were rebuilt after the floods.",
    "Subscribe to our newsletter.",
]
BODY = " ".join(SENTENCES)


@pytest.fixture(scope="module")
def claims_of(embedder):
    spotter = ClaimSpotter(embedder)
    return lambda text, headline=None: Choice(post_of(text, headline), spotter).claims()


@pytest.fixture
def selector_for(embedder, runtime):
    thread = ModelThread()
    yield lambda method: Selector(embedder, runtime, thread, method)
    thread.close()


def post_of(text, headline=None):
    return read_request(CheckRequest(text=text, headline=headline))


@pytest.mark.parametrize(
    "text",
    [
        "Pineapple on pizza is disgusting",
        "The mayor is the worst",
        "Good morning everyone, have a lovely day!",
        "I can't stand jazz",
        "What is the capital of France?",
        "Buenos días a todos",
        "Muito obrigada, gente!",
        "你吃饭了吗",
        "大家早上好",
        "Всем привет",
        "wld u be gg zouk on fri",
    ],
)
def test_opinions_and_small_talk_hold_no_claim(claims_of, text):
    assert claims_of(text) == []


@pytest.mark.parametrize(
    "text",
    ["Garlic cures cancer", "Obama is dead", "obama is dead", "El ajo cura el cáncer", "O papa foi preso", "疫苗有毒"],
)
def test_short_rumours_are_claims(claims_of, text):
    assert claims_of(text) == [text]


@pytest.mark.parametrize("headline", [HEADLINE, f"{HEADLINE} | The Eastwick Echo", f"{HEADLINE} - Eastwick Echo"])
def test_an_article_gives_its_headline_and_its_central_sentence(claims_of, headline):
    claims = claims_of(BODY, headline)
    assert claims[:2] == [HEADLINE, CENTRAL]
    assert not {*SENTENCES[:3], SENTENCES[4]} & set(claims)


async def test_no_part_of_a_headline_goes_uncounted(selector_for):
    selection = await selector_for("gist").select(post_of("", f"Bleach cures covid | {HEADLINE}"))
    assert len(selection.claims) + selection.left_out == 2


def test_a_pasted_article_gives_the_same_claims(claims_of):
    assert claims_of(f"{HEADLINE}\n\n{BODY}") == claims_of(BODY, HEADLINE)


@pytest.mark.parametrize("headline", ["The Eastwick swimming pool", "Why the council is closing Eastwick's pool"])
def test_a_topic_or_a_teaser_is_not_checked(claims_of, headline):
    claims = claims_of(BODY, headline)
    assert CENTRAL in claims
    assert headline not in claims


def test_an_abbreviation_does_not_cut_a_headline(claims_of):
    headline = "Clinton ordered FBI Dir. Mueller to deliver uranium to Russia"
    assert claims_of(BODY, headline)[0] == headline


@pytest.mark.parametrize(
    "quoting",
    [
        f"{CENTRAL} That is false.",
        f"{CENTRAL} But this story is not true.",
        f"The viral post reads:\n{CENTRAL}",
        f"A Facebook post claims that {CENTRAL}",
        f"Myth: {CENTRAL}",
    ],
)
def test_a_rumour_that_an_article_quotes_is_not_its_claim(claims_of, quoting):
    claims = claims_of(BODY.replace(CENTRAL, f"\n{quoting}\n"), "The Eastwick swimming pool")
    assert claims
    assert not any(CENTRAL in claim for claim in claims)


def test_a_sentence_that_points_back_is_never_checked_alone(claims_of):
    assert claims_of("The mayor sold the harbour. He took two million in bribes.") == ["The mayor sold the harbour."]
    story = "I met Tom Reed. He was jailed for stealing two million from the city."
    assert claims_of(story) == [story]


def test_a_long_list_of_rumours_fills_every_place(claims_of):
    assert len(claims_of("\n".join(SENTENCES))) == MAX_CLAIMS


async def test_sentences_past_the_limit_count_as_left_out(selector_for):
    total = MAX_SENTENCES + 50
    selection = await selector_for("gist").select(post_of("\n".join(f"Mill {n} was sold." for n in range(total))))
    assert len(selection.claims) + selection.left_out == total


async def test_only_the_summary_methods_load_the_summariser(selector_for):
    post = post_of(BODY, HEADLINE)
    for method in ("gist", "p1"):
        selector = selector_for(method)
        assert CENTRAL in (await selector.select(post)).claims
        assert selector.summariser.loaded is None
    headline, summary = (await selector_for("p3").select(post)).claims
    assert headline == HEADLINE
    assert len(summary.split()) > 10
    assert summary not in SENTENCES


@pytest.mark.parametrize("method", ["p2", "p3"])
async def test_without_memory_for_the_summariser_it_goes_on_and_says_so(selector_for, method):
    selector = selector_for(method)
    selector.summariser = OnDemand("summaries", pytest.fail, 400, free_mb=lambda: 0)
    selection = await selector.select(post_of(BODY, HEADLINE))
    assert CENTRAL in selection.claims
    assert selection.notes == [Note.SUMMARY_DECLINED]


def test_a_far_off_word_is_not_among_a_claims_surroundings():
    text = "\n".join([HEADLINE, *SENTENCES[:7], "The builder denied it.", *SENTENCES[7:]])
    assert CENTRAL in surroundings(text, CENTRAL)
    assert "denied" not in surroundings(text, CENTRAL)


def test_a_query_is_the_headline_and_the_claim():
    assert query_of(SENTENCES[5], f"{HEADLINE} | Echo") == f"{HEADLINE} {SENTENCES[5]}"
    assert query_of(HEADLINE, HEADLINE) == query_of(HEADLINE, "") == HEADLINE


def test_a_cut_leaves_no_piece_of_a_phone_number():
    assert "7946" not in query_of("word " * (QUERY_WORDS - 3) + "+44 20 7946 0958", "")


def test_a_query_without_spaces_is_cut_too():
    assert query_of("疫苗" * 100, "") == "疫苗" * QUERY_WORDS


@given(st.integers(1, 80), st.integers(0, 80))
def test_a_long_headline_never_pushes_the_claim_out(claim_words, headline_words):
    query = query_of("claim " * claim_words, "title " * headline_words).split()
    assert len(query) == min(claim_words + headline_words, QUERY_WORDS)
    assert query.count("claim") >= min(claim_words, QUERY_WORDS // 2)
