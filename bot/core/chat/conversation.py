"""All that an adapter calls."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial

from bot.core import phrases
from bot.core.chat.about import About
from bot.core.chat.alerts import Alerts
from bot.core.chat.events import Address, Origin, Overheard, Pressed, Question
from bot.core.chat.feedback import Feedback
from bot.core.chat.follow_ups import FollowUps
from bot.core.chat.inbox import Inbox
from bot.core.chat.messenger import Messenger
from bot.core.chat.outbox import Outbox
from bot.core.chat.tongues import Tongues
from bot.core.errors import logged
from bot.core.groups.admin import Admin
from bot.core.groups.autocheck import AutoCheck
from bot.core.language import phrase, say, speaking
from bot.core.reply import Reply
from bot.core.waiting import every, in_background, patiently
from bot.store.groups import GroupStore
from bot.store.questions import QuestionStore

PATIENCE_S = 10
MEND_EVERY_S = 5
WATCH_EVERY_S = 60


@dataclass(frozen=True)
class Command:
    description: str
    argument: str = ""  # What may follow it.
    for_admins: bool = False  # And so for groups only.
    in_menu: bool = True


COMMANDS = {
    "check": Command(phrase("Check a post"), phrase("The post, claim or link")),  # The adapter's, to `ask`.
    "help": Command(phrase("See how to check a post")),
    "start": Command(phrase("See what this bot does"), in_menu=False),
    "reason": Command(phrase("Add a reason or a link to your latest flag"), phrase("Why the answer is wrong")),
    "language": Command(phrase("Choose the language of my answers")),
    "privacy": Command(phrase("See what is kept and for how long")),
    "forget": Command(phrase("Erase your data")),
    "autocheck": Command(phrase("Set up auto-check in this group"), phrase("on or off"), for_admins=True),
    "stats": Command(phrase("See this group's week"), for_admins=True),
    "reporthere": Command(phrase("Send auto-check's reports to this chat"), phrase("The group's id"), for_admins=True),
    "console": Command(phrase("For maintainers: sign in to the console"), in_menu=False),
}


@dataclass(frozen=True)
class Conversation:
    """Of one platform. No call raises, unless it says so."""

    inbox: Inbox
    outbox: Outbox
    tongues: Tongues
    about: About
    alerts: Alerts
    feedback: Feedback
    follow_ups: FollowUps
    admin: Admin
    auto_check: AutoCheck
    groups: GroupStore
    questions: QuestionStore

    async def ask(self, question: Question) -> None:
        """Acknowledge the update only after this returns. The reply goes out through the messenger."""
        await self.inbox.put(question)

    async def overhear(self, message: Overheard) -> None:
        """Returns before the message is checked."""
        with logged("Auto-check"):
            await self.auto_check.overhear(message)

    async def command(self, name: str, argument: str, origin: Origin) -> Reply:
        """The adapter delivers the reply, to the member alone where it can. An unknown command gets help."""
        handlers = {
            "privacy": self.about.privacy,
            "forget": self.about.forget,
            "language": self.about.language,
            "console": self.about.console,
            "reason": self.feedback.reason,
            "autocheck": self.admin.autocheck,
            "stats": self.admin.stats,
            "reporthere": self.admin.report_here,
        }
        with speaking(await self.tongues.of(origin)):
            with logged("A command"):
                return await patiently(
                    partial(handlers.get(name, self.about.help), argument.strip(), origin), PATIENCE_S
                )
            return Reply.plain(say(phrases.TRY_AGAIN))

    async def press(self, action: str, origin: Origin) -> Pressed:
        """`origin.address` is the message that the button is on. Acknowledge the update only after this returns."""
        verb, _, argument = action.partition(":")
        handlers = {
            "helpful": self.feedback.helpful,
            "wrong": self.feedback.wrong,
            "flag": self.feedback.flag,
            "watch": self.feedback.watch,
            "search": self.feedback.search,
            "forget": self.about.confirm_forget,
            "language": self.about.choose_language,
            "set": self.admin.change,
            "post": self.admin.post_report,
            "mute": self.admin.mute,
            "stats": self.admin.send_stats,
        }
        with speaking(await self.tongues.of(origin)):
            if verb not in handlers:
                return Pressed(say(phrases.EXPIRED))
            with logged("A button"):
                return await patiently(partial(handlers[verb], argument, origin), PATIENCE_S)
            return Pressed(say(phrases.TRY_AGAIN))

    async def shared(self, check_id: str, pages: list[Address]) -> None:
        """The adapter has posted a copy of a private answer, which a correction must edit too."""
        await self.outbox.remember(check_id, pages, is_public=False)

    async def moved(self, old_chat_id: int, new_chat_id: int) -> None:
        await _must(partial(self.groups.move, old_chat_id, new_chat_id))

    async def left(self, chat_id: int) -> None:
        await _must(partial(self.groups.remove, chat_id))

    @asynccontextmanager
    async def open(self) -> AsyncIterator[Conversation]:
        """Leave it while the messenger still works: answers under way are finished or handed back."""
        async with (
            self.inbox.open(),
            self.auto_check.open(),
            in_background(
                every(MEND_EVERY_S, self.follow_ups.mend_replies),
                every(WATCH_EVERY_S, self.follow_ups.look_for_fact_checks),
                every(WATCH_EVERY_S, self.alerts.tell_maintainers),
            ),
        ):
            yield self


type OpenConversation = Callable[[Messenger], AbstractAsyncContextManager[Conversation]]


async def _must(step: Callable[[], Awaitable[None]]) -> None:
    with logged("Updating a group"):
        await patiently(step, PATIENCE_S)
