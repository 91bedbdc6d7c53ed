"""What an adapter calls. Each call ends in something to say, whatever fails."""

import logging

from bot.core import phrases
from bot.core.checker import Checker, CheckRequest, Platform, RefusedError, Votes
from bot.core.compose import compose
from bot.core.errors import without_message
from bot.core.reply import Reply

log = logging.getLogger(__name__)


class Conversation:
    def __init__(self, checker: Checker, votes: Votes) -> None:
        self._checker = checker
        self._votes = votes

    async def answer(self, request: CheckRequest) -> Reply:
        if not request.post.strip():
            return Reply.plain(phrases.NO_TEXT)
        try:
            return compose(await self._checker.check(request))
        except RefusedError as refusal:
            return Reply.plain(str(refusal))
        except Exception as error:
            log.error("A check failed: %s", without_message(error))
            return Reply.plain(phrases.FAILED)

    async def vote(self, check_id: str, platform: Platform, member_id: int, *, helpful: bool) -> str:
        try:
            saved = await self._votes.cast(check_id, platform, member_id, helpful=helpful)
        except Exception:
            log.exception("A vote was not saved")
            saved = False
        if not saved:
            return phrases.VOTE_NOT_SAVED
        return phrases.THANKS_FOR_HELPFUL if helpful else phrases.THANKS_FOR_FLAG
