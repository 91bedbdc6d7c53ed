"""Single-use links to the console, and the sessions that they open. Only digests are stored."""

import secrets
from datetime import timedelta

from sqlalchemy import ColumnElement, delete
from sqlmodel import Session, col, select

from bot.store.access import Store, now, transaction
from bot.store.tables.review import SignInRow
from retrieval.library.keys import digest

TERMINAL = "terminal"  # The maintainer who has a shell on the server.
LINK_MINUTES = 10
SESSION_LIFETIME = timedelta(days=7)


class SignInStore(Store):
    @transaction
    def new_link(self, session: Session, console_url: str, maintainer: str) -> str:
        session.exec(delete(SignInRow).where(col(SignInRow.expires_at) < now()))
        return f"{console_url}/sign-in?token={_issue(session, maintainer, is_session=False)}"

    @transaction
    def redeem(self, session: Session, link_token: str) -> str | None:
        """Uses the link up, and gives a session's token. Of two requests at once, one gets it."""
        used = delete(SignInRow).where(_is_valid(link_token, is_session=False)).returning(col(SignInRow.maintainer))
        maintainer = session.connection().scalar(used)
        return _issue(session, maintainer, is_session=True) if maintainer else None

    @transaction
    def maintainer_of(self, session: Session, token: str) -> str | None:
        return session.exec(select(SignInRow.maintainer).where(_is_valid(token, is_session=True))).first()

    @transaction
    def sign_out(self, session: Session, token: str) -> None:
        session.exec(delete(SignInRow).where(_is_valid(token, is_session=True)))


def _issue(session: Session, maintainer: str, *, is_session: bool) -> str:
    token = secrets.token_hex(32)
    expires_at = now() + (SESSION_LIFETIME if is_session else timedelta(minutes=LINK_MINUTES))
    session.add(SignInRow(digest=digest(token), maintainer=maintainer, is_session=is_session, expires_at=expires_at))
    return token


def _is_valid(token: str, *, is_session: bool) -> ColumnElement[bool]:
    is_this = (col(SignInRow.digest) == digest(token)) & (col(SignInRow.is_session) == is_session)
    return is_this & (col(SignInRow.expires_at) > now())
