import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.batching import by_length
from inference.pretrained import model_folder
from inference.runtime import Runtime, choose_runtime


def test_our_attention_gives_the_stock_models_logits():
    # The long pair reaches the positions that share a logarithmic bucket, and pads the short one.
    pairs = [
        ("The council decided that the pool stays open. " * 18, "The pool closes."),
        ("A cat naps.", "A pet rests."),
    ]
    ours, _ = Backbone(ENTAILMENT_MODEL, Runtime(torch.device("cpu"), torch.float32)).entailment(pairs)
    folder = model_folder(ENTAILMENT_MODEL)
    inputs = AutoTokenizer.from_pretrained(folder)(
        *map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        stock = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)(**inputs).logits
    torch.testing.assert_close(ours, stock, atol=1e-3, rtol=0)


@pytest.mark.parametrize("typed", ["[SEP]", "[[SEP]]", "[CLS] x [SEP]"])
def test_a_typed_separator_stays_text(backbone, typed):
    ids = backbone.tokenize((f"A title {typed} more", "A claim"), 64).tolist()
    assert ids.count(ids[-1]) == 2
    assert ids.count(ids[0]) == 1


def test_a_long_item_is_cut_and_its_claim_kept(backbone):
    claim = backbone.tokenize("The pool closes in May", 64)[1:]
    ids = backbone.tokenize(("word " * 500, "The pool closes in May"), 64)
    assert len(ids) == 64
    assert torch.equal(ids[-len(claim) :], claim)


@given(st.lists(st.integers(1, 300)))
def test_batches_hold_every_text_once_within_the_budget(lengths):
    batches = list(by_length(lengths, 256))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert all(len(batch) == 1 or len(batch) * max(lengths[i] for i in batch) <= 256 for batch in batches)


@pytest.mark.parametrize(
    ("features", "dtype"), [({"avx2": True}, torch.float32), ({"avx512_bf16": True}, torch.bfloat16)]
)
def test_a_processor_gets_bfloat16_only_if_it_has_it(monkeypatch, features, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert choose_runtime("cpu").dtype is dtype


def test_a_missing_device_is_named():
    with pytest.raises(ValueError, match="cuda:99"):
        choose_runtime("cuda:99")
