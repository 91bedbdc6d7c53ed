"""The base model is the file that retraining starts from. Naming it needs no torch."""

import hashlib
from pathlib import Path

WEIGHTS = Path(__file__).parents[1] / "weights"


def base_version(path: Path | None) -> str:
    """Of the model file at `path`, or else of the shipped one."""
    return hashlib.sha256((path or WEIGHTS / "see.safetensors").read_bytes()).hexdigest()[:12]
