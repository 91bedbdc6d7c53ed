"""Model-made posts of every kind, against the invented library in conftest.py."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta

import pytest

from inference.labels import Verdict
from retrieval.matching.closeness import LOOSE_CONFIDENCE
from retrieval.records import Evidence, FactCheck

SAME = [
    ("garlic", "A clove of garlic in the ear gets rid of an ear infection"),
    ("garlic", "Does putting garlic in your ear cure ear infections?"),
    ("garlic", "Doctors say putting garlic in your ear cures ear infections"),
    ("garlic", "Garlic in your ear cures ear infections, and it is cheaper than antibiotics."),
    ("headphones", "Using wireless headphones makes you lose your memory"),
    ("headphones", "URGENT WIRELESS HEADPHONES CAUSE MEMORY LOSS! share with everyone"),
    ("headphones", "They don't want you to know that wireless headphones cause memory loss"),
    ("headphones", "This is not a hoax! Wireless headphones cause memory loss."),
    ("headphones", "Wireless headphones cause memory loss. Is this true?"),
    ("headphones", "Researchers believe wireless headphones cause memory loss"),
    ("headphones", "I am convinced that wireless headphones cause memory loss"),
    ("headphones", "No joke, wireless headphones cause memory loss"),
    ("headphones", "Wireless headphones cause memory loss, so throw them out if they are in your house"),
    ("headphones", "Thought you should know that wireless headphones cause memory loss"),
    ("garlic", "If you put garlic in your ear it cures ear infections"),
    ("schools", "is it true lind signed an order that shuts 60 village schools??"),
    ("schools", "Petra Lind has ordered sixty village schools to close"),
    ("schools", "Did Minister Lind sign an order closing 60 village schools?"),
    ("tunnel", "Nobody has repaired the Averne tunnel since 1998"),
    ("tunnel", "the averne tunnel hasnt been repaired since 1998"),
    ("fake-quote", "Ida Brenner said farmers are lazy"),
    ("fake-quote", '"Farmers are lazy" - Chancellor Ida Brenner'),
    ("says", "A foreign company is buying the Brightwater reservoir"),
    ("viral", "The stripes on toothpaste tell you which chemicals are inside"),
    ("asked", "Holding your breath for 10 seconds is a test for lung disease"),
    ("frozen", "Carl Wexler was frozen after he died"),
]
SAME_AND_TRUE = [
    ("rent", "Northgate is cutting council rents by 15% in October"),
    ("rent", "Will council rents in Northgate drop by fifteen percent in October?"),
    ("rent", "GOOD NEWS: COUNCIL RENTS IN NORTHGATE WILL DROP BY 15 PERCENT IN OCTOBER! Please share"),
    ("lilies", "Lilies are poisonous to cats"),
    ("quote", "Owen Tully said the oceans are shrinking"),
]
NOT_THE_SAME = {
    "denial": [
        "Putting garlic in your ear does not cure ear infections.",
        "garlic in ur ear wont cure an ear infection",
        "Wireless headphones are harmless to your memory",
        "Minister Lind refused to sign an order closing 60 village schools",
        "The Averne tunnel has been repaired since 1998.",
        "Council rents in Northgate will not drop by 15 percent in October.",
        "Lilies are safe for cats",
        "Ida Brenner never said that farmers are lazy",
    ],
    "debunk": [
        "The message saying Minister Lind closed 60 village schools is fake",
        "MYTH: Wireless headphones cause memory loss.",
        "No, wireless headphones don't cause memory loss",
        "There is no evidence that wireless headphones cause memory loss",
        "Please stop sharing that putting garlic in your ear cures ear infections",
        "Only an idiot would believe that wireless headphones cause memory loss",
        "Only a fool could think wireless headphones cause memory loss",
        "You'd have to be stupid to believe that wireless headphones cause memory loss",
    ],
    "other number": [
        "Council rents in Northgate will drop by 50 percent in October.",
        "Council rents in Northgate will drop by half in October.",
        "Council rents in Northgate will drop by 1.5 percent in October.",
        "Council rents in Northgate will drop by 15 pounds in October.",
        "Council rents in Northgate will drop by 15 percent in November.",
        "Minister Petra Lind signed an order closing six village schools.",
        "Minister Petra Lind signed an order closing a village school.",
        "The Averne tunnel has not been repaired since 2018.",
    ],
    "other person or place": [
        "Minister Hugo Baines signed an order closing 60 village schools.",
        "minister hugo baines signed an order closing 60 village schools",
        "MINISTER BROWN SIGNED AN ORDER CLOSING 60 VILLAGE SCHOOLS",
        "Minister Anna Lind signed an order closing 60 village schools.",
        "Petra Lind's deputy signed an order closing 60 village schools.",
        "Council rents in Southgate will drop by 15 percent in October.",
        "Council rents will drop by 15 percent in October.",
        "The Kessock tunnel has not been repaired since 1998.",
    ],
    "other thing": [
        "Wireless headphones cause hearing loss.",
        "Alcohol causes memory loss.",
        "Putting garlic in your ear causes ear infections.",
        "Antibiotics cure ear infections.",
        "Minister Petra Lind signed an order opening 60 village schools.",
        "Council rents in Northgate will rise by 15 percent in October.",
        "Private rents in Northgate will drop by 15 percent in October.",
        "Lilies are toxic to children.",
        "Roses are toxic to cats.",
    ],
    "true claim with an addition": [
        "Council rents in Northgate will drop by 15 percent in October because the heating is being cut off.",
        "Council rents in Northgate will drop by 15 percent in October for immigrants.",
        "Council rents in Northgate will drop by 15 percent in October. Pensioners will be evicted to pay for it.",
        "Lilies are toxic to cats and dogs.",
        "Only lilies are toxic to cats.",
        "Painkillers harm the liver",
        "Genetically modified lilies are toxic to cats.",
        "This video shows that lilies are toxic to cats.",
    ],
    "saying and being so": [
        "The oceans are shrinking.",
        "Farmers are lazy",
        "Senator Owen Tully said that wireless headphones cause memory loss.",
        "Senator Mia Cole said that the oceans are shrinking.",
        "Tom Green claims Minister Petra Lind signed an order closing 60 village schools.",
        "Petra Lind was accused of signing an order closing 60 village schools.",
    ],
    "asked, planned or foretold": [
        "Minister Petra Lind was urged to sign an order closing 60 village schools.",
        "Unions asked Minister Petra Lind to approve an order closing 60 village schools.",
        "Minister Petra Lind plans to sign an order closing 60 village schools.",
        "Minister Petra Lind wants to close 60 village schools.",
        "Minister Petra Lind will sign an order closing 60 village schools.",
        "Council rents in Northgate dropped by 15 percent in October.",
        "Council rents in Northgate went down by 15 percent in October.",
        "Council rents in Northgate should drop by 15 percent in October.",
    ],
    "mockery or distance": [
        "Wireless headphones cause memory loss /s",
        "Wireless headphones cause memory loss. /s",
        "Wireless headphones cause memory loss, said no one ever",
        "Council rents in Northgate will drop by 15 percent in October... NOT",
        "Grandpa is convinced that wireless headphones cause memory loss",
        "My neighbour reckons wireless headphones cause memory loss",
        "Things my aunt believes:\nWireless headphones cause memory loss.",
        "A trial looked at whether wireless headphones cause memory loss",
    ],
    "story, dream or game": [
        "In the film Static, wireless headphones cause memory loss.",
        "In this novel wireless headphones cause memory loss.",
        "Wireless headphones cause memory loss in my video game",
        "In Futurama, wireless headphones cause memory loss",
        "In Grand Theft Auto Minister Petra Lind signed an order closing 60 village schools.",
        "Static is a film. Wireless headphones cause memory loss in it.",
        "Saw a thriller where wireless headphones cause memory loss",
        "I'm writing a short story. Wireless headphones cause memory loss, and only the hero notices.",
        "Last night I dreamt that wireless headphones cause memory loss",
        "Had the weirdest dream. Minister Petra Lind signed an order closing 60 village schools.",
        "According to an old legend, putting garlic in your ear cures ear infections",
    ],
    "joke or quiz": [
        "He joked that wireless headphones cause memory loss",
        "Wireless headphones cause memory loss. April fools!",
        "I told my kids that wireless headphones cause memory loss",
        'Remember when everyone fell for "wireless headphones cause memory loss"?',
        "Sure, wireless headphones cause memory loss. And I'm the Queen of England.",
        "Pub quiz, true or false: wireless headphones cause memory loss",
        "Two truths and one fib. I ran a marathon. Wireless headphones cause memory loss.",
    ],
    "supposed or once believed": [
        "If wireless headphones cause memory loss, I am in trouble",
        "I would have noticed if wireless headphones caused memory loss",
        "Suppose wireless headphones cause memory loss",
        "I wish putting garlic in your ear cured ear infections",
        "I used to believe that wireless headphones cause memory loss",
        "As a kid I thought putting garlic in your ear cures ear infections",
        "We were taught that putting garlic in your ear cures ear infections",
        "Things my uncle believes:\n- The moon is hollow\n- Wireless headphones cause memory loss",
    ],
    "first or only case": ["The Harlow lighthouse is visible from the mainland"],
    "claim that stands on nothing": [
        "I have never raised taxes on small businesses.",
        "Raising the retirement age",
        "The measles vaccine protects children",
    ],
    "other language": [
        "El ajo no cura la gripe en dos días.",
        "Los auriculares wireless no causan memory loss",
        "Wireless headphones cause memory loss. Das stimmt überhaupt nicht.",
    ],
}
RUMOUR = "Wireless headphones cause memory loss."
CHAT = "Hello dear family. I hope the move went well and that the garden survived the frost. "
DEBUNKS = [
    f"They say this: {RUMOUR} That is a hoax.",
    f"{RUMOUR} Nope.",
    f"{RUMOUR} Neurologists disagree.",
    f"{RUMOUR} That was exposed as an invention last year.",
    f"{RUMOUR} Except they don't.",
    f"You may have seen this one. {RUMOUR} Scientists checked, and memory was not affected at all.",
    f"{RUMOUR} My aunt sent me that. Three large studies show that headphones leave memory untouched.",
    f"{RUMOUR} {CHAT * 6} By the way, what I wrote at the top is untrue.",
]


def names(fact_checks):
    return [item.url.rpartition("/")[2] for item in fact_checks]


@pytest.fixture
def recall(matcher, published):
    return lambda text, days=400, **options: matcher.recall(text, published + timedelta(days), **options)


@pytest.mark.parametrize(("name", "text"), SAME + SAME_AND_TRUE)
def test_the_same_claim_gets_the_rating(recall, name, text):
    found = recall(text, days=300)
    assert names(found.matches) == [name]
    assert found.verdict == (Verdict.TRUE if (name, text) in SAME_AND_TRUE else Verdict.FALSE)
    assert 0.5 < found.confidence < 1


@pytest.mark.parametrize(("kind", "text"), [(kind, text) for kind, texts in NOT_THE_SAME.items() for text in texts])
def test_a_near_miss_does_not(recall, kind, text):
    found = recall(text)
    assert (found.matches, found.verdict) == ((), Verdict.UNVERIFIED)
    assert found.related or kind not in ("denial", "debunk", "other number")


@pytest.mark.parametrize("post", DEBUNKS)
def test_no_part_of_a_debunk_inherits(recall, post):
    assert not recall(post).matches
    assert not recall(RUMOUR, within=post).matches


def test_a_buried_rumour_is_found(recall):
    post = f"{CHAT}A pharmacist told my sister something worrying. {RUMOUR} Look after yourselves."
    assert recall(post).verdict == recall(RUMOUR, within=post).verdict == Verdict.FALSE


@pytest.mark.parametrize(
    "text",
    [
        "Using wireless headphones makes you lose your memory",
        "Wireless headphones cause memory loss, and the makers have known it for years",
        f"{CHAT}Using wireless headphones makes you lose your memory. Look after yourselves.",
    ],
)
def test_a_post_that_holds_the_claim_is_matched_with_high_confidence(recall, text):
    assert recall(text).confidence > LOOSE_CONFIDENCE


@pytest.mark.parametrize(
    ("text", "claim", "rating"),
    [
        ("Bus fares in Saltby have risen by 9 percent.", "Bus fares in Saltby have risen.", "False"),
        (
            "Rents in Northgate haven't gone up in over a decade.",
            "Northgate rents haven't gone up for a long time.",
            "False",
        ),
        (
            "Owen Tully and Mia Cole opposed a bill to lower the price of insulin and other prescription drugs.",
            "Owen Tully has been blocking his own party's efforts to reduce the cost of prescription drugs.",
            "Half True",
        ),
    ],
)
def test_a_neighbouring_claim_is_at_most_a_loose_match(recall, published, text, claim, rating):
    extra = [FactCheck("https://checks.example/extra", claim, "Example Checks", rating, published=published)]
    assert 0 < recall(text, days=1, extra=extra).confidence <= LOOSE_CONFIDENCE


def test_a_true_sentence_does_not_make_its_post_true(recall):
    sentence = "Lilies are toxic to cats."
    assert recall(sentence, within=f"{sentence} Florists spray them with poison.").verdict == Verdict.UNVERIFIED
    assert recall(sentence, within=f"Hi everyone! {sentence} Please share.").verdict == Verdict.TRUE
    assert recall(sentence, within=f"{CHAT}{sentence}", sole_claim=True).verdict == Verdict.TRUE


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("shark", "Video of a shark swimming down a flooded street in Port Ellis"),
        ("shark", "A shark is swimming down a flooded street in Port Ellis"),
        ("whale", "This photo shows a whale stranded in Saltby harbour"),
        ("tiny", "Picture of Corran Viaduct"),
    ],
)
def test_a_picture_is_shown_without_its_verdict(recall, name, text):
    found = recall(text)
    assert (names(found.matches), found.same_caption, found.verdict) == ([name], True, Verdict.UNVERIFIED)


def test_a_tiny_caption_does_not_match_all_news_of_its_subject(recall):
    assert not recall("Corran Viaduct will be closed for repairs all winter").matches


@pytest.mark.parametrize("text", ["Goldfish can recognise their owners", "pineapple juice dissolves fingerprints"])
def test_an_unrated_or_unknown_rating_gives_the_link_alone(recall, text):
    found = recall(text)
    assert (len(found.matches), found.verdict, found.disagree) == (1, Verdict.UNVERIFIED, False)


@pytest.mark.parametrize(
    "text", ["coffee stunts the growth of children", "Coffee stunts children's growth, so hide it"]
)
def test_both_sides_of_a_disagreement_are_shown(recall, text):
    found = recall(text)
    assert sorted(names(found.matches)) == ["coffee", "coffee-too"]
    assert (found.disagree, found.verdict) == (True, Verdict.UNVERIFIED)


def checks_of(claim, *ratings, published=None):
    return [
        FactCheck(f"https://other.example/{rating}", claim, "Other", rating, published=published) for rating in ratings
    ]


@pytest.mark.parametrize(
    ("ratings", "verdict", "disagree"),
    [
        (("Unproven", "False"), Verdict.FALSE, False),
        (("Explainer", "Misleading"), Verdict.MIXED, False),
        (("barely-true", "Misleading"), Verdict.MIXED, False),
        (("True", "Unproven"), Verdict.UNVERIFIED, True),
        (("True", "Misleading"), Verdict.UNVERIFIED, True),
        (("True", "Three Wombats"), Verdict.UNVERIFIED, True),
        (("True", ""), Verdict.TRUE, False),
    ],
)
def test_only_a_true_rating_makes_a_disagreement(recall, ratings, verdict, disagree):
    claim = "Sleeping in socks causes diabetes."
    found = recall(claim, extra=checks_of(claim, *ratings))
    assert (len(found.matches), found.verdict, found.disagree) == (2, verdict, disagree)


def test_an_old_check_of_what_can_change_stays_the_match_without_a_verdict(recall, published):
    claim = "Harlow Shoes is closing all its shops."
    old = checks_of(claim, "False", published=date(2016, 5, 1))
    found = recall(claim, extra=old)
    assert (found.matches, found.verdict, found.may_have_changed) == (tuple(old), Verdict.UNVERIFIED, True)
    found = recall(claim, days=30, extra=old + checks_of(claim, "True", published=published))
    assert (found.verdict, found.disagree, found.may_have_changed) == (Verdict.TRUE, False, False)


def test_an_old_death_hoax_does_not_deny_new_news(recall):
    assert recall("Lola Marsh has died", days=1).verdict == Verdict.FALSE
    assert not recall("Singer Lola Marsh has passed on").matches
    late = recall("Lola Marsh has died")
    assert (late.matches, late.outdated, names(late.related)[0]) == ((), True, "death")


def test_a_danger_with_no_place_gets_no_verdict(recall):
    found = recall("A gunman is on the loose in the town centre.", days=0)
    assert (found.matches, names(found.related)) == ((), ["gunman"])


def test_a_providers_fact_checks_are_judged_alike(recall):
    extra = [FactCheck("https://other.example/socks", "Sleeping in socks causes diabetes.", "Other", "False")]
    assert recall("Wearing socks in bed gives you diabetes", extra=extra).matches == tuple(extra)
    assert recall("Sleeping in socks does not cause diabetes", extra=extra).related == tuple(extra)


@pytest.mark.parametrize("text", ["running late, see you at 7", "The bakery sells rye bread", "", "?!", "a " * 9000])
def test_an_unrelated_post_costs_no_entailment(recall, backbone, monkeypatch, text):
    monkeypatch.setattr(backbone, "entailment", lambda pairs: pytest.fail("entailment was called"))
    found = recall(text)
    assert (found.matches, found.related) == ((), ())


def test_rank_puts_the_nearest_first(matcher):
    ranked = matcher.rank("earbuds and forgetfulness: are wireless ones to blame", 12)
    assert (len(ranked), names([ranked[0][0]])) == (12, ["headphones"])
    assert [score for _, score in ranked] == sorted((score for _, score in ranked), reverse=True)


def test_threads_agree(recall):
    texts = [text for _, text in SAME[:4]]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(recall, texts)) == [recall(text) for text in texts]


def test_a_near_miss_is_kept_out_of_the_evidence(matcher, recall):
    claim = "Minister Hugo Baines signed an order closing 60 village schools."
    evidence = [
        Evidence("Schools stay open", url="http://www.checks.example/schools/?utm_source=x"),
        Evidence("Baines defends village schools", url="https://news.example/1"),
    ]
    near_misses = [item.url for item in recall(claim).related]
    assert matcher.concerns_another_claim(claim, evidence, near_misses) == [True, False]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("The US has more sheep than Peru has llamas", '"We have more sheep in this country than Peru has llamas."'),
        ("Ida Brenner moved to Saltby on 28 March 2016", "Chancellor Ida Brenner moved to Saltby on 28 March 2016."),
        ("Green River Trust put out rules for anglers", "GRT issued rules for anglers"),
        ("Owen Tully is threatening to fine cyclists", "Owen Tully threatens cyclists with fines."),
        (
            "A magazine ran a story on a hen that died shielding her chicks",
            "A magazine ran a story about a hen who gave her life to shield her chicks.",
        ),
    ],
)
def test_no_rule_stops_a_plain_rewording(recall, published, text, claim):
    extra = [FactCheck("https://checks.example/extra", claim, "PolitiFact", "False", published=published)]
    assert recall(text, extra=extra).verdict == Verdict.FALSE


def test_a_close_fact_check_is_not_hidden_by_a_loose_one(recall, published):
    text = "Bus fares in Saltby have risen by 9 percent."
    extra = [
        FactCheck(f"https://checks.example/{at}", claim, "Example Checks", "False", published=published)
        for at, claim in enumerate(["Bus fares in Saltby have risen.", "Saltby's buses cost 9% more than they did."])
    ]
    assert recall(text, days=1, extra=extra).confidence > LOOSE_CONFIDENCE
