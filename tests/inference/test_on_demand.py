import pytest

from inference import on_demand
from inference.on_demand import DeclinedError, OnDemand


def test_it_loads_once_and_only_when_memory_allows(monkeypatch):
    monkeypatch.setattr(on_demand, "RETRY_AFTER_S", 0)
    free, loads = [900, 5000], []
    model = OnDemand("pictures", lambda: loads.append(1) or "model", 800, lambda: free.pop(0))
    with pytest.raises(DeclinedError):
        model.get()
    assert (model.get(), model.get(), loads) == ("model", "model", [1])


def test_a_containers_limit_counts(monkeypatch, tmp_path):
    monkeypatch.setattr(on_demand, "CONTROL_GROUP", tmp_path)
    (tmp_path / "memory.max").write_text("512000000\n")
    (tmp_path / "memory.stat").write_text("anon 500000000\nfile 9000000\n")
    assert on_demand.free_mb() == 12
