"""What auto-check would do with a typed message, with all messages checked and no cool-down."""

from bot.core.chat.events import Content
from bot.core.checker import Checker, CheckRequest, CheckResult, Occasion
from bot.core.groups.policy import Outcome, decide, reason_not_to_look, search_for
from bot.core.groups.settings import GroupSettings, Scope
from inference.chat_filter import ChatFilter
from inference.labels import Verdict

ALL_MESSAGES = GroupSettings(is_on=True, scope=Scope.ALL)


class Rehearsal:
    def __init__(self, checker: Checker) -> None:
        self._checker = checker
        self._chat_filter = ChatFilter()

    async def check(self, request: CheckRequest) -> tuple[CheckResult, Outcome]:
        content = Content(text=request.post, links=request.links, pictures=["attached"] * len(request.pictures))
        if quiet := reason_not_to_look(ALL_MESSAGES, 0, content, self._chat_filter):
            return CheckResult(verdict=Verdict.NO_CLAIM), quiet
        overheard = {"occasion": Occasion.AUTO, "search": search_for(ALL_MESSAGES, content)}
        result = await self._checker.check(request.model_copy(update=overheard))
        return result, decide(ALL_MESSAGES, request, result)
