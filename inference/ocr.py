"""The lines of text in a picture, by RapidOCR with the weights that its wheel holds."""

import os
import re
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import Any

import numpy as np

from inference.ocr_pictures import MAX_SIDE, Pixels, strips_of

NEEDS_MB = 600
MAX_LINES = 300
MAX_LINE_RATIO = 100  # Of width to height. The recogniser's memory grows with it.
MIN_DETECTED_SIDE = 64
MIN_MEAN_CONFIDENCE = 0.9
MIN_LETTER_CONFIDENCE = 0.6
MIN_DIGIT_CONFIDENCE = 0.8
MIN_COLUMNS_PER_HEIGHT = 1.3  # Print has two or more.


@dataclass(frozen=True, slots=True)
class TextLine:
    text: str
    left: float
    top: float
    right: float
    bottom: float
    is_sure: bool = True

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def width(self) -> float:
        return self.right - self.left


@dataclass
class Scan:
    lines: list[TextLine] = field(default_factory=list)
    is_cut: bool = False  # Time ran out, or it has too many lines.


class Ocr:
    """Use from one thread."""

    def __init__(self) -> None:
        from rapidocr import RapidOCR

        # Named outright, or RapidOCR would download any that it missed.
        models = files("rapidocr") / "models"
        self._engine = RapidOCR(
            params={
                "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
                "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
                "Det.limit_type": "max",
                "Det.limit_side_len": MAX_SIDE,
                "Global.use_vertical_padding": False,
                "Global.return_word_box": True,  # For each character's confidence.
                "Global.log_level": "error",
                "EngineConfig.onnxruntime.intra_op_num_threads": min(2, os.cpu_count() or 1),
            }
        )
        # It loads each model at its first use, and a failure belongs here.
        blank = np.zeros((MIN_DETECTED_SIDE, MIN_DETECTED_SIDE, 3), np.uint8)
        self._detect(blank)
        self._engine.recognize_txt([blank])

    def scan(self, picture: bytes, deadline: float) -> Scan:
        """`deadline` is on the monotonic clock. Raises what `open_picture` raises."""
        scan = Scan()
        for offset, strip in strips_of(picture):
            if time.monotonic() > deadline:
                return Scan(scan.lines, is_cut=True)
            for crop, corners in self._detect(strip):
                if time.monotonic() > deadline or len(scan.lines) == MAX_LINES:
                    return Scan(scan.lines, is_cut=True)
                (left, _), (right, _) = corners.min(axis=0), corners.max(axis=0)
                # From the crop, as the box of a tilted line is taller than its letters.
                middle, half = offset + float(corners[:, 1].mean()), crop.shape[0] / 2
                text, is_sure = self._recognise(crop)
                scan.lines.append(TextLine(text, float(left), middle - half, float(right), middle + half, is_sure))
        return scan

    def _detect(self, strip: Pixels) -> list[tuple[Pixels, np.ndarray]]:
        from rapidocr.main import RapidOCRError

        padding = [(0, max(0, MIN_DETECTED_SIDE - side)) for side in strip.shape[:2]]
        try:
            crops, found = self._engine.detect_and_crop(np.pad(strip[..., ::-1], [*padding, (0, 0)], "edge"), {})
        except RapidOCRError:  # Its way to say that there is no text.
            return []
        return list(zip(crops, np.asarray(found.boxes), strict=True))

    def _recognise(self, crop: Pixels) -> tuple[str, bool]:
        ratio = crop.shape[1] / crop.shape[0]
        if ratio > MAX_LINE_RATIO:
            return "", False
        read: Any = self._engine.recognize_txt([crop])  # Its annotations are for another setting.
        text = read.txts[0]
        is_sure = read.scores[0] >= MIN_MEAN_CONFIDENCE and not _is_doubtful(text, read.word_results[0].confs)
        return text.strip(), is_sure and not _has_holes(text, ratio)


def _is_doubtful(text: str, confidences: Sequence[float]) -> bool:
    """One weak letter in a long word can do no harm. One in "not", or a weak digit, can."""
    weak = [
        at
        for at, (character, confidence) in enumerate(zip(text, confidences, strict=False))
        if character.isalnum()
        and character not in "Il"  # Many fonts draw these two alike.
        and confidence < (MIN_DIGIT_CONFIDENCE if character.isdigit() else MIN_LETTER_CONFIDENCE)
    ]
    long_words = re.finditer(r"(?<!\S)[A-Za-zÀ-ÿ]{4,}(?![\w'’])", text)
    return len(weak) > 1 or (bool(weak) and not any(weak[0] in range(*word.span()) for word in long_words))


def _has_holes(text: str, ratio: float) -> bool:
    """The model passes over letters that it does not know, such as Cyrillic ones, and is sure of what is left."""
    columns = sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text.strip())
    return columns < MIN_COLUMNS_PER_HEIGHT * (ratio - 1) or bool(re.search(r"\w  +\w", text))
