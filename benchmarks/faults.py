"""2,000 posts through both bots while everything around them fails. Needs PostgreSQL's and Redis's programs.

python -m benchmarks.faults [--posts N] [--log FILE]
"""

import asyncio
import json
import random
import signal
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from typing import Any, TextIO

import click
import psycopg

from benchmarks.corpora import public
from benchmarks.deployment import FACTSTOP, Supervised, World, until, world
from benchmarks.report import table, write_section
from retrieval.library.starter import STARTER_FILE
from retrieval.records import Evidence
from tests.fakes.servers import Postgres, Redis, free_port

MEMBERS = range(1000, 1100)
POSTS_A_SECOND = 10
NEW_CLAIMS = 0.05
FLAGS = 0.1
FAILING_CALLS = 0.03
CORRECTION_EVERY_S = 20
OUTAGE_S = 5
DRAIN_S = 400
RESULTS = [Evidence(f"Eastwick swimmers win {n} medals", url=f"https://s{n}.example/") for n in (2, 3)]

Fault = Callable[[], Awaitable[None]]


class Run:
    def __init__(self, place: World, posts: int) -> None:
        self.place, self.posts, self.chance = place, posts, random.Random(0)
        self.asked: list[tuple[Any, int, int]] = []  # Platform, member and message.
        self.flags: set[tuple[str, int]] = set()  # Check and member, of those that a member has reason to count on.
        self.corrections: list[str] = []
        self.faults: Counter[str] = Counter()
        self._flagging: set[asyncio.Task[None]] = set()

    async def ask(self, count: int) -> None:
        rumours = [row["claim"] for row in public.json_lines(STARTER_FILE)]
        for _ in range(count):
            number = len(self.asked)
            platform, member = (
                (self.place.telegram, self.place.discord)[number % 2],
                MEMBERS[number // 2 % len(MEMBERS)],
            )
            is_new = self.chance.random() < NEW_CLAIMS
            text = f"Eastwick's council has closed {number} roads" if is_new else self.chance.choice(rumours)
            options = {"wait_for_bot": False} if platform is self.place.discord else {}
            self.asked.append((platform, member, await platform.forward(text, member=member, **options)))
            if self.chance.random() < FLAGS:
                self._flagging.add(asyncio.create_task(self._flag(*self.asked[-1])))
            await asyncio.sleep(1 / POSTS_A_SECOND)

    async def correct(self) -> None:
        """Counts those whose command said that they were stored."""
        while len(self.asked) < self.posts:
            claim = f"Norbury has built {len(self.asked)} bridges"
            pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
            command = [*FACTSTOP, "feedback", "import", "-", "--approve"]
            importing = await asyncio.create_subprocess_exec(*command, env=self.place.environment, **pipes)
            await importing.communicate(json.dumps({"text": claim, "label": "false"}).encode())
            self.corrections += [claim] * (importing.returncode == 0)
            await asyncio.sleep(CORRECTION_EVERY_S)

    async def disturb(self, faults: dict[str, Fault]) -> None:
        """Each fault twice, spread over the run."""
        names = self.chance.sample(list(faults), len(faults)) + self.chance.sample(list(faults), len(faults))
        start = len(self.asked)
        for turn, name in enumerate(names):
            due = start + (self.posts - start) * turn / len(names)
            await until(lambda due=due: len(self.asked) >= due)  # type: ignore[misc]
            await faults[name]()
            self.faults[name] += 1

    async def drain(self) -> None:
        with suppress(TimeoutError):
            await until(lambda: all(platform.answers[post] for platform, _, post in self.asked), DRAIN_S)
            await until(lambda: not self.place.telegram.updates, DRAIN_S)
        await asyncio.sleep(30)  # For a second answer, from a question that a killed process still held.
        for task in self._flagging:
            task.cancel()

    async def _flag(self, platform: Any, member: int, post: int) -> None:
        reply = await platform.answer_to(post, None)
        if wrong := reply.buttons.get("🚩 This is wrong"):
            check_id = wrong.partition(":")[2]
            reply.buttons["flag"] = f"flag:{check_id}:true"
            if platform is self.place.telegram:
                platform.tap(reply, "flag", member=member)
            else:
                # Discord itself tells the member when a press reached no bot.
                press = await platform.tap(reply, "flag", member=member)
                await until(
                    lambda: (
                        "flag is saved" in reply.text
                        or any("flag is saved" in each.text for each in platform.answers[press])
                    )
                )
            self.flags.add((check_id, member))


@click.command()
@click.option("--posts", default=2000, type=click.IntRange(4 * len(MEMBERS)))
@click.option("--log", type=click.File("w"), help="For what the processes wrote.")
def main(posts: int, log: TextIO | None) -> None:
    with Postgres() as postgres, Redis() as redis, tempfile.TemporaryDirectory() as home:
        write_section("deployment.md", "faults", asyncio.run(_measure(postgres, redis, home, posts, log)))


async def _measure(postgres: Any, redis: Any, home: str, posts: int, log: TextIO | None) -> str:
    async with AsyncExitStack() as stack:
        settings = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url, "FACTSTOP_HOME": home}
        place = await stack.enter_async_context(world(**settings, OMP_NUM_THREADS="1"))
        place.web.results["searxng"] = RESULTS
        commands = [[*FACTSTOP, name] for name in ("run", "run", "worker", "worker")]
        processes = [
            await stack.enter_async_context(Supervised(command, place.environment | {"PORT": str(free_port())}))
            for command in commands
        ]
        await asyncio.gather(
            place.telegram.ready.wait(), place.discord.ready.wait(), processes[-1].says("Models are loaded")
        )
        run = Run(place, posts)
        # Discord offers no way to find a first message that came while no bot was connected.
        await run.ask(2 * len(MEMBERS))
        for platform in (place.telegram, place.discord):
            platform.misbehave(FAILING_CALLS, 0)
        faults = _faults(place, processes[:2], processes[2:], postgres, redis)
        await asyncio.gather(run.ask(posts - len(run.asked)), run.correct(), run.disturb(faults))
        await run.drain()
        if log:
            log.writelines(line for process in processes for line in process.log)
        return _figures(run, settings["DATABASE_URL"], [line for process in processes for line in process.log])


