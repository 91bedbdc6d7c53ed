import pytest
from PIL import Image, ImageFilter

from bot.core.checker import MAX_PICTURE_BYTES, MAX_PICTURES, RefusedError
from bot.core.notes import Note
from bot.core.pictures import PictureReader
from inference.ocr import Ocr, TextLine
from inference.on_demand import OnDemand
from retrieval.posts.screenshots import read_screenshot
from tests.fakes.pictures import drawn, saved, screenshot

CLAIM = "Eastwick's council has not voted to close the pool in 2024"
ROWS = [(20, 20, "Eastwick's council has"), (20, 54, "not voted to close the pool in"), (20, 88, "2024")]
SMALL = {"size": (420, 140)}


@pytest.fixture(scope="module")
def ocr():
    return OnDemand("pictures", Ocr, 0, lambda: 1e6)


@pytest.fixture
def read(ocr):
    return lambda *pictures: PictureReader(ocr).read(pictures)


@pytest.fixture
def declining():
    return PictureReader(OnDemand("pictures", Ocr, 1, lambda: 0))


def sideways():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(drawn(*ROWS, **SMALL).rotate(90, expand=True), "JPEG", exif=exif)


@pytest.mark.parametrize(
    "picture",
    [
        sideways(),
        saved(drawn(*ROWS, **SMALL, ink="white", ground="#15202b"), "WEBP"),
        saved(drawn(*ROWS, **SMALL, ground=(0, 0, 0, 0), mode="RGBA")),
        saved(drawn(*ROWS, **SMALL, ink="white", ground=(255, 255, 255, 0), mode="RGBA")),
        saved(drawn(*ROWS, **SMALL, mode="L").convert("I").point(lambda level: level * 200 + 9000).convert("I;16")),
        saved(drawn(*((left, top + 3740, text) for left, top, text in ROWS), size=(420, 4000))),
    ],
    ids=["sideways", "dark", "black on clear", "white on clear", "16 bits", "tall"],
)
async def test_a_picture_reads_the_same_however_it_is_saved(read, picture):
    pictured = await read(picture)
    assert (pictured.text, pictured.notes, pictured.is_partial) == (CLAIM, [Note.PICTURE_NOT_VERIFIED], False)


async def test_the_interface_around_a_post_is_left_out(read):
    picture = drawn(
        *[(20, 5, "9:41", 20), (480, 5, "5G  87%", 20), (90, 60, "Ann Lee", 24), (90, 90, "@annlee", 22)],
        *[(500, 65, "Follow", 22), *((left, top + 120, text) for left, top, text in ROWS)],
        *[(20, 270, "10:42 PM · Mar 3, 2024 · 1.2M Views", 20), (20, 310, "312 Reposts  4,120 Likes", 20)],
        *[(20, 360, "Like", 22), (250, 360, "Reply", 22), (480, 360, "Share", 22)],
        size=(600, 400),
    )
    assert (await read(saved(picture))).text == CLAIM


async def test_a_paragraph_with_a_doubtful_line_is_dropped_whole(read):
    picture = drawn(*ROWS, (20, 170, "The ferry runs on Sundays."), size=(420, 220))
    picture.paste(picture.crop((0, 54, 420, 88)).filter(ImageFilter.BoxBlur((5, 1))), (0, 54))
    pictured = await read(saved(picture))
    assert (pictured.text, pictured.is_partial) == ("The ferry runs on Sundays.", True)


@pytest.mark.parametrize(
    ("rows", "text"),
    [
        (["Ann Lee @ann · 3h", "The pool has closed. 10:42 PM"], "The pool has closed."),
        (["Ann Lee", "3h ·", "The curfew will begin tonight at", "10:30"], "The curfew will begin tonight at 10:30"),
        (["Ann Today at 10:42", "Nobody at the town hall may", "comment"], "Nobody at the town hall may comment"),
        (["The pool was closed today by", "@mayor"], "The pool was closed today by @mayor"),
        (["Family", "Mum, Dad, You", "+44 7700 900123 ~May", "It has closed... See more"], "It has closed..."),
        (["POOL WILL", "NOT", "CLOSE TODAY"], "POOL WILL NOT CLOSE TODAY"),
        (["No", "Vaccine Has Ever Been Tested"], "No Vaccine Has Ever Been Tested"),
        (["Forwarded many times", "喝热水并不", "能治疗癌症。", "转发 评论 赞"], "喝热水并不能治疗癌症。"),
    ],
)
def test_clutter_goes_but_never_the_end_of_a_sentence(rows, text):
    lines = [TextLine(row, 0, 34 * at, 12 * len(row.encode()) + 30, 34 * at + 30) for at, row in enumerate(rows)]
    assert read_screenshot(lines).text == text


async def test_an_album_is_one_text_and_a_lost_picture_is_owned_up_to(read):
    first = screenshot("The pool has closed.")
    pictured = await read(first, b"", first, first[:200], screenshot("The ferry runs."))
    assert pictured.text == "The pool has closed.\nThe ferry runs."
    assert (pictured.notes, pictured.is_partial) == ([Note.PICTURE_NOT_VERIFIED, Note.PICTURE_UNREADABLE], True)


@pytest.mark.parametrize("size", [(1, 1), (3, 5000), (30_000, 2)])
async def test_a_picture_of_any_shape_may_have_no_text(read, size):
    assert (await read(saved(drawn(size=size)))).notes == [Note.PICTURE_WITHOUT_TEXT]


async def test_reading_stops_when_time_is_up(ocr):
    pictured = await PictureReader(ocr, limit_s=-1).read([screenshot("The pool has closed.")])
    assert (pictured.text, pictured.is_partial) == ("", True)


async def test_pictures_are_declined_when_memory_is_short(declining):
    assert (await declining.read([screenshot("The pool has closed.")])).notes == [Note.PICTURES_DECLINED]


@pytest.mark.parametrize(
    "pictures",
    [
        [b""] * (MAX_PICTURES + 1),
        [bytes(MAX_PICTURE_BYTES + 1)],
        [saved(Image.new("1", (6000, 6000)))[:100]],
        [saved(Image.new("1", (10_000, 10_000)))[:100]],
    ],
    ids=["count", "bytes", "pixels", "bomb"],
)
async def test_limits_are_kept_before_anything_is_loaded_or_decoded(declining, pictures):
    with pytest.raises(RefusedError, match="I read up to"):
        await declining.read(pictures)
