"""Parses pages in a process of its own: a thread that a hostile page has trapped could not be stopped.

The standard library's pools would import the parent's main module, and with it torch.
"""

import asyncio
import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen

from retrieval.articles.article import Article, Obstacle, Page, UnreadableError

EXTRACTION_S = 5.0


class Extractor:
    """Takes one page at a time. The process starts with the first, and again after one that ended it."""

    def __init__(self, limit_s: float = EXTRACTION_S) -> None:
        self._command = [sys.executable, "-P", "-m", "retrieval.articles.extraction", str(limit_s)]
        self._thread = ThreadPoolExecutor(1, "articles")
        self._process: Popen[bytes] | None = None

    async def article(self, page: Page) -> Article:
        outcome = await asyncio.wrap_future(self._thread.submit(self._exchange, page))
        if isinstance(outcome, Obstacle):
            raise UnreadableError(outcome)
        return outcome

    async def close(self) -> None:
        await asyncio.wrap_future(self._thread.submit(self._stop))

    def _exchange(self, page: Page) -> Article | Obstacle:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
            # Its errors are not kept, as they quote the page and its address.
            self._process = Popen(self._command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
        assert self._process.stdin
        assert self._process.stdout
        try:
            pickle.dump(page, self._process.stdin)
            self._process.stdin.flush()
            outcome: Article | Obstacle = pickle.load(self._process.stdout)
        except EOFError, OSError, pickle.UnpicklingError:
            self._stop()
            return Obstacle.NO_ARTICLE
        return outcome

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(BrokenPipeError), process:
                process.kill()
