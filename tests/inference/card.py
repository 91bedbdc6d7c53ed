"""A pretend CUDA card. The processor does the sums, and this refuses what a card would."""

from contextlib import contextmanager, nullcontext
from weakref import WeakSet

import torch
from torch import Tensor
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

CUDA, CPU = torch.device("cuda"), torch.device("cpu")
_TAKE_BOTH = {"copy_", "__set__", "_has_compatible_shallow_copy_type"}
_WAIT = {"item", "tolist", "nonzero", "__bool__", "__int__", "__float__", "__index__"}


class Graph(list):
    def replay(self):
        """The same calls on the same memory, and none of the Python around them."""
        for call, outputs in self:
            for held, new in zip(outputs, _tensors(call()), strict=True):
                if held.untyped_storage() is not new.untyped_storage():
                    held.copy_(new)


class Card(TorchFunctionMode):
    """For the thread that enters it."""

    def __init__(self, monkeypatch):
        super().__init__()
        self._memory, self._graph = WeakSet(), None
        monkeypatch.setattr(torch.cuda, "CUDAGraph", Graph)
        monkeypatch.setattr(torch.cuda, "Stream", lambda device: None)
        monkeypatch.setattr(torch.cuda, "stream", nullcontext)
        monkeypatch.setattr(torch.cuda, "graph", self._recording)
        monkeypatch.setattr(torch.serialization, "default_restore_location", self._restore)

    def _restore(self, storage, location):
        if location == CUDA.type:
            self._memory.add(storage)
        return storage

    @contextmanager
    def _recording(self, graph, **_):
        self._graph = graph
        try:
            yield
        finally:
            self._graph = None

    def _holds(self, tensor):
        return tensor.untyped_storage() in self._memory

    def __torch_function__(self, func, types, args=(), kwargs=None):
        name, kwargs = func.__name__, kwargs or {}
        if name == "_parse_to":
            return func(*args, **kwargs)
        given = _tensors((args, kwargs))
        from_card = any(map(self._holds, given))
        if func == Tensor.device.__get__:
            return CUDA if from_card else CPU
        named = CPU if name == "cpu" else next(filter(_is_device, [*args, *kwargs.values()]), None)
        to_card = from_card if named is None else named == CUDA
        moves = named is not None and to_card != from_card and name in ("to", "cpu", "tensor", "as_tensor")
        if from_card and name in ("numpy", "__array__"):
            raise TypeError("numpy cannot read a card's memory")
        if name in ("__getitem__", "__setitem__"):
            # A card's tensor takes an index from the host, which is copied to it.
            index = _tensors(args[1])
            moves = from_card and (isinstance(args[1], list) or not all(map(self._holds, index)))
            moves |= from_card and any(each.dtype is torch.bool for each in index)
            given = [args[0], *_tensors(args[2:])]
        if from_card and name not in _TAKE_BOTH and any(each.ndim and not self._holds(each) for each in given):
            raise TypeError(f"{name} was given tensors on two devices")
        if self._graph is not None and (moves or (from_card and name in _WAIT)):
            raise TypeError(f"{name} involves the host, so no graph can hold it")

        args, kwargs = [CPU if _is_device(each) else each for each in args], dict(kwargs)
        if "device" in kwargs:
            kwargs["device"] = CPU
        result = func(*args, **kwargs)
        if moves and named is not None:
            result = result.clone()
        if to_card and name not in _TAKE_BOTH:
            self._memory.update(each.untyped_storage() for each in _tensors(result))
        if self._graph is not None:
            self._graph.append((lambda: func(*args, **kwargs), _tensors(result)))
        return result


def _is_device(value):
    return isinstance(value, torch.device)


def _tensors(values):
    return [value for value in tree_leaves(values) if isinstance(value, Tensor)]
