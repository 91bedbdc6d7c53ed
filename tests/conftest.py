import os

import pytest
from hypothesis import settings

os.environ["FACTSTOP_OFFLINE"] = "1"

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
