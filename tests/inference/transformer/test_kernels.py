import pytest
import torch

from inference.backbone import ENTAILMENT_MODEL, Backbone
from inference.runtime import Runtime
from inference.see.model import SHIPPED_WEIGHTS, See
from inference.transformer.kernels import product_with

INT8 = Runtime(torch.device("cpu"), torch.float32, int8=True)

pytestmark = pytest.mark.skipif(not INT8.is_x86, reason="int8 is for x86 processors")


def test_int8_keeps_the_small_channels_beside_an_outlier_and_each_row_to_itself():
    torch.manual_seed(0)
    weight, bias, rows = torch.randn(96, 256), torch.randn(96), torch.randn(9, 256)
    rows[:, 7], weight[:, 7], rows[0] = 100, 0, 0
    product, exact = product_with(weight, bias, INT8), rows @ weight.T + bias
    assert (product(rows) - exact).norm() < 0.1 * exact.norm()
    torch.testing.assert_close(product(rows[3:4]), product(rows)[3:4])


def test_the_shipped_model_reads_alike_in_int8(see):
    claim = "Governor Ines Malloy signed a law closing 40 rural hospitals"
    items = ["No, Governor Malloy did not sign a law closing rural hospitals", "Rural hospitals struggle to hire"]
    narrow = See.load(SHIPPED_WEIGHTS, Backbone(ENTAILMENT_MODEL, INT8)).examine(claim, items)
    usual = see.examine(claim, items)
    assert [step.stance for step in narrow.steps] == [step.stance for step in usual.steps]
    assert narrow.confidence == pytest.approx(usual.confidence, abs=0.02)
