"""The buttons under a verdict, and the reason that may follow a flag."""

from dataclasses import dataclass

from bot.core import citing, phrases
from bot.core.chat.allowance import Allowance
from bot.core.chat.events import Content, Origin, Pressed, Question
from bot.core.chat.inbox import Inbox
from bot.core.checker import Search
from bot.core.language import say, spoken
from bot.core.reply import Button, Reply
from bot.store.checks import CheckStore
from bot.store.follow_ups import FollowUpStore
from bot.store.members import MAX_REASON_CHARS, MemberStore
from inference.labels import Verdict


@dataclass(frozen=True)
class Feedback:
    checks: CheckStore
    members: MemberStore
    follow_ups: FollowUpStore
    inbox: Inbox
    allowance: Allowance

    async def helpful(self, check_id: str, origin: Origin) -> Pressed:
        saved = await self.members.vote(check_id, origin.member_id, None, spoken())
        return Pressed(say("Thank you.") if saved else say(phrases.EXPIRED))

    async def wrong(self, check_id: str, _origin: Origin) -> Pressed:
        """Saves nothing yet: the member must first know who will see the post."""
        check = await self.checks.get(check_id)
        if check is None:
            return Pressed(say(phrases.EXPIRED))
        labels = {verdict: say(heading) for verdict, heading in citing.HEADINGS.items()}
        labels[Verdict.UNVERIFIED] = say("❔ Nobody can tell")
        choices = [Button(label, f"flag:{check_id}:{verdict}") for verdict, label in labels.items()]
        choices.append(Button(say("Cancel"), f"flag:{check_id}:"))
        question = say("What should it be? A flag shows this post to the bot's maintainers, without your name.")
        return Pressed(menu=Reply.plain(question, tuple(zip(choices[::2], choices[1::2], strict=True))))

    async def flag(self, argument: str, origin: Origin) -> Pressed:
        check_id, _, choice = argument.partition(":")
        if choice not in list(Verdict):
            return Pressed(say("Nothing was flagged."), closes_menu=True)
        saved = await self.members.vote(check_id, origin.member_id, Verdict(choice), spoken())
        thanks = say(
            "Thank you. Your flag is saved for the maintainers. To add a reason or a link, send it after /reason."
        )
        return Pressed(thanks if saved else say(phrases.EXPIRED), closes_menu=True)

    async def reason(self, reason: str, origin: Origin) -> Reply:
        if not reason:
            return Reply.plain(say("Write your reason or link after /reason. It goes with your latest flag."))
        if len(reason) > MAX_REASON_CHARS:
            return Reply.plain(say("A reason may have at most {limit:,} characters.", limit=MAX_REASON_CHARS))
        if not await self.members.give_reason(origin.member_id, reason):
            return Reply.plain(say("First press 🚩 under the answer that is wrong."))
        return Reply.plain(say("Thank you. The maintainers will see that beside your flag."))

    async def watch(self, check_id: str, origin: Origin) -> Pressed:
        if await self.checks.get(check_id) is None:
            return Pressed(say(phrases.EXPIRED))
        await self.follow_ups.watch(check_id, origin.member_id, spoken())
        return Pressed(
            say(
                "If a fact-check appears while I keep this post, I will tell you in our private chat. "
                "Make sure that we have one open."
            )
        )

    async def search(self, check_id: str, origin: Origin) -> Pressed:
        check = await self.checks.get(check_id)
        if check is None:
            return Pressed(say(phrases.EXPIRED))
        if check.member_id != origin.member_id:
            return Pressed(say("Only the member who asked can do that."))
        if refusal := self.allowance.refusal(origin):
            return Pressed(refusal)
        content = Content(text=check.text, links=check.links, source=check.source)
        asked = Question(key=f"search:{check_id}", origin=origin, content=content, is_press=True, search=Search.ALLOWED)
        is_new = await self.inbox.put(asked)
        return Pressed(say("Searching the web for it.") if is_new else say("You have asked for that search already."))
