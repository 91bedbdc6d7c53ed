import pytest
import torch

from inference.batching import shrinking
from inference.see.config import DEFAULT
from inference.see.encoder import stance_logits
from inference.see.model import See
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


def test_graphs_and_large_batches_agree_with_the_processor(see, exact, caplog):
    expected = exact.examine(CLAIM, ITEMS)
    for outcome in see.examine(CLAIM, ITEMS), advance([see.begin(CLAIM, ITEMS)] * 64)[-1].outcome:
        assert outcome.verdict is expected.verdict
        assert outcome.confidence == pytest.approx(expected.confidence, abs=0.03)
    assert "could not be recorded" not in caplog.text


@pytest.mark.parametrize("count", [3, 40], ids=["graph", "batch"])
@torch.inference_mode()
def test_every_token_is_encoded_as_on_the_processor(see, exact, count):
    def encoded(backbone):
        pairs = [(ITEMS[n % 2] * (1 + n % 7), CLAIM[: 20 + n]) for n in range(count)]
        return torch.cat(backbone.encode(backbone.tokenize_all(pairs, 256), len(backbone.layers))).float().cpu()

    ours, expected = encoded(see.encoder.backbone), encoded(exact.encoder.backbone)
    assert (ours - expected).norm() < 0.15 * (expected - expected.mean(0)).norm()


def test_adapters_get_the_gradients_that_they_do_on_the_processor(see, exact):
    def gradients(backbone):
        torch.manual_seed(0)
        encoder = See(DEFAULT, backbone).encoder
        tokens = encoder.tokenize([(item, CLAIM) for item in ITEMS])
        stance_logits(torch.stack(encoder.read_whole(tokens))).log_softmax(-1)[:, 0].sum().backward()
        return torch.cat([each.grad.flatten().cpu() for each in encoder.parameters()])

    assert torch.cosine_similarity(gradients(see.encoder.backbone), gradients(exact.encoder.backbone), 0) > 0.95


def test_attention_is_not_planned_anew_for_each_shape(runtime):
    assert not torch.backends.cuda.cudnn_sdp_enabled()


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
