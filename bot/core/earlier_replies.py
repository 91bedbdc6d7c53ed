"""Finds the replies that were given to a new correction's rewordings. That takes models, which a decision has not."""

import threading
from datetime import date

from sqlalchemy import Engine, exists, func
from sqlmodel import Session, col, select

from bot.core.corrections import Corrections
from bot.core.finding import unread
from bot.core.post import post_of
from bot.store.follow_ups import request_rechecks
from bot.store.tables.chats import SentRow
from bot.store.tables.checks import CheckRow
from bot.store.tables.corrections import CorrectionRow
from retrieval.library.sql import upsert
from retrieval.library.tables import CounterRow

BOOKMARK = "corrections looked back for"
LATEST_REPLIES = 20_000


def look_back(engine: Engine, corrections: Corrections, today: date, stop: threading.Event) -> None:
    """Blocks. Has those replies edited, for the corrections made since any process last did this."""
    with Session(engine) as session:
        after = session.scalar(select(CounterRow.value).filter_by(name=BOOKMARK)) or 0
        last = session.scalar(select(func.max(CorrectionRow.id))) or 0
        if last <= after:
            return
        replied = select(CheckRow.claim_key, CheckRow.about, CheckRow.verdict)
        replied = replied.where(CheckRow.claim_key != "", exists().where(col(SentRow.check_id) == CheckRow.id))
        answers = set(session.exec(replied.order_by(col(CheckRow.created_at).desc()).limit(LATEST_REPLIES)))
    corrections.catch_up()
    for claim_key, about, verdict in answers:
        if stop.is_set():
            return
        differing = {
            each.id
            for each in corrections.index.sharing_words(about)
            if each.id > after and each.label != verdict and claim_key not in each.keys
        }
        cited = corrections.overrule(unread(about), post_of(about), today).correction if differing else None
        if cited and cited.id in differing:
            with Session(engine) as session, session.begin():
                request_rechecks(session, [claim_key], None, is_news=True)
    with engine.begin() as connection:
        upsert(connection, CounterRow, [{"name": BOOKMARK, "value": last}])
