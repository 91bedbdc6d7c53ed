"""What a group is told when auto-check starts, and what its admins are told of its week."""

from bot.core import citing
from bot.core.chat.about import how_long_kept
from bot.core.checker import Link
from bot.core.groups.policy import ACTIONS, Outcome
from bot.core.groups.settings import GroupSettings, Scope
from bot.core.language import phrase, say
from bot.core.reply import Line, Reply, Span, line
from bot.store.tallies import Week

_OUTCOMES = {
    Outcome.REPLIED: phrase("Replied"),
    Outcome.REACTED: phrase("Reacted"),
    Outcome.REPORTED: phrase("Told moderators"),
    Outcome.OUT_OF_SCOPE: phrase("Not a kind of message or a channel that I check"),
    Outcome.NO_CLAIM: phrase("No claim in it"),
    Outcome.TRUE: phrase("It was true"),
    Outcome.UNVERIFIED: phrase("I was not sure"),
    Outcome.LINKS_FACT_CHECK: phrase("It linked to the fact-check itself"),
    Outcome.COOLING_DOWN: phrase("Answered already, within the cool-down"),
    Outcome.MUTED: phrase("Muted by an admin"),
    Outcome.CAPPED: phrase("I had spoken enough for one hour"),
    Outcome.TOO_BUSY: phrase("I was too busy"),
    Outcome.TOO_LATE: phrase("The answer came too late"),
    Outcome.NOWHERE_TO_REPORT: phrase("I could not reach the moderators: see /autocheck"),
    Outcome.NOT_ALLOWED: phrase("I may not reply or react, or the post was gone"),
    Outcome.FAILED: phrase("The check failed"),
}


def announcement(settings: GroupSettings, retention_days: int, *, was_on: bool) -> Reply:
    if settings.scope is Scope.ALL:
        read = say("I read all messages here, with the text in their pictures, and open their links.")
    else:
        read = say("I read forwards and messages with links here, with the text in their pictures, and open the links.")
    if settings.searches_typed:
        sent = say("A claim may go to search providers, without any name, even one that you type yourself.")
    else:
        sent = say(
            "A claim in a forward or a linked article may go to search providers. "
            "What you type stays on my server, unless somebody asks me to check it."
        )
    kept = say("I keep a message only if it holds a claim, and this bot's maintainers can then see it.")
    heading = say("An admin has changed auto-check") if was_on else say("An admin has turned on auto-check")
    return Reply.of(
        [line(heading, bold=True)],
        [line(f"• {text}") for text in (read, sent, f"{kept} {how_long_kept(retention_days)}")],
        [line(say("I speak only about false or misleading claims, and never delete or punish. See /privacy."))],
    )


def week_in_words(week: Week) -> Reply:
    def counts(outcomes: list[Outcome]) -> list[Line]:
        by_count = sorted(outcomes, key=week.outcomes.__getitem__, reverse=True)
        return [line(f"• {say(_OUTCOMES[outcome])}: {week.outcomes[outcome]:,}") for outcome in by_count]

    spoke = counts([outcome for outcome in week.outcomes if outcome in ACTIONS])
    quiet = counts([outcome for outcome in week.outcomes if outcome not in ACTIONS])
    rumours = [(Span(f"• {each.checks}× "), citing.link(Link(title=each.title, url=each.url))) for each in week.rumours]
    return Reply.of(
        [
            line(say("The last seven days"), bold=True),
            line(say("Checks that members asked for: {count:,}", count=week.asked)),
            line(say("Messages that auto-check saw: {count:,}", count=sum(week.outcomes.values()))),
            *spoke,
        ],
        [line(say("Top rumours, by what answered them"), bold=True), *rumours] if rumours else [],
        [line(say("Why I kept quiet"), bold=True), *quiet] if quiet else [],
    )
