import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.search.keywords import keywords
from retrieval.search.query import MAX_CLAIM_CHARS, for_search_engine, query_for

PHONES = [
    *("+44 20 7946 0958", "+1 (202) 555-0143", "(202) 555-0143", "202.555.0143", "202-555-1000", "555-0143"),
    *("2025550143", "07700 900123", "06.12.34.56.78", "06 12 34 56 78", "612 345 678", "98765 43210", "9123 4567"),
    *(
        "0044 20 7946 2019",
        "+49 (0)30 1234567",
        "030/1234567",
        "202–555–0143",
        "٠٥٠١٢٣٤٥٦٧",
        "０９０-１２３４-５６７８",
    ),
    *("202\u00a0555\u200b0143", "1-800-FLOWERS", "+447700900000", "+7 (495) 123-45-67", "(11) 91234-5678"),
]
CONTACTS = [
    *("jo.b+x@mail.example", "jo [at] mail [dot] example", "jo＠mail.example", "jo@okbank", "@jo_b", "<@!1234>"),
    *("@jo@social.example", "u/jo_b", "https://a.example/x?y=1", "www.a.example", "t.me/jo_b", "tg://user?id=7"),
    *("a.example?user=jo", "mailto:jo@mail.example"),
]


@pytest.mark.parametrize("private", PHONES + CONTACTS)
def test_contacts_and_links_are_removed(private):
    assert query_for(f"Tea cures flu {private} says a doctor") == "Tea cures flu says a doctor"
    assert query_for(private) == ""


@pytest.mark.parametrize(
    "figure",
    [
        *("1,500,000", "15,00,000", "1 500 000", "1.234.567", "300 000 000", "8000000000", "1234567", "3.14159265"),
        *("$123456789", "Rs 25000500", "81283501 votes", "299 792 458 m/s", "5000-10000", "10,000-20,000", "12345.67"),
        *("2019-2020", "1939–1945", "1914 - 1918", "2019/20", "2018 2019 2020", "(1879-1955)", "5000 (2019)"),
        *("2026-05-01", "01.05.2026", "5/1/2026", "1/5/26", "10:30 12.03.2020", "March 12 2020 1500", "2020 150000"),
        *("COVID-19 150432", "+2.5%", "call 911", "U.S. 5G", "shut.It", "Node.js", "km/h", "24/7", "10²", "3 @ 5"),
    ],
)
def test_ordinary_figures_and_words_stay(figure):
    assert query_for(f"They say {figure} is right") == f"They say {figure} is right"


@pytest.mark.parametrize(
    ("claim", "query"),
    [
        ("Amazon.com is closing", "Amazon is closing"),
        ("See jo.shop.co.uk today", "See shop today"),
        ("Call me on 1234567 today", "Call me on today"),
        ("茶能治流感jo@mail.example医生说", "茶能治流感 医生说"),
        ("Text 80085 to win", "Text to win"),
        ("Shut on 01.05.2026 202-555-0143", "Shut on 01.05.2026"),
        ("Tea 2025550143,2025550144", "Tea ,"),
    ],
)
def test_context_decides(claim, query):
    assert query_for(claim) == query


@given(st.sampled_from(["", "+", "0", "00"]), st.from_regex(r"[3-9][1-9]{8,10}", fullmatch=True), st.data())
def test_no_grouping_gets_a_phone_number_through(prefix, digits, data):
    first, second = data.draw(st.integers(2, 4)), data.draw(st.integers(6, 7))
    number = data.draw(st.sampled_from(["", " ", "-", ".", " - "])).join(
        (prefix + digits[:first], digits[first:second], digits[second:])
    )
    assert query_for(f"In 2020, tea cured flu {number} they say") == "In 2020, tea cured flu they say"


@pytest.mark.parametrize("private", ["zz.zz.zz@mail.example", "+44 20 7946 0958"])
def test_cutting_a_long_claim_leaves_no_piece_of_a_contact(private):
    for overhang in range(1, len(private)):
        opening = ("tea " * 300)[: MAX_CLAIM_CHARS - overhang - 1]
        assert set(query_for(f"{opening} {private} more")) == set("tea ")


@given(st.text() | st.text('ab!:<-" ', min_size=300, max_size=900))
def test_an_engine_gets_a_short_query_with_no_operator(claim):
    query = for_search_engine(query_for(claim))
    assert len(query) <= 400
    assert len(query.split()) <= 50
    assert not any(word[0] in "!:<-" for word in query.split())
    assert bool(query) >= bool(query_for(claim))


def test_operators_go_and_their_words_stay():
    assert for_search_engine('!g site:news -tea "cures" flu at 10:30') == "g site news tea cures flu at 10:30"


def test_keywords_hold_no_syntax_and_keep_other_scripts_whole():
    claim = "WHO didn't say O'Brien's \"tea\" is NOT 3.5% intitle:safe* हिन्दी"
    assert keywords(claim, 9) == ["who", "o'brien", "tea", "3.5", "intitle", "safe", "हिन्दी"]
