"""A picture's bytes, made into upright, opaque strips of a size that is quick to read."""

import io
import math
import re
import struct
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, ImageStat

MAX_PIXELS = 30_000_000
MAX_SIDE = 30_000
MAX_JPEG_SCANS = 100  # Encoders write about ten. Each is a pass over every pixel, and can be a few bytes long.
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP")
STRIP_PIXELS = 1_600_000  # The detector's memory grows with this.
MIN_SHORT_SIDE = 720  # A long screenshot is not shrunk below this, but cut.

Pixels = NDArray[np.uint8]

_JPEG_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")
# What Pillow's decoders raise on a damaged file.
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, IndexError, TypeError, struct.error)


class BrokenPictureError(Exception):
    pass


class TooManyPixelsError(Exception):
    pass


def open_picture(content: bytes) -> Image.Image:
    """Decodes no pixel."""
    try:
        picture = Image.open(io.BytesIO(content), formats=FORMATS)
    except Image.DecompressionBombError, Image.DecompressionBombWarning:
        raise TooManyPixelsError from None
    except _DAMAGE:
        raise BrokenPictureError from None
    if math.prod(picture.size) > MAX_PIXELS or max(picture.size) > MAX_SIDE:
        raise TooManyPixelsError
    if picture.format in ("JPEG", "MPO") and len(_JPEG_SCAN.findall(content)) > MAX_JPEG_SCANS:
        raise BrokenPictureError
    return picture


def strips_of(content: bytes) -> Iterator[tuple[int, Pixels]]:
    """Each with the row at which it starts. The cuts fall between lines of text."""
    try:
        pixels = np.asarray(_plain(open_picture(content)))
    except _DAMAGE:
        raise BrokenPictureError from None
    height, width = pixels.shape[:2]
    most_rows, top = max(STRIP_PIXELS // width, MIN_SHORT_SIDE), 0
    while height - top > most_rows:
        earliest = top + most_rows * 3 // 4
        busyness = np.abs(np.diff(pixels[earliest : top + most_rows, :, 1].astype(np.int16))).sum(axis=1)
        cut = earliest + 4 + int(np.convolve(busyness, np.ones(9), "valid").argmin())
        yield top, pixels[top:cut]
        top = cut
    yield top, pixels[top:]


def _plain(picture: Image.Image) -> Image.Image:
    scale = max(math.sqrt(STRIP_PIXELS / math.prod(picture.size)), MIN_SHORT_SIDE / min(picture.size))
    if picture.width > 4 * picture.height:  # A panorama cannot be cut without cutting its lines.
        scale = min(scale, 2 * STRIP_PIXELS / MIN_SHORT_SIDE / picture.width)
    size = (max(1, int(picture.width * min(scale, 1))), max(1, int(picture.height * min(scale, 1))))
    picture.draft("RGB", size)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda level: level / 256).convert("L")
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    picture = picture if picture.mode == mode else picture.convert(mode)
    picture = ImageOps.exif_transpose(picture.resize(size, Image.Resampling.BICUBIC))
    if mode == "RGB":
        return picture
    # Letters on a clear ground may be black or white.
    is_light = ImageStat.Stat(picture.convert("L"), picture.getchannel("A")).mean[0] > 128
    ground = Image.new("RGBA", picture.size, "black" if is_light else "white")
    return Image.alpha_composite(ground, picture).convert("RGB")
