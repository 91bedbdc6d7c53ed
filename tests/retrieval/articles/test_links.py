"""Spellings only: nothing here is opened or looked up."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.articles.article import Obstacle
from retrieval.articles.guard import Guard, is_public
from retrieval.articles.links import obstacle_in, unwrapped
from retrieval.posts.scams import is_disguised


@pytest.mark.parametrize(
    "host",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.9 198.18.0.1 224.0.0.1
    255.255.255.255 :: ::1 fe80::1%eth0 fd00::1 fec0::1 ff0e::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1
    2002:a00:1:: 2001::1 2130706433 0x7f.1 localhost""".split(),  # noqa: SIM905
)
def test_these_are_not_public(host):
    assert not is_public(host)


def test_public_addresses_are_allowed_on_web_ports_only():
    assert all(Guard().allows(host, 443) for host in ("93.184.216.34", "2606:2800:220:1::1"))
    assert not Guard().allows("93.184.216.34", 25)


@pytest.mark.parametrize(
    "link",
    [
        "t.me/+AbCdEf",
        "chat.whatsapp.com/AbCdEf",
        "us02web.zoom.us/j/123",
        "docs.google.com/document/d/1/edit",
        "shop.example/account/reset-password/abc",
        "shop.example/reset-your-password/abc",
        "shop.example/unsubscribe/from-our-weekly-letter",
        "shop.example/l?action=unsubscribe&u=5",
        "shop.example/in?loginToken=abc",
        "shop.example/in#access_token=abc",
        "files.example/a.html?X-Amz-Signature=abc",
        "shop.example/e/eyJhbGciOiJIUzI1NiJ9.e30.abc",
        "shop.example/m/9f86d081884c7d659a2feaa0c55ad015",
        "shop.example/m?t=Zx81kQp0aLm3Vb7Nc2Rt",
    ],
)
def test_invitations_and_tokens_are_not_opened(link):
    assert obstacle_in(f"https://{link}") is Obstacle.NOT_OPENED


@pytest.mark.parametrize(
    "link",
    [
        "news.example/2026/03/pool-stays-open?utm_source=x&fbclid=IwAR2Zx81kQp0aLm3Vb7Nc2Rt5Yw9abc&igsh=MTc4MmM1YmI2Ng",
        "news.example/article/9f86d081884c7d659a2feaa0c55ad015",
        "news.example/news/verify/no-the-pool-is-not-closing/65-1a2b",
        "news.example/2026-03-04-pool-stays-open-for-5-years",
        "news.example/5g-masts-and-covid-19-what-we-know",
        "news.example/how-to-reset-your-password-safely",
        "news.example/index.php?id=12345&page=2",
        "mp.weixin.qq.com/s/Zx81kQp0aLm3Vb7Nc2Rt5Y",
        "news.example/53000-dead-florida-voters",
        "news.example/automaker-911-contributions",
        "bit.ly/3xYzAb",
        "netflix.com/news/1",
    ],
)
def test_articles_are_opened_whatever_tracks_them(link):
    assert obstacle_in(f"https://{link}") is None


def test_videos_and_social_networks_are_known_by_address():
    assert obstacle_in("https://youtu.be/abc?si=Zx81kQp0aLm3Vb7N") is Obstacle.VIDEO
    assert obstacle_in("https://m.facebook.com/ann/posts/pfbid02Zx81kQp0aLm3Vb7Nc2Rt5Yw9") is Obstacle.LOGIN
    assert unwrapped("https://l.facebook.com/l.php?u=https%3A%2F%2Fnews.example%2Fa&h=1") == "https://news.example/a"


@given(st.lists(st.sampled_from([*"@:/[]%?#=.\\-а9", "xn--", "example", "%zz", "\0"])).map("".join))
def test_any_spelling_gets_an_answer_and_credentials_are_seen(rest):
    assert obstacle_in(unwrapped(f"https://{rest}")) in (None, *Obstacle)
    assert is_disguised(f"https://bank.example@{rest}")
