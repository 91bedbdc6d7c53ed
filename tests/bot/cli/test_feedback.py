import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.feedback import feedback
from bot.store.tables.corrections import CorrectionRow
from tests.fakes.review import POOL, add_flag, rows

LINES = [
    {"text": "The ferry is gone", "label": "false", "evidence": [{"title": "Ferry sails on", "snippet": "Daily."}]},
    {"text": "=1+1 is two", "label": "no claim", "note": "Arithmetic", "approved": "2024-03-01"},
]


@pytest.fixture
def run(engine):
    Path("in.jsonl").write_text("".join(json.dumps(line) + "\n" for line in LINES))

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(feedback, arguments, catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result.output

    return run


def listed(run):
    return [json.loads(line) for line in run("list", "--json").splitlines()]


@pytest.mark.both_databases
def test_imported_lines_wait_until_they_are_approved(run, engine):
    assert run("import", "in.jsonl").startswith("2 added to the queue")
    assert run("import", "in.jsonl").startswith("0 added to the queue, 2 unchanged")
    assert (run("export"), [line["state"] for line in listed(run)]) == ("", ["import", "import"])
    run("approve", next(line["id"] for line in listed(run) if "ferry" in line["text"]))
    assert rows(engine, CorrectionRow)[0].evidence == [{"title": "Ferry sails on", "snippet": "Daily.", "url": ""}]
    assert run("import", "in.jsonl", "--approve").startswith("1 approved, 1 unchanged")
    assert [line["state"] for line in listed(run)] == ["live", "live"]


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
def test_an_export_comes_back_the_same(run, name):
    run("import", "in.jsonl", "--approve")
    before = run("export")
    run("export", name)
    assert run("import", name, "--approve").startswith("0 approved, 2 unchanged")
    run("undo", "1")
    assert run("export") == ""
    run("import", name, "--approve")
    assert run("export") == before
    assert "2024-03-01" in before


def test_each_bad_line_is_named_and_the_rest_are_kept(run, engine):
    bad = ["{", "[]", '{"text": "A b"}', '{"label": "true"}', '{"text": "A b", "label": "true", "evidence": [1]}']
    output = run("import", "-", "--approve", input="\n".join([*bad, json.dumps(LINES[0]), "{"]))
    assert sorted(re.findall(r"line (\d):", output)) == list("123457")
    assert [row.claim for row in rows(engine, CorrectionRow)] == ["The ferry is gone"]
    assert "no usable line" in run("import", "-", input="{", status=1)
    assert "--encoding" in run("import", "-", input=b"\xff\xfe", status=1)


def test_a_flag_is_decided_from_the_terminal(run, engine):
    add_flag(engine)
    [claim] = listed(run)
    assert POOL in run("list", "swimming")
    assert "every chat" in run("approve", claim["id"], status=2)
    assert run("reject", claim["id"]) == "Decision 1: Rejected 1 flag.\n"
    assert "No waiting claim" in run("reject", claim["id"], status=1)
    run("undo", "1")
    assert "Relabelled 1 flag" in run("approve", claim["id"], "--wording", "The pool will shut", "--label", "mixed")
    run("withdraw", "1")
    assert listed(run) == []


def test_neither_the_console_nor_its_commands_load_a_model(home):
    code = (
        "import sys, bot.web.app, bot.store.imports; from bot.cli.console import console;"
        "console([], standalone_mode=False); assert 'torch' not in sys.modules"
    )
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/sign-in\?token=\w{64}\n", printed)


def test_a_file_of_too_many_lines_is_refused(run):
    assert "at most 1,000,000 lines" in run("import", "-", input="\n" * 1_000_001, status=1)
