"""Abstractive summaries of articles, by T5."""

from collections.abc import Sequence

import torch

from inference.pretrained import model_folder
from inference.runtime import Runtime

SUMMARY_MODEL = "google-t5/t5-small"
NEEDS_MB = 400
READ_TOKENS = 512
READ_CHARS = 4000  # More than those tokens, so that the rest need not be tokenised.
SUMMARY_TOKENS = 60


class Summariser:
    def __init__(self, runtime: Runtime) -> None:
        # Importing it takes seconds, which the default never needs to spend.
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

        folder = model_folder(SUMMARY_MODEL)
        self._device = runtime.device
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        # T5 overflows in float16.
        dtype = torch.float32 if runtime.dtype is torch.float16 else runtime.dtype
        self._model = AutoModelForSeq2SeqLM.from_pretrained(folder, dtype=dtype).to(runtime.device).eval()

    @torch.inference_mode()
    def summarise(self, articles: Sequence[str]) -> list[str]:
        """Of each one's opening. Call from one thread at a time."""
        prompts = [f"summarize: {article[:READ_CHARS]}" for article in articles]
        batch = self._tokenizer(prompts, max_length=READ_TOKENS, truncation=True, padding=True, return_tensors="pt")
        written = self._model.generate(**batch.to(self._device), max_new_tokens=SUMMARY_TOKENS, no_repeat_ngram_size=3)
        return [text.replace(" .", ".") for text in self._tokenizer.batch_decode(written, skip_special_tokens=True)]
