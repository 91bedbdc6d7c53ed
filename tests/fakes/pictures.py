"""Screenshots, drawn with Pillow's own font."""

import io

from PIL import Image, ImageDraw, ImageFont


def drawn(*rows, size=(640, 200), ink="black", ground="white", mode="RGB"):
    """A row is (left, top, text), perhaps with a font size after it."""
    picture = Image.new(mode, size, ground)
    for left, top, text, *font_size in rows:
        ImageDraw.Draw(picture).text((left, top), text, ink, ImageFont.load_default(*font_size or [26]))
    return picture


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def screenshot(*lines):
    rows = [(20, 20 + 34 * at, line) for at, line in enumerate(lines)]
    return saved(drawn(*rows, size=(760, 50 + 34 * len(lines))))
