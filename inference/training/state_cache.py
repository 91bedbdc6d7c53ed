"""The frozen layers' output, kept on disk: it costs more than the training that reads it."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor
from tqdm import tqdm

from inference.backbone import Backbone, Text
from inference.files import replacing

CHUNK_TEXTS = 256


class StateCache:
    """An interrupted `fill` keeps what it had computed."""

    def __init__(self, folder: Path, backbone: Backbone, depth: int, max_tokens: int) -> None:
        self._backbone, self._depth, self._max_tokens = backbone, depth, max_tokens
        self._folder = folder / _digest([backbone.name, depth, max_tokens, str(backbone.runtime.precision)])

    def fill(self, texts: Iterable[Text]) -> None:
        missing = [text for text in dict.fromkeys(texts) if not self._path(text).exists()]
        tokens = {text: self._backbone.tokenize(text, self._max_tokens) for text in missing}
        missing.sort(key=lambda text: len(tokens[text]))
        total = sum(len(ids) for ids in tokens.values())
        with tqdm(total=total, desc="Encoding", unit="token", disable=not missing) as progress, torch.no_grad():
            for start in range(0, len(missing), CHUNK_TEXTS):
                chunk = missing[start : start + CHUNK_TEXTS]
                states = self._backbone.encode([tokens[text] for text in chunk], self._depth)
                for text, state in zip(chunk, states, strict=True):
                    self._store(text, state)
                    progress.update(len(state))

    def __getitem__(self, text: Text) -> Tensor:
        return safetensors.torch.load(self._path(text).read_bytes())["state"]

    def _store(self, text: Text, state: Tensor) -> None:
        with replacing(self._path(text)) as partial:
            partial.write_bytes(safetensors.torch.save({"state": state.cpu().contiguous()}))

    def _path(self, text: Text) -> Path:
        name = _digest(text)
        return self._folder / name[:2] / name


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
