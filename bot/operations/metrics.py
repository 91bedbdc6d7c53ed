"""Counts and times every check, for Prometheus and the log."""

import logging
import time

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest
from structlog.contextvars import bound_contextvars

from bot.core.checker import Checker, CheckRequest, CheckResult, Occasion
from bot.core.errors import logged
from bot.store.health import HealthStore

SECONDS = (0.01, 0.05, 0.2, 0.5, 1, 2, 5, 10, 30, 120)

log = logging.getLogger(__name__)


class Metered:
    def __init__(self, checker: Checker, health: HealthStore) -> None:
        self._checker, self._health = checker, health
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ["platform", "occasion", "verdict", "basis"]
        self._checks = Counter("factstop_checks", "Checks answered", labels, registry=registry)
        self._failures = Counter("factstop_check_failures", "Attempts that raised", ["error"], registry=registry)
        self._seconds = Histogram(
            "factstop_check_seconds", "Time to a result", ["occasion"], buckets=SECONDS, registry=registry
        )
        self._open = Gauge("factstop_open_questions", "Questions not yet answered", registry=registry)
        self._problems = Gauge("factstop_problem", "1 while a part has a problem", ["part"], registry=registry)

    async def check(self, request: CheckRequest) -> CheckResult:
        started = time.perf_counter()
        with bound_contextvars(check=request.id):
            try:
                result = await self._checker.check(request)
            except Exception as error:
                self._failures.labels(type(error).__name__).inc()
                raise
            seconds = time.perf_counter() - started
            labels = {
                "platform": request.platform,
                "occasion": request.occasion,
                "verdict": result.verdict,
                "basis": result.basis,
            }
            self._checks.labels(**labels).inc()
            self._seconds.labels(request.occasion).observe(seconds)
            if result.claims or request.occasion is Occasion.ASKED:
                log.info("Checked", extra={**labels, "seconds": round(seconds, 3)})
        return result

    async def exposition(self) -> bytes:
        with logged("Reading the gauges"):
            self._open.set((await self._health.open_questions())[0])
            for row in await self._health.parts():
                self._problems.labels(row.part).set(bool(row.problem))
        return generate_latest(self._registry)
