"""python -m benchmarks.languages.bridge

Fits inference/weights/bridge.safetensors on the English claims of the library in FACTSTOP_HOME. The multilingual
embedder puts a translation beside its original, so a map fitted on English alone serves every language.
"""

import random

import safetensors.numpy
from sklearn.linear_model import Ridge
from sqlmodel import select

from benchmarks.languages.posts import read_cases
from bot.model_wiring import ModelParts
from bot.settings import load_settings
from inference.embedding import Embedder
from inference.multilingual.bridge import MULTILINGUAL_EMBEDDING_MODEL, WEIGHTS
from retrieval.languages import language_of
from retrieval.library.tables import FactCheckRow

CLAIMS = 16_000
MAX_CHARS = 160
PENALTY = 0.3


def main() -> None:
    parts, measured = ModelParts(load_settings()), tuple({case.key for case in read_cases() if not case.is_reported})
    with parts.engine.connect() as connection:
        rows = connection.execute(select(FactCheckRow.key, FactCheckRow.claim))
        claims = sorted({claim for key, claim in rows if len(claim) <= MAX_CHARS and not key.startswith(measured)})
    claims = [claim for claim in random.Random(0).sample(claims, CLAIMS) if language_of(claim) == "en"]
    multilingual = Embedder(parts.runtime, MULTILINGUAL_EMBEDDING_MODEL)
    fitted = Ridge(PENALTY).fit(multilingual.embed(claims), parts.embedder.embed(claims))
    safetensors.numpy.save_file({"weight": fitted.coef_.T.copy(), "bias": fitted.intercept_}, WEIGHTS)


if __name__ == "__main__":
    main()
