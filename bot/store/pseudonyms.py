"""Stand-ins for members, chats and maintainers. They are keyed, so trying ids does not reveal them."""

import hashlib
import secrets

from sqlmodel import Session, select

from bot.store.tables.review import SecretRow
from retrieval.library.sql import insert_new

_SECRET = "pseudonyms"
_COLOURS = "amber azure coral ebony golden hazel indigo ivory jade lilac olive pearl ruby rusty silver teal"
_ANIMALS = "badger crane dove falcon fox hare heron ibex lark lynx marten otter owl seal swift wren"


class Pseudonyms:
    def __init__(self, session: Session) -> None:
        stored = select(SecretRow.value).filter_by(name=_SECRET)
        if session.exec(stored).first() is None:
            insert_new(session.connection(), SecretRow(name=_SECRET, value=secrets.token_hex(32)))
        self._key = bytes.fromhex(session.exec(stored).one())

    def of(self, role: str, name: str) -> str:
        """One id has another digest in each role, so a member cannot be tied to their private chat."""
        return hashlib.blake2b(f"{role} {name}".encode(), key=self._key, digest_size=12).hexdigest()


def nickname(digest: str) -> str:
    return f"{_COLOURS.split()[int(digest[0], 16)]}-{_ANIMALS.split()[int(digest[1], 16)]}-{digest[2:6]}"
