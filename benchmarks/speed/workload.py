"""The claims that are timed, and how they are sent."""

import asyncio
import random
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch

from benchmarks.corpora import public
from benchmarks.speed.baselines import Claim
from bot.core.batcher import Batcher
from bot.core.model_thread import ModelThread
from inference.see.config import DEFAULT
from inference.see.rounds import Progress
from inference.see.stopping import Examination


def raw_claims(data: Path, count: int) -> list[Claim]:
    examples = random.Random(0).sample(public.averitec_retrieved(data), count)
    return [(example.text, [item.text for item in example.evidence[: DEFAULT.steps]]) for example in examples]


def timed[**Arguments, Returned](
    work: Callable[Arguments, Returned], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> tuple[float, Returned]:
    # One thread's processor time is the time that it would take alone, whatever else the machine is doing.
    clock = time.process_time if torch.get_num_threads() == 1 and not torch.cuda.is_available() else time.perf_counter
    start = clock()
    result = work(*args, **kwargs)
    return clock() - start, result


def all_at_once(claims: Sequence[Progress]) -> list[Examination]:
    """As concurrent checks reach the model."""

    async def send() -> list[Examination]:
        return await asyncio.gather(*map(Batcher(thread).finish, claims))

    thread = ModelThread()
    try:
        return asyncio.run(send())
    finally:
        thread.close()


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:,.0f} ms"
