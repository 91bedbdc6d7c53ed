import pytest

from retrieval.posts.cleaning import clean, links_in
from retrieval.posts.scams import is_disguised, reads_like_a_scam, real_sites

LINK = "https://gifts.example/go"


def is_flagged(post):
    return reads_like_a_scam(clean(post), has_unknown_link=bool(links_in(post)))


@pytest.mark.parametrize(
    "post",
    [
        "Congratulations! You've won a £1,000 gift card. Call 0900 123 to collect.",
        "Is this a scam? Your mobile number has won $2,000,000 in our draw",
        f"Tesco is giving away 500 vouchers for its anniversary 🎁 {LINK}",
        "Free laptops for all students, register now and share with 10 friends",
        f"Your PayPal account has been suspended. Restore it: {LINK}",
        f"Royal Mail: your parcel is held, pay the £1.99 fee {LINK}",
        "Sorry, I sent you a code by mistake, can you send it back?",
        "Please send me the 6-digit code you just got",
        "Hi mum, this is my new number. Can you transfer £400 today?",
        "Earn $500 a day from home, DM me",
        "Send 0.1 BTC and get 0.2 back",
        f"Coca-Cola está regalando neveras por su aniversario {LINK}",
        f"Su cuenta ha sido bloqueada, ingrese aquí {LINK}",
        "Hola mamá, este es mi nuevo número, necesito dinero hoy",
        "Pásame el código de 6 dígitos que te llegó",
        "Parabéns! Você ganhou um Pix de R$ 500",
        "Oi mãe, troquei de número. Pode fazer um pix?",
        f"Sua encomenda foi taxada, pague em {LINK}",
        "恭喜您获得一等奖，请联系客服",
        f"您的医保账户已停用，请登录 {LINK}",
        "把刚收到的验证码发给我",
        f"You have won $5000, don't share this code, claim at {LINK}",
        f"To protect you from scammers your account has been locked: {LINK}",
        f"Su cuenta ha sido bloqueada, no comparta este mensaje, verifique en {LINK}",
        f"您的ETC已过期，请勿忽略，点击 {LINK} 认证",
        f"Fraud victims are eligible for compensation of $5,000 {LINK}",
        f"Your Netflix payment failed. Update your details at {LINK}",
        f"Remote work, 200 USD daily {LINK}",
        f"Is this you in this video? {LINK}",
        f"Seus pontos expiram hoje, resgate em {LINK}",
        "Hi Mum, I've changed my number. Can you send £400?",
        "Please donate, send money to this account 12345678",
        "I accidentally sent you a code, can you send it to me?",
    ],
)
def test_scams_are_flagged(post):
    assert is_flagged(post)


@pytest.mark.parametrize(
    "post",
    [
        "You won the match! Send me the code for the assignment",
        "Can you lend me $10 for lunch? What's the wifi password?",
        "This is my new number, save it",
        f"Are you free tonight? Sign up for the quiz here {LINK}",
        f"Nurses will receive a $500 bonus as the mayor hopes to win a second term {LINK}",
        "The government is giving away free laptops to students",
        f"Police warn of texts that say you have won a prize {LINK}",
        f"Scammers tell victims: “Your account is suspended. Send us your PIN.” {LINK}",
        f"Bill Gates is giving away most of his fortune {LINK}",
        f"Shipment of vaccines held at the port {LINK}",
        f"US airdrop delivers aid, as unclaimed bodies are buried {LINK}",
        f"El gobierno está dando ayudas a los agricultores {LINK}",
        "Send me a pin when you get there",
        "You won the bet, I owe you $20",
        "Don't click on texts that say, “You have won a prize”",
        "Never share, send or give your OTP to a caller",
        "Never share your verification code with anyone",
        "La policía alerta: los estafadores dicen que has ganado un premio",
        "Golpistas dizem que você ganhou um prêmio",
        "警方提醒：不要把验证码发给我们以外的人",
    ],
)
def test_chat_rumours_and_news_of_scams_are_not(post):
    assert not is_flagged(post)


@pytest.mark.parametrize(
    ("link", "site", "disguised"),
    [
        ("https://paypal.com@evil.example/x", "evil.example", True),
        ("https://pаypal.example/x", "xn--pypal-4ve.example", True),
        ("https://paypal.com.login.evil.co.uk/@paypal.com", "evil.co.uk", False),
        ("https://evil.example\\@paypal.com/", "evil.example", False),
        ("https://münchen.example/", "xn--mnchen-3ya.example", False),
    ],
)
def test_the_real_site_is_named(link, site, disguised):
    assert (real_sites([link]), is_disguised(link)) == ([site], disguised)
