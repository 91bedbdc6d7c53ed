import os

import pytest
from hypothesis import settings

os.environ["FACTSTOP_OFFLINE"] = "1"
STRICT = bool(os.environ.get("FACTSTOP_TEST_STRICT"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


# The fixtures import torch themselves, so that tests without a model start quickly.
@pytest.fixture(scope="session")
def runtime():
    from inference.runtime import choose_runtime

    return choose_runtime()


@pytest.fixture(scope="session")
def embedder(runtime):
    from inference.embedding import Embedder

    return Embedder(runtime)


@pytest.fixture(scope="session")
def backbone(runtime):
    from inference.backbone import ENTAILMENT_MODEL, Backbone

    return Backbone(ENTAILMENT_MODEL, runtime)


@pytest.fixture(scope="session")
def multilingual(runtime):
    from inference.multilingual.models import MultilingualModels

    return MultilingualModels(runtime)


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A fresh data folder, with none of the developer's own settings in reach."""
    for name in list(os.environ):
        if name.startswith("FACTSTOP_") or name in (
            "TELEGRAM_TOKEN",
            "DISCORD_TOKEN",
            "DATABASE_URL",
            "REDIS_URL",
            "PORT",
        ):
            monkeypatch.delenv(name)
    monkeypatch.setenv("FACTSTOP_OFFLINE", "1")
    monkeypatch.setenv("FACTSTOP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def see(backbone):
    from inference.see.model import SHIPPED_WEIGHTS, See

    return See.load(SHIPPED_WEIGHTS, backbone)


@pytest.fixture(scope="module")
def exact():
    """The shipped model on the processor, in float32."""
    import torch

    from inference.backbone import ENTAILMENT_MODEL, Backbone
    from inference.runtime import Runtime
    from inference.see.model import SHIPPED_WEIGHTS, See

    return See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, Runtime(torch.device("cpu"), torch.float32)))


def started(server):
    if not server.program:
        (pytest.fail if STRICT else pytest.skip)(f"{server.__name__} is not installed")
    return server()


@pytest.fixture(scope="session")
def postgres():
    from tests.fakes.servers import Postgres

    with started(Postgres) as server:
        yield server


@pytest.fixture
def redis_server():
    from tests.fakes.servers import Redis

    with started(Redis) as server:
        yield server


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both_databases") and "database" in metafunc.fixturenames:
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture
def database(request, home, monkeypatch):
    """An empty one, named by the settings."""
    if getattr(request, "param", "") == "postgresql":
        monkeypatch.setenv("DATABASE_URL", request.getfixturevalue("postgres").new_database())


@pytest.fixture
def engine(database):
    from bot.settings import load_settings
    from bot.store.database import open_database

    engine = open_database(load_settings())
    yield engine
    engine.dispose()


@pytest.fixture
def parts(engine, runtime, embedder, backbone, multilingual, see):
    """The real parts on a fresh database, with the models that are already loaded."""
    from bot.core.examiner import Examiner
    from bot.model_wiring import ModelParts
    from bot.settings import load_settings

    parts = ModelParts(load_settings())
    parts.runtime, parts.embedder, parts.backbone, parts.engine = runtime, embedder, backbone, engine
    parts.multilingual = multilingual
    parts.examiner = Examiner(see, "shipped", parts.model_thread)
    yield parts
    parts.model_thread.close()
