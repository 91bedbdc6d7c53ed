from datetime import date

from hypothesis import given
from hypothesis import strategies as st

from bot.core.checker import Basis, CheckResult, CitedFactCheck, Examined
from bot.core.compose import compose
from bot.core.notes import Note
from inference.labels import Stance, Verdict


def read(title, url="https://news.example/a", **fields):
    item = Examined(title=title, url=url, stance=Stance.DISPUTES, site="news.example", published=date(2026, 3, 3))
    defaults = {"verdict": Verdict.FALSE, "confidence": 0.949, "about": "The pool closes", "available": 8}
    return CheckResult(basis=Basis.EVIDENCE, examined=[item], **defaults | fields)


def test_a_model_verdict():
    assert compose(read("Pool stays open")).as_text().splitlines() == [
        "❌ Likely false · 94% sure",
        "“The pool closes”",
        "",
        "Read 1 of 8 sources, then stopped:",
        "1. Pool stays open · news.example · 3 Mar 2026 · disputes it",
        "",
        "Automatic check. Open the sources before you pass it on.",
    ]


def test_a_fact_check_speaks_in_its_publishers_name():
    cited = CitedFactCheck(
        title="Tea and flu",
        url="https://checks.example/1",
        publisher="Snopes",
        rating="mostly-false",
        claim="Tea cures flu",
        published=date(2017, 8, 10),
        is_summary=True,
    )
    text = compose(CheckResult(verdict=Verdict.FALSE, basis=Basis.FACT_CHECK, fact_checks=[cited])).as_text()
    assert "Snopes rated this Mostly False, 10 Aug 2017: Tea and flu" in text
    assert "Our summary of the claim it checked: “Tea cures flu”" in text


def test_unverified_shows_no_confidence_and_every_note_has_words():
    text = compose(read("Pool", verdict=Verdict.UNVERIFIED, notes=list(Note))).as_text()
    assert "%" not in text
    assert len(text.splitlines()) == len(compose(read("Pool")).lines) + 2 + len(Note)


@given(st.text(), st.text())
def test_outside_text_adds_no_line_and_no_strange_link(title, url):
    reply = compose(read(title, url, about=f"x{title}"))
    assert len(reply.as_text().splitlines()) == 7
    assert all(span.url.startswith("http") for line in reply.lines for span in line if span.url)


def test_a_post_that_was_kept_private_can_be_searched_even_if_no_claim_was_found_in_it():
    reply = compose(CheckResult(verdict=Verdict.NO_CLAIM, notes=[Note.KEPT_PRIVATE, Note.LINK_IS_FACT_CHECK], id="c1"))
    assert reply.buttons[-1][0].action == "search:c1"
