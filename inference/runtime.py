"""Which device runs the models, and at what precision."""

from dataclasses import dataclass, replace

import torch


@dataclass(frozen=True)
class Runtime:
    device: torch.device
    dtype: torch.dtype
    int8: bool = False  # The entailment encoder multiplies in 8 bits. All else stays in `dtype`.

    def __str__(self) -> str:
        return f"{self.device.type}, {str(self.precision).removeprefix('torch.')}"

    @property
    def precision(self) -> torch.dtype:
        return torch.int8 if self.int8 else self.dtype

    @property
    def is_gpu(self) -> bool:
        return self.device.type != "cpu"

    @property
    def is_x86(self) -> bool:
        return not self.is_gpu and bool(torch.cpu.get_capabilities().get("avx2"))

    def autocast(self) -> torch.autocast:
        """Compute at this precision while trained weights stay in float32."""
        return torch.autocast(self.device.type, self.dtype, enabled=self.dtype != torch.float32)


def choose_runtime(device: str = "auto") -> Runtime:
    """CUDA, else MPS, else the CPU, at the fastest precision that it has in hardware."""
    if device == "auto":
        device = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    chosen = torch.device(device)
    if (chosen.index or 0) >= torch.get_device_module(chosen).device_count():
        raise ValueError(f"this machine, or this build of torch, has no {device}")
    if chosen.type == "cuda":
        # Some cards prefer cuDNN's attention, which plans anew for each shape. Hardly two batches have the same.
        torch.backends.cuda.enable_cudnn_sdp(False)
    runtime = Runtime(chosen, _fastest_dtype(chosen))
    return replace(runtime, int8=runtime.is_x86 and runtime.dtype is torch.float32)


def _fastest_dtype(device: torch.device) -> torch.dtype:
    if device.type == "cuda":
        with torch.cuda.device(device):
            return torch.bfloat16 if torch.cuda.is_bf16_supported(including_emulation=False) else torch.float16
    if device.type == "mps":
        return torch.float16
    # Emulated bfloat16 is several times slower than float32.
    features = torch.cpu.get_capabilities()
    has_bf16 = features.get("avx512_bf16") or features.get("amx_bf16")
    return torch.bfloat16 if has_bf16 else torch.float32
