import json
import subprocess
import sys
from pathlib import Path

# In a process of its own, as the logs take over Python's hooks.
FAILING_IN_EVERY_WAY = """
import asyncio, logging, threading
from structlog.contextvars import bound_contextvars
from bot.operations.logs import configure_logs

POST = "EASTWICK".title()

def fail(post):
    raise ValueError(post)

class Untidy:
    def __del__(self):
        fail(POST)

async def main():
    async def forgotten():
        fail(POST)

    asyncio.create_task(forgotten())
    asyncio.get_running_loop().call_soon(fail, POST)
    await asyncio.sleep(0)

configure_logs()
with bound_contextvars(check="c1"):
    logging.getLogger("library").error("Oops", exc_info=ValueError(POST))
asyncio.run(main())
thread = threading.Thread(target=fail, args=[POST])
thread.start()
thread.join()
Untidy()
fail(POST)
"""


def test_every_failure_is_a_json_line_without_its_message():
    command, root = [sys.executable, "-c", FAILING_IN_EVERY_WAY], Path(__file__).parents[3]
    ended = subprocess.run(command, cwd=root, capture_output=True, text=True)
    lines = [json.loads(line) for line in ended.stderr.splitlines()]
    assert [line["error"].split()[0] for line in lines] == ["ValueError"] * 6
    assert (ended.returncode, lines[0]["check"], "Eastwick" in ended.stderr) == (1, "c1", False)
