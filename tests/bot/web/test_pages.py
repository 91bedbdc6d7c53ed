import html
import re

import pytest
from sqlalchemy import text
from sqlmodel import Session, SQLModel

from bot.core.checker import Platform, key_of
from bot.store.access import now
from bot.store.members import MemberStore
from bot.store.models import ModelStore
from bot.store.tables.corrections import CorrectionRow
from bot.store.tables.models import ModelVersionRow
from bot.store.tables.operations import HealthRow
from inference.learning.base import base_version
from tests.fakes.review import POOL, add_check, add_flag, rows

CLAIM = f"/claims/{key_of(POOL)}"
SECRET = "My aunt Zelda has shingles"
MEMBER, CHAT = 918273645, -564738291


async def everything(maintainer):
    paths = ["/", "/?q=aunt", "/corrections", "/corrections.csv", "/log", "/dashboard", f"/claims/{key_of(SECRET)}"]
    return "".join([(await maintainer.get(path)).text for path in paths])


@pytest.mark.both_databases
async def test_a_private_check_is_seen_only_while_its_own_member_flags_it(maintainer, engine):
    checks = [add_check(engine, SECRET, member=MEMBER, private=True, verdict="unverified") for _ in range(3)]
    add_flag(engine, SECRET, None, member=MEMBER, private=True)
    members = MemberStore(engine, Platform.TELEGRAM)
    await members.vote(checks[0].id, 5, "false", "en")
    assert not re.search("Zelda|leaked paper", await everything(maintainer))

    await members.vote(checks[1].id, MEMBER, "false", "en")
    assert "Zelda" in await maintainer.read("/")
    assert "Zelda" not in await maintainer.read("/dashboard")
    assert "Zelda" in (await maintainer.submit("/reject", key=key_of(SECRET))).text
    await members.vote(checks[1].id, MEMBER, None, "en")
    assert "Zelda" not in await everything(maintainer)


@pytest.mark.both_databases
async def test_no_id_is_shown_and_nothing_of_a_member_outlives_forget(maintainer, engine):
    for claim in (SECRET, f"{SECRET} again", f"{SECRET} still"):
        add_flag(engine, claim, reason="Zelda told me", member=MEMBER, chat=CHAT)
    shown = await everything(maintainer)
    await maintainer.submit(f"/claims/{key_of(SECRET)}", text="A local woman is ill", label="false")
    await maintainer.submit("/reject", q="again")
    await maintainer.submit("/block", member=re.search(r'name="member" value="(\w+)"', shown)[1])
    shown += await everything(maintainer)
    assert "1 blocked member" in shown
    assert not re.search(f"{MEMBER}|{-CHAT}", shown)

    await MemberStore(engine, Platform.TELEGRAM).forget(MEMBER)
    with engine.connect() as connection:
        kept = str([connection.execute(text(f'SELECT * FROM "{name}"')).all() for name in SQLModel.metadata.tables])
    assert "A local woman is ill" in kept
    assert not re.search(f"Zelda|{MEMBER}|{-CHAT}", kept)


async def test_a_mistake_in_the_form_keeps_what_was_typed(maintainer, engine):
    add_flag(engine)
    response = await maintainer.submit(CLAIM, text="The pool will shut", label="mixed", note="Only in May", url="x:y")
    assert response.status_code == 400
    assert all(part in response.text for part in ("not a web address", "The pool will shut", "Only in May"))
    assert not rows(engine, CorrectionRow)


@pytest.mark.both_databases
async def test_a_burst_is_rejected_at_once_and_spares_the_rest(maintainer, engine):
    add_flag(engine, chat=-1, minutes_ago=30)
    for member in range(10):
        add_flag(engine, f"Ward {member} has no mayor", member=member, chat=-1, minutes_ago=member / 2)
    link = re.search(r'href="(/\?[^"]+)">Look at it', await maintainer.read("/"))[1]
    form = (await maintainer.read(html.unescape(link))).partition('action="/reject"')[2].partition("</form>")[0]
    add_flag(engine, "A later flag", chat=-1)
    page = (await maintainer.post("/reject", data=dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)))).text
    assert "Rejected 10 flags" in page
    assert "2 flags on 2 claims" in page


