import pytest
import torch

from inference.backbone import Backbone
from inference.batching import shrinking
from inference.runtime import choose_runtime
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.see.rounds import advance
from inference.transformer.graphs import Graphs

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")

CLAIM = "Governor Ines Malloy signed a law closing 40 rural hospitals"
ITEMS = ["No, Governor Malloy did not sign a law closing rural hospitals", "How to bake sourdough at home"]


def test_a_graph_reads_new_inputs_and_keeps_old_outputs():
    graphs = Graphs(torch.neg)
    outputs = [graphs(torch.tensor([value], device="cuda")) for value in (1, 2)]
    assert [output.item() for output in outputs] == [-1, -2]
    assert all(graphs.recordings.values())


def test_graphs_and_large_batches_agree_with_the_processor(see, caplog):
    expected = See.load(SHIPPED_WEIGHTS, Backbone(see.config.encoder, choose_runtime("cpu"))).examine(CLAIM, ITEMS)
    for outcome in see.examine(CLAIM, ITEMS), advance([see.begin(CLAIM, ITEMS)] * 64)[-1].outcome:
        assert outcome.verdict is expected.verdict
        assert outcome.confidence == pytest.approx(expected.confidence, abs=0.03)
    assert "could not be recorded" not in caplog.text


def test_a_batch_too_large_for_the_card_loses_no_claim(see):
    claims = [see.begin(CLAIM, [ITEMS[0] * 10] * 2)] * 128
    expected = advance(claims[:1])[0].outcome.verdict
    torch.cuda.empty_cache()
    failures = torch.cuda.memory_stats()["num_ooms"]
    torch.cuda.set_per_process_memory_fraction((torch.cuda.memory_reserved() + 2e8) / torch.cuda.mem_get_info()[1])
    try:
        assert [each.outcome.verdict for each in shrinking(advance, claims)] == [expected] * len(claims)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert torch.cuda.memory_stats()["num_ooms"] > failures
