"""Builds one platform's side of the core."""

from contextlib import AbstractAsyncContextManager

from sqlalchemy import Engine

from bot.core.chat.about import About
from bot.core.chat.alerts import Alerts
from bot.core.chat.allowance import Allowance
from bot.core.chat.answering import Answerer
from bot.core.chat.conversation import Conversation
from bot.core.chat.feedback import Feedback
from bot.core.chat.follow_ups import FollowUps
from bot.core.chat.inbox import Inbox
from bot.core.chat.messenger import Messenger
from bot.core.chat.outbox import Outbox
from bot.core.chat.tongues import Tongues
from bot.core.checker import Checker, Platform
from bot.core.groups.admin import Admin
from bot.core.groups.autocheck import AutoCheck
from bot.core.groups.speaking import Speaker
from bot.settings import Settings
from bot.store.checks import CheckStore
from bot.store.follow_ups import FollowUpStore
from bot.store.groups import GroupStore
from bot.store.health import HealthStore
from bot.store.members import MemberStore
from bot.store.questions import QuestionStore
from bot.store.sign_in import SignInStore
from bot.store.tallies import TallyStore
from bot.store.turns import TurnStore
from inference.chat_filter import ChatFilter


def open_conversation(
    settings: Settings, engine: Engine, checker: Checker, platform: Platform, messenger: Messenger
) -> AbstractAsyncContextManager[Conversation]:
    checks, members, groups = CheckStore(engine), MemberStore(engine, platform), GroupStore(engine, platform)
    questions, follow_ups = QuestionStore(engine, platform), FollowUpStore(engine, platform)
    outbox, tongues = Outbox(messenger, follow_ups), Tongues(members, groups)
    allowance = Allowance(settings.member_limit, settings.group_limit)
    answerer = Answerer(platform, checker, outbox, allowance, tongues)
    inbox = Inbox(questions, answerer.answer, answerer.apologise)
    turns, tallies = TurnStore(engine, platform), TallyStore(engine, platform)
    speaker = Speaker(outbox, groups, turns)
    auto_check = AutoCheck(platform, checker, speaker, groups, turns, tallies, ChatFilter())

    async def sign_in_link(member_id: int) -> str:
        return await SignInStore(engine).new_link(settings.console_url, f"{platform}:{member_id}")

    return Conversation(
        inbox=inbox,
        outbox=outbox,
        tongues=tongues,
        about=About(members, settings.retention_days, settings.maintainers_on(platform), sign_in_link),
        alerts=Alerts(outbox, HealthStore(engine), follow_ups, settings.maintainers_on(platform)),
        feedback=Feedback(checks, members, follow_ups, inbox, allowance),
        follow_ups=FollowUps(checker, outbox, follow_ups),
        admin=Admin(checker, speaker, auto_check, groups, turns, tallies, checks, settings.retention_days),
        auto_check=auto_check,
        groups=groups,
        questions=questions,
    ).open()
