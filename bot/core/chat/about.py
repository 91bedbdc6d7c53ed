"""The commands about the bot itself and a member's data."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from bot.core.chat.events import Origin, Pressed
from bot.core.language import LANGUAGES, phrase, say, say_count, speaking
from bot.core.reply import Button, Reply, Span, line
from bot.store.members import MemberStore

_HELP = (
    phrase(
        "Forward or paste a post, a link or a screenshot that you doubt. I look for a published fact-check, "
        "or else read search results until I am sure enough, and I show you what I read."
    ),
    phrase("Try sending me this:\nWe only use ten percent of our brains."),
    phrase(
        "❌ false · ✅ true · ⚠️ partly true or misleading\n"
        "❔ unverified: I could not settle it, which does not make it true."
    ),
    phrase("In a group, use /check or mention me. Admins can turn on /autocheck."),
)
_WHAT_IS_SENT = phrase(
    "When I know no fact-check, the claim goes to search providers, without your name, and I open the post's links. "
    "A message that looks personal stays on this server until you press “Search the web”."
)
_WHAT_IS_KEPT = phrase(
    "I keep each post that holds a claim with its answer, your numeric id, your votes and your language. "
    "I keep no names and no pictures. Maintainers see a pseudonym, "
    "and see a post from a private chat only if you flag it."
)


@dataclass(frozen=True)
class About:
    members: MemberStore
    retention_days: int
    maintainers: Collection[int]
    sign_in_link: Callable[[int], Awaitable[str]]

    async def help(self, _argument: str, _origin: Origin) -> Reply:
        ending = say("I can be wrong, so open the sources. /privacy says what I keep.")
        return Reply.plain("\n\n".join([*map(say, _HELP), say(_WHAT_IS_SENT), ending]))

    async def privacy(self, _argument: str, _origin: Origin) -> Reply:
        erasing = say(
            "/forget erases yours now. A correction that maintainers publish stays, in their own words and with "
            "nothing of yours."
        )
        paragraphs = [say(_WHAT_IS_SENT), f"{say(_WHAT_IS_KEPT)} {how_long_kept(self.retention_days)}", erasing]
        return Reply.plain("\n\n".join(paragraphs))

    async def forget(self, _argument: str, origin: Origin) -> Reply:
        question = say("Erase every post, vote and setting that I keep of you? Your flags go too.")
        return Reply.plain(question, ((Button(say("Erase my data"), f"forget:{origin.member_id}"),),))

    async def confirm_forget(self, member_id: str, origin: Origin) -> Pressed:
        if member_id != str(origin.member_id):
            return Pressed(say("That button is another member's. Send /forget yourself."))
        await self.members.forget(origin.member_id)
        return Pressed(replacement=Reply.plain(say("Done. I keep nothing of yours now.")))

    async def language(self, _argument: str, _origin: Origin) -> Reply:
        choices = tuple(Button(name, f"language:{code}") for code, name in LANGUAGES.items())
        return Reply.plain(say("Which language shall I answer you in?"), (choices,))

    async def choose_language(self, code: str, origin: Origin) -> Pressed:
        if code not in LANGUAGES:
            return Pressed()
        await self.members.set_language(origin.member_id, code)
        with speaking(code):
            return Pressed(say("I will answer you in English."))

    async def console(self, _argument: str, origin: Origin) -> Reply:
        if not (origin.is_private and origin.member_id in self.maintainers):
            words = say("That is for this bot's maintainers, in a private chat. Your id is {id}.", id=origin.member_id)
            return Reply.plain(words)
        link = await self.sign_in_link(origin.member_id)
        return Reply.of([line(say("This link signs you in to the console, once:")), (Span(link, url=link),)])


def how_long_kept(retention_days: int) -> str:
    if not retention_days:
        return say("Posts and votes are kept until they are erased.")
    return say_count(
        "Posts and votes are deleted after {count} day.",
        "Posts and votes are deleted after {count} days.",
        retention_days,
    )
