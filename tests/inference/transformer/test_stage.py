import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from unittest.mock import Mock

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from inference.runtime import Runtime
from inference.transformer.blocks import split
from inference.transformer.graphs import Graphs
from inference.transformer.stage import Stage
from tests.inference.card import Card

CPU = Runtime(torch.device("cpu"), torch.float32)


class AsIfGpu(Runtime):
    is_gpu = True


def add_each_texts_sum(rows, blocks):
    parts = []
    for part, block in zip(split(rows, blocks), blocks, strict=True):
        real = 1 if block.mask is None else block.mask[:, 0, 0].exp()
        parts.append((part + (part * real).sum(1, keepdim=True)).flatten())
    return torch.cat(parts)


@pytest.mark.parametrize("way", ["packed", "padded", "graph shapes"])
@given(lengths=st.lists(st.integers(1, 256), max_size=12), fit=st.integers(1, 12))
def test_each_text_gets_its_own_rows_however_little_memory_there_is(way, lengths, fit):
    shapes = set()

    def work(rows, blocks):
        if sum(block.texts for block in blocks) > fit:
            raise torch.OutOfMemoryError
        return add_each_texts_sum(rows, blocks)

    stage = Stage(work, CPU if way == "packed" else AsIfGpu(CPU.device, CPU.dtype))
    if way == "graph shapes":
        stage.graphs = lambda padded, real: shapes.add(tuple(padded.shape)) or stage._work_on_padded(padded, real)
    texts = [torch.arange(length) + float(index) for index, length in enumerate(lengths)]
    with torch.inference_mode():
        assert [rows.tolist() for rows in stage(texts)] == [(text + text.sum()).tolist() for text in texts]
    assert shapes <= {(8, 64), (8, 128), (8, 192), (8, 256)}


def test_a_text_that_fits_no_memory_is_an_error():
    def work(rows, blocks):
        raise torch.OutOfMemoryError

    with pytest.raises(torch.OutOfMemoryError):
        Stage(work, CPU)([torch.zeros(3)] * 4)


def test_a_shape_is_recorded_once_there_is_room_for_it(monkeypatch):
    Card(monkeypatch)
    graphs = Graphs(Mock(side_effect=[torch.zeros(1), torch.OutOfMemoryError, torch.zeros(1), torch.zeros(1)]))
    with pytest.raises(torch.OutOfMemoryError):
        graphs(torch.zeros(1))
    graphs(torch.zeros(1))
    assert [*map(bool, graphs.recordings.values())] == [True]


def test_two_models_are_never_recorded_at_once(monkeypatch):
    Card(monkeypatch)
    both = threading.Barrier(2)

    def work(rows):
        with suppress(threading.BrokenBarrierError):
            both.wait(0.2)
        return rows

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(lambda graphs: graphs(torch.zeros(1)), [Graphs(work), Graphs(work)]))
    assert both.broken


def test_work_that_cannot_be_recorded_runs_as_usual(monkeypatch, caplog):
    def refuse():
        raise RuntimeError("no graphs here")

    monkeypatch.setattr(torch.cuda, "CUDAGraph", refuse)
    graphs = Graphs(torch.neg)
    assert [graphs(torch.tensor([value])).item() for value in (1, 2)] == [-1, -2]
    assert len(caplog.records) == 1
