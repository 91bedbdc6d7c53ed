import ast
import asyncio
import re
from datetime import date
from functools import cache
from itertools import pairwise
from string import Formatter

import pytest
import regex
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from bot.core import citing
from bot.core.chat.about import About
from bot.core.chat.conversation import COMMANDS
from bot.core.checker import Basis, CheckResult, CitedFactCheck, Examined
from bot.core.compose import compose
from bot.core.groups.panel import _CHOICES, panel
from bot.core.groups.settings import GroupSettings
from bot.core.language import CATALOGUES, ENGLISH, LANGUAGES, catalogue, say, say_count, say_day, speaking, spoken
from bot.core.notes import Note
from bot.discord.commands import DESCRIPTION_CHARS, MENU, MENU_CHARS
from bot.discord.messages import how_to_ask
from inference.labels import Stance, Verdict

SOURCE = CATALOGUES.parent
KEYWORDS = {"say": None, "phrase": None, "say_count": (1, 2)}
NOTICE_CHARS, LABEL_CHARS = 200, 34
# Where a press's notice or a menu's question is worded.
NOTICE_MODULES = ("core/phrases.py", "core/chat/feedback.py", "core/groups/admin.py", "discord/sharing.py")
DAY = date(2026, 3, 3)
# Outside text is in digits, so that every word of a reply is the bot's own.
MODEL_VERDICT = CheckResult(
    verdict=Verdict.FALSE,
    basis=Basis.EVIDENCE,
    confidence=0.9,
    examined=[Examined(title="1", url="", stance=stance, published=DAY) for stance in Stance],
    available=8,
    about="2",
    claims=["2", "3"],
    claim_verdicts=[Verdict.FALSE, Verdict.UNVERIFIED],
    sentences=3,
    quote="4",
    notes=list(Note),
    id="5",
)
FACT_CHECK = CheckResult(
    verdict=Verdict.TRUE,
    basis=Basis.FACT_CHECK,
    fact_checks=[CitedFactCheck(title="", url="https://a.example", publisher="1", rating="2", claim="3")],
)

translated = pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
in_every_language = pytest.mark.parametrize("language", LANGUAGES)


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


@cache
def extracted():
    return [(module, message) for module, _, message, *_ in extract_from_dir(SOURCE, keywords=KEYWORDS)]


@cache
def entries(language):
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        return read_po(source, abort_invalid=True)


def pairs(language):
    for entry in entries(language):
        if entry.id:
            yield from ((forms(entry.id)[-1], text) for text in forms(entry.string))


@cache
def source_calls():
    nodes = (node for path in SOURCE.rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    return [node for node in nodes if isinstance(node, ast.Call)]


def calls(*names, among=None):
    nodes = source_calls() if among is None else (node for each in among for node in ast.walk(each))
    return [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names]


def literals(call):
    return [each.value for each in call.args if isinstance(each, ast.Constant) and isinstance(each.value, str)]


def said_in(name):
    """The literals that are said among the arguments of this constructor."""
    return [text for call in calls("say", among=calls(name)) for text in literals(call)]


def labels(reply):
    return [button.label for row in reply.buttons for button in row]


async def whole_replies():
    about = About(members=None, retention_days=30, maintainers=(), sign_in_link=None)
    replies = [compose(MODEL_VERDICT), compose(FACT_CHECK), panel(GroupSettings(), 1, 0, [])]
    replies += [await about.help("", None), await about.privacy("", None)]
    return "\n".join(text for reply in replies for text in [reply.as_text(), *labels(reply)])


def word_pairs(text):
    """Single words will not do: "no" is Spanish too."""
    words = regex.findall(r"\p{L}+", re.sub(r"/\w+", "", text).lower())
    return set(pairwise(words))


@translated
def test_a_catalogue_has_every_message_and_no_other(language):
    assert {entry.id for entry in entries(language) if entry.id} == {message for _, message in extracted()}
    assert not entries(language).obsolete
    assert [entry.id for entry in entries(language) if entry.fuzzy or not all(forms(entry.string))] == []


@translated
def test_fields_commands_emoji_and_lines_are_kept(language):
    kept = regex.compile(r"/[a-z]+|\p{Extended_Pictographic}|\n")
    for english, text in pairs(language):
        assert fields(text) == fields(english), text
        assert sorted(kept.findall(text)) == sorted(kept.findall(english)), text


@in_every_language
def test_every_literal_can_be_formatted_with_what_its_call_gives(language):
    with speaking(language):
        for call in filter(literals, calls("say", "say_count")):
            values = {keyword.arg: 1234 for keyword in call.keywords}
            if call.func.id == "say":
                said = [say(*literals(call), **values)]
            else:
                said = [say_count(*literals(call), count, **values) for count in (0, 1, 2)]
            assert all(text and "{" not in text for text in said)


@in_every_language
def test_the_platforms_limits(language):
    notices = [message for module, message in extracted() if module in NOTICE_MODULES] + said_in("Pressed")
    descriptions = [text for command in COMMANDS.values() for text in (command.description, command.argument) if text]
    descriptions += [message for module, message in extracted() if module == "discord/commands.py"]
    buttons = said_in("Button") + [label for choice in _CHOICES.values() for label in choice.labels.values()]
    buttons += [heading for verdict, heading in citing.HEADINGS.items() if verdict is not Verdict.UNVERIFIED]
    limits = ((notices, NOTICE_CHARS), (descriptions, DESCRIPTION_CHARS), ([MENU], MENU_CHARS), (buttons, LABEL_CHARS))
    for messages, limit in limits:
        assert [text for text in map(catalogue(language).gettext, messages) if len(text) > limit] == []


@in_every_language
async def test_a_quoted_label_is_the_real_one(language):
    with speaking(language):
        assert f"“{say('🔎 Search the web').removeprefix('🔎 ')}”" in await whole_replies()
        assert f"“{say(MENU)}”" in how_to_ask().as_text()
        assert LANGUAGES[language].lower() in say("I will answer you in English.").lower()


@translated
async def test_whole_replies_have_no_english_left(language):
    english = await whole_replies()
    with speaking(language):
        assert word_pairs(await whole_replies()) & word_pairs(english) == set()


@pytest.mark.parametrize(
    ("tags", "heading", "day"),
    [
        (["es-419"], "❌ Probablemente falso", "3 mar 2026"),
        (["pt-BR"], "❌ Provavelmente falso", "3 de mar. de 2026"),
        (["zh-hans"], "❌ 可能不实", "2026年3月3日"),
        (["fi", "", "ES"], "❌ Probablemente falso", "3 mar 2026"),
        (["fi"], "❌ Likely false", "3 Mar 2026"),
        ([""], "❌ Likely false", "3 Mar 2026"),
    ],
)
def test_a_tag_chooses_its_catalogue(tags, heading, day):
    with speaking(*tags):
        assert citing.heading(MODEL_VERDICT)[0].text.startswith(heading)
        assert say_day(DAY) == day


async def test_concurrent_tasks_keep_their_own_languages():
    both = asyncio.Barrier(2)

    async def thank(language):
        with speaking(language):
            await both.wait()
            thanks = say("Thank you.")
            await both.wait()
            return thanks

    assert await asyncio.gather(thank("es"), thank("zh")) == ["Gracias.", "谢谢。"]
    assert spoken() == ENGLISH


def test_thousands_are_grouped_as_the_language_does():
    with speaking("pt"):
        assert "50.000" in say("A reason may have at most {limit:,} characters.", limit=50_000)
