import pytest

from inference.matching.reranker import Reranker


def test_scores_keep_their_order_across_batches(runtime):
    post = "lilies poison cats"
    pairs = [(post, "The harbour closes in winter. " * 200), (post, "Lilies are toxic to cats."), (post, "Buses run.")]
    reranker = Reranker(runtime)
    scores = reranker.score(pairs)
    assert scores[1] > 0 > max(scores[0], scores[2])
    assert scores[1] == pytest.approx(reranker.score(pairs[1:2])[0], abs=0.2)
    assert reranker.score([]) == []
