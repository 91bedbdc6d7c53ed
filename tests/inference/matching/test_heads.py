import torch

from inference.matching.heads import Head, Heads, load_heads, save_heads


def test_heads_survive_saving(tmp_path):
    heads = Heads(*(Head(6, scalars, 3, 2) for scalars in (2, 3, 4, 5, 6)))
    heads.relation.mean += 1
    save_heads(heads, tmp_path / "heads.safetensors")
    features = torch.linspace(-1, 1, 6)
    for saved, loaded in zip(heads, load_heads(tmp_path / "heads.safetensors"), strict=True):
        assert torch.equal(saved(features), loaded(features))
