"""The settings panel. Each button names the value that it sets, so a stale panel or a repeated press does no harm."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot.core.groups.settings import GroupSettings, Manner, Scope
from bot.core.language import LANGUAGES, phrase, say
from bot.core.reply import Button, Reply, line


@dataclass(frozen=True)
class Choice:
    field: str
    labels: Mapping[Any, str]  # A press moves on to the next.


_CHOICES = {
    "on": Choice("is_on", {False: phrase("▶️ Turn on"), True: phrase("⏸ Turn off")}),
    "scope": Choice(
        "scope",
        {Scope.FORWARDS_AND_LINKS: phrase("Check: forwards and links"), Scope.ALL: phrase("Check: all messages")},
    ),
    "manner": Choice(
        "manner",
        {
            Manner.REPLY: phrase("If false: reply"),
            Manner.REACT: phrase("If false: react only"),
            Manner.REPORT: phrase("If false: tell moderators"),
        },
    ),
    "model": Choice(
        "posts_model_verdicts",
        {False: phrase("Model verdicts: to moderators"), True: phrase("Model verdicts: in the group too")},
    ),
    "typed": Choice(
        "searches_typed", {False: phrase("Typed messages: stay here"), True: phrase("Typed messages: search the web")}
    ),
    "every": Choice(
        "in_every_section", {True: phrase("Channels and topics: all"), False: phrase("Channels and topics: chosen")}
    ),
    "cool": Choice(
        "cool_down_hours",
        {24: phrase("Cool-down: a day"), 168: phrase("Cool-down: a week"), 1: phrase("Cool-down: an hour")},
    ),
    "language": Choice("language", {"": phrase("Language: automatic"), **LANGUAGES}),
}


def panel(settings: GroupSettings, chat_id: int, section_id: int, warnings: Sequence[str]) -> Reply:
    def button(name: str) -> Button:
        choice = _CHOICES[name]
        values, current = list(choice.labels), getattr(settings, choice.field)
        return Button(say(choice.labels[current]), f"set:{name}:{(values.index(current) + 1) % len(values)}")

    is_covered = settings.covers(section_id)
    here = Button(say("Here: checked") if is_covered else say("Here: not checked"), f"set:here:{int(not is_covered)}")
    if settings.reports_to:
        reports = say(
            "Reports go to the moderators' chat. To undo that, send me this privately: /reporthere {id}", id=chat_id
        )
    else:
        reports = say(
            "Reports go to the admin who turned it on, who must have a private chat open with me. "
            "To use a moderators' chat, send this there: /reporthere {id}",
            id=chat_id,
        )
    return Reply.of(
        [line(say("Auto-check is on") if settings.is_on else say("Auto-check is off"), bold=True)],
        [line(f"⚠️ {warning}") for warning in warnings],
        [line(say("Only admins can press these. Each shows its setting, and a press changes it.")), line(reports)],
        buttons=(
            (button("on"), Button(say("Unmute all claims"), "set:unmute:0")),
            (button("scope"), button("manner")),
            (button("model"), button("typed")),
            (button("every"), here),
            (button("cool"), button("language")),
        ),
    )


def changed(settings: GroupSettings, name: str, position: int, section_id: int) -> GroupSettings:
    """An unknown button changes nothing."""
    if name == "here" and settings.covers(section_id) != bool(position):
        return settings.model_copy(update={"sections": settings.sections ^ {section_id}})
    if name not in _CHOICES or position >= len(_CHOICES[name].labels):
        return settings
    field, value = _CHOICES[name].field, list(_CHOICES[name].labels)[position]
    if name == "every" and value != settings.in_every_section:
        settings = settings.model_copy(update={"sections": frozenset() if value else frozenset({section_id})})
    return settings.model_copy(update={field: value})
