"""The text in a request's pictures."""

import asyncio
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

from bot.core.checker import MAX_PICTURE_BYTES, MAX_PICTURES, RefusedError, picture_too_large
from bot.core.language import say
from bot.core.notes import Note
from inference.ocr import NEEDS_MB, Ocr
from inference.ocr_pictures import MAX_PIXELS, MAX_SIDE, BrokenPictureError, TooManyPixelsError, open_picture
from inference.on_demand import DeclinedError, OnDemand
from retrieval.posts.screenshots import read_screenshot

READING_S = 30.0  # For all the pictures of a post.


@dataclass(frozen=True)
class Pictured:
    text: str = ""
    notes: Sequence[Note] = ()
    is_partial: bool = False  # They may say more than `text`.


class PictureReader:
    """Reads one post's pictures at a time, which bounds the memory, on a thread that no other check waits for."""

    def __init__(self, ocr: OnDemand[Ocr] | None = None, limit_s: float = READING_S) -> None:
        self._ocr = ocr or OnDemand("pictures", Ocr, NEEDS_MB)
        self._limit_s = limit_s
        self._thread = ThreadPoolExecutor(1, "pictures")

    async def read(self, pictures: Sequence[bytes]) -> Pictured:
        if not pictures:
            return Pictured()
        openable = await asyncio.to_thread(_within_limits, pictures)
        if not openable:
            return Pictured("", [Note.PICTURE_UNREADABLE], is_partial=True)
        try:
            return await asyncio.wrap_future(self._thread.submit(self._read, openable, len(set(pictures))))
        except DeclinedError:
            return Pictured("", [Note.PICTURES_DECLINED], is_partial=True)

    def _read(self, pictures: Sequence[bytes], sent: int) -> Pictured:
        ocr, scans = self._ocr.get(), []
        deadline = time.monotonic() + self._limit_s
        for picture in pictures:
            with suppress(BrokenPictureError):
                scans.append(ocr.scan(picture, deadline))
        shots = [read_screenshot(scan.lines, is_cut=scan.is_cut) for scan in scans]
        # Screenshots of one long post overlap.
        text = "\n".join(dict.fromkeys(line for shot in shots for line in shot.text.splitlines()))
        notes = [Note.PICTURE_NOT_VERIFIED if text else Note.PICTURE_WITHOUT_TEXT] if scans else []
        if len(scans) < sent:
            notes.append(Note.PICTURE_UNREADABLE)
        return Pictured(text, notes, len(scans) < sent or any(shot.has_gaps for shot in shots))


def _within_limits(pictures: Sequence[bytes]) -> list[bytes]:
    """Those with a header that can be read. None is decoded."""
    if len(pictures) > MAX_PICTURES:
        raise RefusedError(say("That is too many pictures: I read up to {count} at once.", count=MAX_PICTURES))
    if any(len(picture) > MAX_PICTURE_BYTES for picture in pictures):
        raise picture_too_large()
    openable = []
    for picture in dict.fromkeys(pictures):
        try:
            with suppress(BrokenPictureError), open_picture(picture):
                openable.append(picture)
        except TooManyPixelsError:
            raise RefusedError(
                say(
                    "That picture is too large: I read up to {millions} megapixels, and {side} pixels a side.",
                    millions=MAX_PIXELS // 10**6,
                    side=MAX_SIDE,
                )
            ) from None
    return openable
