import pytest
from aiohttp import web
from sqlmodel import Session, select

from retrieval.sources.sync import MAX_LIST_BYTES, ListSync
from retrieval.sources.tables import SourceRating


def rows(engine, list_name):
    with Session(engine) as session:
        ratings = session.exec(select(SourceRating).where(SourceRating.list_name == list_name))
        return {rating.entry: rating.standing for rating in ratings}


async def cut_off(request):
    response = web.StreamResponse(headers={"Content-Length": "9999"})
    await response.prepare(request)
    await response.write(b"domain,category\n" + b"".join(b"%d.example,fake\n" % number for number in range(9)))
    request.transport.close()
    return response


async def test_both_lists_are_stored_in_one_spelling_however_often_they_are_synced(engine, sync_lists):
    assert await sync_lists() == await sync_lists() == [ListSync("CRED-1", 7), ListSync("IFCN", 5)]
    assert rows(engine, "CRED-1") == {
        **dict.fromkeys(("jokes.example", "paper.example/humour"), "satire"),
        **dict.fromkeys(("fake.example", "mixed.example", "anchored.example", "both.example"), "unreliable"),
        "nutritionfacts.org": "unreliable",
    }
    assert "verify.example" in rows(engine, "IFCN")
    assert "com" not in rows(engine, "IFCN")


@pytest.mark.parametrize(
    "broken",
    [
        404,
        "",
        "<html>\n<p>Log in</p>",
        b"\xff\xfe",
        "domain,category\na.example,fake",
        b"x" * (MAX_LIST_BYTES + 1),
        cut_off,
    ],
    ids=["missing", "blank", "html", "binary", "shrunken", "huge", "cut off"],
)
async def test_a_broken_download_keeps_its_old_rows_while_the_other_list_is_replaced(engine, sync_lists, broken):
    await sync_lists()
    before = rows(engine, "CRED-1")
    cred1, ifcn = await sync_lists(cred1=broken, ifcn="a.example\nb.example\nc.example")
    assert cred1.problem
    assert rows(engine, "CRED-1") == before
    assert not ifcn.problem
    assert set(rows(engine, "IFCN")) == {"a.example", "b.example", "c.example"}


async def test_an_error_page_that_names_a_site_does_not_establish_it(engine, sync_lists):
    _, ifcn = await sync_lists(ifcn="<html>\n<p>Log in at</p>\nportal.example\n</html>")
    assert ifcn.problem
    assert not rows(engine, "IFCN")
