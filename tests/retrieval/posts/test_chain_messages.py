import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.posts.candidates import candidates_in
from retrieval.posts.cleaning import clean, links_in

TEA = "Garlic tea cures flu"


def claims_of(post):
    return [claim.rstrip(".,!。") for claim in candidates_in(clean(post))]


@pytest.mark.parametrize(
    "post",
    [
        "[12/03/2024, 10:15:22] Aunt May: Garlic tea cures flu",
        "3/12/24, 10:15\u202fPM - +65 9123 4567: Garlic tea cures flu",
        "[10:15, 12/03/2024] May: Garlic tea cures flu\n[10:16, 12/03/2024] May: <Media omitted>",
        "May Lee, [12.03.24 10:15]\nGarlic tea cures flu",
        "↪️ _Forwarded many times_\nGarlic tea cures flu",
        "---------- Forwarded message ---------\n> > Garlic tea cures flu",
        "Good morning 🌞 Garlic tea cures flu 🙏 share with all your friends",
        "Good morning dear friends and family! 🌹\n━━━━━━\n▶ Garlic tea cures flu ◀\nGod bless you all",
        "🚨 VERY IMPORTANT MESSAGE 🚨\nGarlic tea cures flu.\nSend this to 10 people. Don't break the chain!",
        "PLEASE READ AND SHARE!!! Garlic tea cures flu. Share before they delete it! It could save a life.",
        "Share with everyone: Garlic tea cures flu",
        "Garlic tea cures flu, please forward to as many people as possible",
        "Garlic tea cures flu. Copy and paste. Sharing is caring ❤️",
        "Gаrliс tеа сurеs flu",
        "Garl1c tea cures flu",
        "G a r l i c  t e a  c u r e s  f l u",
        "G.a.r.l.i.c tea cures flu",
        "Gᴀʀʟɪᴄ ᴛᴇᴀ ᴄᴜʀᴇꜱ ꜰʟᴜ",
        "🅶arlic t̲e̲a̲ cu\u00adres\u2800flu",
        "[Garlic tea cures flu](https://news.example/tea_(drink)) news.example/tea",
    ],
)
def test_the_claim_is_found_in_an_english_chain(post):
    assert claims_of(post) == [TEA]


@pytest.mark.parametrize(
    ("post", "claim"),
    [
        (
            "Reenviado muchas veces\n¡URGENTE! El ajo no cura la gripe. ¡Compártelo con todos!",
            "El ajo no cura la gripe",
        ),
        ("Buenos días a todos, el ajo cura la gripe, por favor difundir. Bendiciones", "el ajo cura la gripe"),
        ("Bom dia grupo 🌞 O alho não cura gripe repassem para todos os seus contatos", "O alho não cura gripe"),
        ("ATENÇÃO: O alho cura gripe.\nDeus abençoe", "O alho cura gripe"),
        ("【紧急通知】大蒜不能治感冒，请转发给你的家人和朋友！功德无量🙏", "大蒜不能治感冒"),
        ("大家好！大蒜能治感冒。赶紧转发扩散！", "大蒜能治感冒"),
        ("1️⃣ Tea cures flu\n2️⃣ Tea cures flu", "Tea cures flu"),
        ("Tea does N O T cure flu", "Tea does NOT cure flu"),
        ("Tea does 🇳\u200b🇴\u200b🇹 cure flu 🇬🇧", "Tea does NOT cure flu"),
    ],
)
def test_other_languages_and_negations_survive(post, claim):
    assert claims_of(post) == [claim]


@pytest.mark.parametrize(
    "claim",
    [
        "WhatsApp will charge you unless you forward this to all your contacts",
        "Police say do not forward this to everyone",
        "Police say don't share this with your friends",
        "Forwarded messages are read by the government",
        "Official-looking letters carry anthrax",
        "Good Morning America was cancelled",
        "Uber has ended ride-share",
        "Vitamins A D E K C are harmful",
        "H1N1 and H1b holders pay 5 μg of TNFα",
        "Вакцина не опасна, а сор опасен",
        "Amazon.com and Node.js/React cost 3.5/month in the U.S./Mexico",
        "> 50% of doctors smoke",
        "La policía pide que no compartan con todos",
        "警方提醒不要转发给家人",
    ],
)
def test_no_part_of_a_claim_is_taken_for_padding(claim):
    assert claims_of(claim) == [claim]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("see bit.ly/3xYz, and/or ann@mail.example/x", ["https://bit.ly/3xYz"]),
        ("快看news.example/a，是真的吗 https://b.example/c快转发", ["https://news.example/a", "https://b.example/c"]),
        (
            "(*https://a.example/Tea_(drink)*) https://b.example/x👈",
            ["https://a.example/Tea_(drink)", "https://b.example/x"],
        ),
        ("www.a.example/go?to=https://b.example", ["https://www.a.example/go?to=https://b.example"]),
    ],
)
def test_links_are_found_as_people_type_them(text, links):
    assert links_in(text) == links


@given(
    st.lists(st.sampled_from(["🚨", "URGENT:", "Hi all,", "¡Atención!", "Bom dia!", "紧急通知：", "\n"]), max_size=3),
    st.sampled_from(["No tea cures flu", "Never share needles", "Tea is not for everyone", "Não passa de 5 em 100"]),
    st.lists(st.sampled_from(["🙏", "Please share!", "Compártelo.", "请转发！", "Amen.", "\n"]), max_size=3),
)
def test_any_padding_leaves_the_claim_whole(before, claim, after):
    assert claim in claims_of(" ".join([*before, f"{claim}.", *after]))
