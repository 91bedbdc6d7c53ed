import threading
from datetime import timedelta

import pytest
from apscheduler.triggers.interval import IntervalTrigger
from sqlmodel import Session

from bot.core.checker import CheckRequest, Platform
from bot.jobs.retention import enforce_retention
from bot.jobs.schedule import Job, scheduled
from bot.store.access import now
from bot.store.leases import Lease
from bot.store.members import MemberStore
from bot.store.tables.checks import CheckRow, EvidenceRow, VoteRow
from bot.store.tables.corrections import CorrectionRow
from inference.labels import Verdict
from tests.fakes.core import CLAIM, ScriptedCore, until

pytestmark = pytest.mark.both_databases


async def test_retention_takes_a_check_with_all_that_hangs_on_it_but_no_correction(engine):
    core = ScriptedCore(engine)
    result = await core.desk.check(CheckRequest(text=CLAIM))
    await MemberStore(engine, Platform.TELEGRAM).vote(result.id, 7, Verdict.TRUE, "")
    with Session(engine) as session, session.begin():
        session.add(CorrectionRow(claim=CLAIM, claim_key="k", label="true", approved_at=now()))
    later = [(30, 29), (0, 999), (30, 31)]
    assert [enforce_retention(engine, kept, now() + timedelta(days)) for kept, days in later] == [0, 0, 1]
    assert [len(core.rows(table)) for table in (CheckRow, EvidenceRow, VoteRow, CorrectionRow)] == [0, 0, 0, 1]


def test_a_lease_has_one_holder_until_it_is_given_up_or_lapses(engine):
    first, second = Lease(engine, "poller"), Lease(engine, "poller")
    assert first.take()
    with first.kept():
        assert (first.take(), second.take()) == (True, False)
    assert Lease(engine, "poller", timedelta(seconds=-1)).take()
    assert second.take()


def test_a_holder_learns_that_another_has_taken_over(engine):
    lost = threading.Event()
    assert Lease(engine, "poller").take()
    with Lease(engine, "poller", timedelta(seconds=0.05)).kept(lost.set):
        assert lost.wait(30)
    assert not Lease(engine, "poller").take()


async def test_two_deployments_do_not_run_a_job_together(engine):
    running, most = [], []

    def work(stop):
        running.append(1)
        most.append(len(running))
        stop.wait(0.1)
        running.pop()

    jobs = [Job("sync", IntervalTrigger(seconds=0.15), work)]
    async with scheduled(engine, jobs, threading.Event()), scheduled(engine, jobs, threading.Event()):
        await until(lambda: len(most) >= 3)
    assert set(most) == {1}
