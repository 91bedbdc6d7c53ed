import threading
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import event

from retrieval.library.activity import active
from retrieval.library.sql import upsert
from retrieval.library.tables import ActivityRow

pytestmark = pytest.mark.both_databases


def test_loading_shows_everywhere_until_the_last_loader_ends(library, other_library):
    with library.loading():
        with pytest.raises(KeyboardInterrupt), other_library.loading():
            raise KeyboardInterrupt
        assert other_library.is_loading()
    assert not other_library.is_loading()


def test_a_crashed_loader_stops_counting(library, engine):
    with engine.begin() as connection:
        upsert(connection, ActivityRow, [{"id": "crashed", "expires_at": datetime.now(UTC) - timedelta(seconds=1)}])
    assert not library.is_loading()


def test_a_live_loader_renews_its_lease(engine):
    renewed = threading.Event()
    with active(engine, timedelta(milliseconds=40)):
        event.listen(engine, "commit", lambda _: renewed.set())
        assert renewed.wait(60)
