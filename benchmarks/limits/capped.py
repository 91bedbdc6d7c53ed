"""One trial, in a child process."""

import os
import resource
from pathlib import Path
from typing import NamedTuple

from benchmarks.limits.trials import TRIALS

MEMORY_MB = 5000  # The cap counts mapped weights too, and a post in another language maps them all.
UNDER_S, PAST_S = 120, 30


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def feed_under_caps(number: int, path: Path) -> tuple[str, Cost]:
    trial = TRIALS[number]
    os.chdir(path.parent)  # Away from any .env.
    for name in [name for name in os.environ if name.startswith("FACTSTOP_") or name in ("DATABASE_URL", "REDIS_URL")]:
        del os.environ[name]
    os.environ.update(FACTSTOP_HOME="home", FACTSTOP_OFFLINE="1", FACTSTOP_DEVICE="cpu")
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (PAST_S if trial.is_past else UNDER_S,) * 2)
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB * 10**6,) * 2)
    outcome = trial.feed(path)
    # Pages are parsed in a child, which inherits the caps.
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    seconds = sum(each.ru_utime + each.ru_stime for each in used)
    return outcome, Cost(seconds, max(each.ru_maxrss for each in used) * 1024 / 10**6)
