import asyncio
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from pydantic import SecretStr

from bot.cli import check, doctor, library, training
from bot.cli.main import main
from tests.fakes.telegram import FakeTelegram

RUMOUR = "We only use ten percent of our brains."
POOL = "Eastwick's council has voted to close the pool"
DEBUNK = {"title": "No, Eastwick's council did not vote to close the pool"}


@pytest.fixture
def factstop(parts, monkeypatch):
    for module in (check, doctor, library, training):
        monkeypatch.setattr(module, "build_parts", lambda: parts)
    return lambda *arguments, stdin=None: CliRunner().invoke(main, arguments, stdin, catch_exceptions=False)


def test_text_a_file_and_standard_input_give_the_same_answer(factstop, tmp_path):
    (tmp_path / "post.txt").write_text(RUMOUR + "\r\n", "utf-8-sig")
    outputs = {factstop("check", post, stdin=RUMOUR).stdout for post in (RUMOUR, "post.txt", "-")}
    assert len(outputs) == 1
    assert "Snopes rated this False" in outputs.pop()
    assert "no file named missing.txt" in factstop("check", "missing.txt").stderr


def test_a_batch_gives_one_line_for_each_line_in_order(factstop):
    lines = [
        json.dumps({"text": RUMOUR, "id": 7}),
        "{broken",
        "",
        json.dumps({"text": POOL, "evidence": [DEBUNK | {"snippet": None}]}),
        json.dumps({"text": POOL, "evidence": [{"url": "https://a.example"}]}),
        json.dumps({"text": "x" * 5_000_000}),
        json.dumps({"text": RUMOUR, "evidence": []}),
    ]
    results = [
        json.loads(line) for line in factstop("check", "--batch", "-", stdin="\n".join(lines)).stdout.splitlines()
    ]
    assert [result.get("verdict") for result in results] == ["false", None, None, "false", None, None, "unverified"]
    assert results[0].keys() >= {"basis", "confidence", "claims", "examined", "available", "related"}
    assert results[3]["examined"][0].items() >= (DEBUNK | {"url": "", "stance": "disputes"}).items()
    assert results[4]["error"] == "evidence.0.title: Field required"


def test_an_imported_fact_check_is_found_answers_and_can_be_removed(factstop, tmp_path):
    (tmp_path / "ours.csv").write_text(f"Claim;Rating;Link\n{POOL};False;https://eastwick.example/pool\n")
    assert "1 added" in factstop("library", "import", "ours.csv").stdout
    found = json.loads(factstop("library", "search", "--batch", "-", stdin='{"text": "eastwick pool shut"}').stdout)
    assert [len(found["results"]), found["results"][0]["url"]] == [5, "https://eastwick.example/pool"]
    assert json.loads(factstop("check", POOL, "--json").stdout)["basis"] == "fact_check"
    factstop("library", "remove", "https://eastwick.example/pool")
    assert json.loads(factstop("check", POOL, "--json").stdout)["verdict"] == "unverified"


def test_a_model_trained_on_ones_own_file_can_be_evaluated(factstop, tmp_path):
    rows = [
        {"text": f"Shop {n} has closed", "label": label, "evidence": [{"title": f"Shop {n} {said}"}]}
        for n in range(8)
        for label, said in [("true", "has shut for good"), ("false", "is open as usual")]
    ]
    (tmp_path / "ours.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert (
        "Wrote ours.safetensors" in factstop("train", "ours.jsonl", "--out", "ours.safetensors", "--epochs", "1").stdout
    )
    assert "/16;" in factstop("evaluate", "ours.jsonl", "--model", "ours.safetensors").stdout
    assert "overwrite" in factstop("train", "ours.jsonl", "--out", "ours.jsonl").stderr
    assert "none to train on" in factstop("train", "ours.jsonl", "--out", "m", "--validation", "ours.jsonl").stderr
    assert "not a factstop model" in factstop("evaluate", "ours.jsonl", "--model", "ours.jsonl").stderr


async def test_the_doctor_says_how_to_mend_a_bad_token(factstop, parts):
    async with FakeTelegram() as telegram:
        for token, code, words in [(telegram.token, 0, "signed in as"), ("1:wrong", 1, "@BotFather")]:
            update = {"telegram_token": SecretStr(token), "telegram_api_url": telegram.api_url}
            parts.settings = parts.settings.model_copy(update=update)
            outcome = await asyncio.to_thread(factstop, "doctor")
            assert (outcome.exit_code, words in outcome.stdout, token in outcome.output) == (code, True, False)


def test_auto_adds_whether_a_group_would_hear_of_it(factstop):
    posts = [{"text": RUMOUR}, {"text": "ok see you at 6"}, {"text": POOL, "evidence": [DEBUNK]}, {"text": POOL}]
    output = factstop("check", "--auto", "--batch", "-", stdin="\n".join(map(json.dumps, posts))).stdout
    results = [(result["verdict"], result["speak"]) for result in map(json.loads, output.splitlines())]
    assert results == [("false", True), ("no_claim", False), ("false", False), ("unverified", False)]


def test_a_worker_without_a_queue_says_what_it_needs(home):
    outcome = CliRunner().invoke(main, ["worker"])
    assert (outcome.exit_code, "REDIS_URL" in outcome.stderr) == (1, True)


def test_the_demo_shows_its_three_outcomes(home):
    _, known, settled, unsettled = CliRunner().invoke(main, ["demo"], catch_exceptions=False).stdout.split("\n──")
    assert "Snopes rated this False" in known
    assert all(words in settled for words in ("example search results", "Likely false", "then stopped"))
    assert "Unverified" in unsettled
    assert not home.exists()


def test_the_entry_point_loads_no_model_library():
    code = "import sys, bot.cli.main; print('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"