def _faults(
    place: World, bots: list[Supervised], workers: list[Supervised], postgres: Any, redis: Any
) -> dict[str, Fault]:
    def signalling(processes: list[Supervised], stopping: signal.Signals) -> Fault:
        async def send() -> None:
            for process in processes:
                process.send(stopping)

        return send

    def restarting(server: Any) -> Fault:
        async def restart() -> None:
            await asyncio.to_thread(server.stop)
            await asyncio.sleep(OUTAGE_S)
            await asyncio.to_thread(server.start)

        return restart

    async def hang() -> None:
        asyncio.get_running_loop().call_later(3 * OUTAGE_S, place.web.hold("searxng").set)

    return {
        "both bot processes killed": signalling(bots, signal.SIGKILL),
        "both stopped by SIGTERM": signalling(bots, signal.SIGTERM),
        "a worker killed": signalling(workers[:1], signal.SIGKILL),
        "PostgreSQL crashed": restarting(postgres),
        "Redis killed and emptied": restarting(redis),
        "the search provider hung": hang,
        "the gateway dropped": place.discord.gateway.drop,
        "its session ended": lambda: place.discord.gateway.drop(4009, resumable=False),
    }


def _figures(run: Run, database_url: str, log: list[str]) -> str:
    with psycopg.connect(database_url) as connection:
        flags = set(connection.execute("SELECT check_id, member_id FROM vote WHERE NOT helpful"))
        corrections = {claim for (claim,) in connection.execute("SELECT claim FROM correction")}
    rows = []
    for name, platform in (("Telegram", run.place.telegram), ("Discord", run.place.discord)):
        answers = [platform.answers[post] for asked_on, _, post in run.asked if asked_on is platform]
        unchecked = sum(
            any(words in each[0].text for words in ("set it aside", "was not checked")) for each in answers if each
        )
        counts = (len(answers), sum(not each for each in answers), sum(len(each) > 1 for each in answers), unchecked)
        rows.append([f"Questions on {name}", *(f"{count:,}" for count in counts)])
    rows.append(["Flags", str(len(run.flags)), str(len(run.flags - flags)), "", ""])
    rows.append(["Corrections", str(len(run.corrections)), str(len(set(run.corrections) - corrections)), "", ""])
    secrets = (run.place.telegram.token, run.place.discord.token, "Eastwick", "Norbury")
    leaks = sum(secret in line for line in log for secret in secrets)
    faults = ", ".join(f"{name} ({times})" for name, times in sorted(run.faults.items()))
    header = ["", "Sent", "Lost", "Answered twice", "Told that it was not checked"]
    return (
        f"{table(header, rows)}\n\nFaults: {faults}. Log lines with a token or a post's text: {leaks} of {len(log):,}."
    )


if __name__ == "__main__":
    main()
