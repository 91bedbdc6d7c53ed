import subprocess
import sys

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.batching import by_length
from inference.embedding import EMBEDDING_MODEL
from inference.matching.reranker import RERANKING_MODEL, Reranker
from inference.pretrained import model_folder
from inference.runtime import Runtime, choose_runtime

FLOAT32 = Runtime(torch.device("cpu"), torch.float32)


def test_our_attention_gives_the_stock_models_logits():
    # The long pair reaches the positions that share a logarithmic bucket.
    pairs = [
        ("The council decided that the pool stays open. " * 18, "The pool closes."),
        ("A cat naps.", "A pet rests."),
    ]
    ours, _ = Backbone(ENTAILMENT_MODEL, FLOAT32).entailment(pairs)
    folder = model_folder(ENTAILMENT_MODEL)
    inputs = AutoTokenizer.from_pretrained(folder)(
        *map(list, zip(*pairs, strict=True)), padding=True, return_tensors="pt"
    )
    with torch.no_grad():
        stock = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)(**inputs).logits
    torch.testing.assert_close(ours, stock, atol=1e-3, rtol=0)


def test_our_bert_gives_the_stock_models_states_and_scores():
    post, title = "Lilies poison cats, says a café's poster", "Are lilies toxic to cats?"
    ours, folder = Backbone(EMBEDDING_MODEL, FLOAT32), model_folder(EMBEDDING_MODEL)
    stock = AutoModel.from_pretrained(folder)(**AutoTokenizer.from_pretrained(folder)(post, return_tensors="pt"))
    states = ours.encode([ours.tokenize(text, 64) for text in (post, title)], len(ours.layers))
    torch.testing.assert_close(states[0], stock.last_hidden_state[0], atol=1e-4, rtol=0)

    folder = model_folder(RERANKING_MODEL)
    inputs = AutoTokenizer.from_pretrained(folder)(post, title, return_tensors="pt")
    logit = AutoModelForSequenceClassification.from_pretrained(folder)(**inputs).logits.item()
    assert Reranker(FLOAT32).score([(post, title)]) == pytest.approx([logit], abs=1e-3)


def test_serving_imports_none_of_the_libraries_that_are_slow_to_start():
    code = "import sys, bot.model_wiring; print(*{'transformers', 'sklearn', 'scipy.stats'} & set(sys.modules), end='')"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout == b""


@pytest.mark.parametrize("typed", ["[SEP]", "[[SEP]]", "[CLS] x [SEP]", "\uff3bSEP\uff3d", "[C\x01LS]"])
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
    ("features", "precision"),
    [({"neon": True}, torch.float32), ({"avx2": True}, torch.int8), ({"avx2": True, "amx_bf16": True}, torch.bfloat16)],
)
def test_a_processor_gets_the_precision_that_it_is_fast_in(monkeypatch, features, precision):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert choose_runtime("cpu").precision is precision


def test_a_missing_device_is_named():
    with pytest.raises(ValueError, match="cuda:99"):
        choose_runtime("cuda:99")
