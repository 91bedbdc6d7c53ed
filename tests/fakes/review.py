"""Checks and flags as members leave them, and a console to review them in."""

import re
from datetime import timedelta

import httpx
from sqlmodel import Session, select

from bot.core.checker import key_of, new_id
from bot.store.access import now
from bot.store.sign_in import TERMINAL, SignInStore
from bot.store.tables.checks import CheckRow, EvidenceRow, VoteRow
from bot.web.app import console

POOL = "Eastwick's council has voted to close the town's swimming pool"
READ = [
    ("neutral", 0.31, "Council sets next year's budget", "Leisure, roads and libraries were on the agenda."),
    ("supports", 0.58, "Could Eastwick's pool close?", "A leaked paper lists closure as one way to save money."),
    ("supports", 0.91, "Eastwick pool to shut its doors", "Swimmers are told that the last session is on Sunday."),
]


def add_check(engine, claim=POOL, *, chat=-100, member=7001, private=False, minutes_ago=0, **columns):
    check = CheckRow(
        **{"verdict": "true", "basis": "evidence", "platform": "telegram", "text": claim, "seconds": 1.2} | columns,
        id=new_id(),
        created_at=now() - timedelta(minutes=minutes_ago),
        chat_id=member if private else chat,
        member_id=member,
        is_private=private,
        claims=[claim],
        about=claim,
        claim_key=key_of(claim) if claim else "",
        confidence=0.91,
        available=8,
        model="0123456789ab",
    )
    with Session(engine, expire_on_commit=False) as session, session.begin():
        session.add(check)
        session.flush()
        for position, (stance, confidence, title, snippet) in enumerate(READ if check.basis == "evidence" else []):
            item = {"title": title, "snippet": snippet, "url": f"https://news{position + 1}.example/a"}
            session.add(EvidenceRow(check_id=check.id, position=position, stance=stance, confidence=confidence, **item))
    return check


def add_flag(engine, claim=POOL, should_be="false", reason="", *, member=7001, minutes_ago=0, **columns):
    check = add_check(engine, claim, member=member, minutes_ago=minutes_ago, **columns)
    vote = {"helpful": False, "should_be": should_be, "reason": reason, "cast_at": check.created_at}
    with Session(engine) as session, session.begin():
        session.add(VoteRow(check_id=check.id, platform=check.platform, member_id=member, **vote))
    return check


def rows(engine, table):
    with Session(engine) as session:
        return session.exec(select(table)).all()


class Visitor(httpx.AsyncClient):
    def __init__(self, settings, engine, checker=None):
        self.app = console(settings, engine, checker)
        super().__init__(transport=httpx.ASGITransport(self.app), base_url=settings.console_url, follow_redirects=True)
        self.engine, self.csrf = engine, ""

    async def new_token(self, maintainer=TERMINAL):
        return (await SignInStore(self.engine).new_link("", maintainer)).partition("=")[2]

    async def sign_in(self, maintainer=TERMINAL):
        response = await self.post("/sign-in", data={"token": await self.new_token(maintainer)})
        self.csrf = re.search(r'name="csrf" value="(\w+)"', response.text)[1]
        return response

    async def read(self, path):
        return (await self.get(path)).raise_for_status().text

    async def submit(self, path, files=None, **fields):
        return await self.post(path, data={"csrf": self.csrf, **fields}, files=files)
