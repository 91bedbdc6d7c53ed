import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.chat_filter import MAX_CHAT_CHARS, ChatFilter

FILTER = ChatFilter()


@pytest.mark.parametrize(
    "message", ["", "👍", "ok", "hola", "谢谢", "see you at 5", "Haha yeah me too", "Where are you? I'm outside!"]
)
def test_ordinary_messages_are_dropped(message):
    assert FILTER.is_plain_chat(message)


@pytest.mark.parametrize(
    "message",
    [
        "Garlic cures cancer",
        "obama is dead",
        "omg did u hear that the pope was arrested",
        "Hi guys! How are you? Vaccines cause autism. See you later lol",
        "𝐆𝐀𝐑𝐋𝐈𝐂 𝐂𝐔𝐑𝐄𝐒 𝐂𝐀𝐍𝐂𝐄𝐑",
        "Gar\u200blic cu\u200bres can\u200bcer",
        "Las vacunas causan autismo",
        "Vaksin menyebabkan kemandulan",
        "疫苗有毒",
        "Прививки опасны",
    ],
)
def test_what_may_be_a_claim_passes(message):
    assert not FILTER.is_plain_chat(message)


def test_a_long_message_passes_unread():
    assert FILTER.is_plain_chat("haha ok. " * 40)
    assert not FILTER.is_plain_chat("haha ok. " * MAX_CHAT_CHARS)


@given(st.text(st.characters(), max_size=100))
def test_no_chat_before_a_claim_hides_it(text):
    assert not FILTER.is_plain_chat(f"{text}\nVaccines cause autism")


def test_it_needs_no_heavy_library():
    code = (
        "import sys, inference.chat_filter as c; c.ChatFilter(); print({'torch', 'sklearn', 'scipy'} & {*sys.modules})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