async def test_search_filters_and_paging(maintainer, engine):
    for number in range(32):
        add_flag(engine, f"Bus {number} is cut", "mixed" if number < 2 else "false", f"see notice{number}x")
    for query, count in {"": 30, "page=2": 2, "label=mixed": 2, "q=BUS+notice7x": 1, "platform=discord": 0}.items():
        assert (await maintainer.read(f"/?{query}")).count("data-row") == count


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/?page=0", 400),
        ("/?since=soon", 400),
        (f"/?done={'9' * 5000}&q=%00", 200),
        ("/corrections?q=%00%25&page=99", 200),
        ("/dashboard?days=9999", 400),
        ("/claims/nothing", 400),
        (CLAIM, 404),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_mistyped_address_gets_a_page(maintainer, path, status):
    response = await maintainer.get(path)
    assert (response.status_code, response.headers["content-type"]) == (status, "text/html; charset=utf-8")


@pytest.mark.both_databases
async def test_the_dashboard_counts_new_checks_only(maintainer, engine):
    add_flag(engine)
    for occasion in ("asked", "auto", "auto", "follow_up"):
        add_check(engine, "A wolf is in the wood", verdict="unverified", occasion=occasion)
    with Session(engine) as session, session.begin():
        session.add(HealthRow(part="brave", problem="The key was refused.", since=now(), checked_at=now()))
    page = " ".join(re.sub("<[^>]+>", " ", await maintainer.read("/dashboard")).split())
    for part in (
        "Checks 4 ",
        "Flag rate 25.0%",
        "Median wait 1.2 s",
        "Unverified 75%",
        "wood 0 → 3",
        "key was refused",
    ):
        assert part in page


async def test_rollback_is_one_click_and_is_logged(maintainer, engine):
    tally = {"claims": 50, "right": 20, "wrong": 2, "true_called_false": 0}
    both = {"live": tally, "candidate": tally}
    figures = {"test": both, "held_out": both, "trained_on": 120, "left_out": {}}
    models, rest = ModelStore(engine, base_version(None)), {"corrections": 1, "last_correction_id": 1, "rejection": ""}
    with Session(engine) as session, session.begin():
        session.add(ModelVersionRow(base=models.base, created_at=now(), weights=b"", figures=figures, **rest))
    await models.make_live(1)
    assert "Roll back to this" in await maintainer.read("/models")
    assert "Made the base model live" in (await maintainer.submit("/models/0/live")).text
    assert [version.is_live for version in await models.versions()] == [False, True]
    assert (await maintainer.submit("/models/7/live")).status_code == 409


async def test_a_tried_post_is_answered_and_can_be_corrected(maintainer, core, engine):
    assert (await maintainer.submit("/try", text=" ")).status_code == 400
    page = (await maintainer.submit("/try", {"picture": b"p" * 100_000}, text=POOL)).text
    assert all(part in page for part in ("Likely false", 'href="https://news.example/pool"', f'action="{CLAIM}"'))
    assert [(request.platform, len(request.pictures[0])) for request in core.requests] == [(Platform.WEB, 100_000)]

    assert "Corrected a claim" in (await maintainer.submit(CLAIM, text="The pool will shut", label="true")).text
    assert (await maintainer.submit(CLAIM, text="The pool will shut", label="true")).status_code == 409
    [correction] = rows(engine, CorrectionRow)
    assert (correction.claim_key, correction.evidence[0]["title"]) == (key_of(POOL), "Council keeps pool open")
    assert '"The pool will shut","true"' in await maintainer.read("/corrections.csv")
    await maintainer.submit("/corrections/1/withdraw")
    assert "The pool will shut" not in await maintainer.read("/corrections.csv")
