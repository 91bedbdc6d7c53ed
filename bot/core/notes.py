"""What a member must know to read a verdict rightly."""

from enum import StrEnum, auto

from bot.core.language import phrase


class Note(StrEnum):
    SEARCH_DOWN = auto()
    SEARCH_PARTLY_DOWN = auto()
    NOTHING_FOUND = auto()
    SEARCH_OFF = auto()
    NOT_SEARCHED = auto()
    KEPT_PRIVATE = auto()
    LIBRARY_LOADING = auto()
    SAME_CAPTION = auto()
    CHECKERS_DISAGREE = auto()
    LOCAL_DANGER = auto()
    TIED_TO_A_MOMENT = auto()
    MAY_HAVE_CHANGED = auto()
    DOUBTFUL_MATCH = auto()
    WEAK_SOURCES = auto()
    PARTLY_CHECKED = auto()
    TOO_LONG = auto()
    OTHER_LANGUAGE = auto()
    LANGUAGE_LOADING = auto()
    LANGUAGE_DECLINED = auto()
    SUMMARY_DECLINED = auto()
    LINK_NOT_OPENED = auto()
    LINK_DEAD = auto()
    LINK_NEEDS_LOGIN = auto()
    LINK_IS_VIDEO = auto()
    LINK_UNREADABLE = auto()
    LINK_IS_FACT_CHECK = auto()
    LINK_NOT_VOUCHED = auto()
    OWN_REPLY = auto()
    SCAM_SIGNS = auto()
    PICTURE_NOT_VERIFIED = auto()
    PICTURE_WITHOUT_TEXT = auto()
    PICTURE_UNREADABLE = auto()
    PICTURES_DECLINED = auto()
    MEDIA_NOT_READ = auto()


RATING_MAY_NOT_HOLD = frozenset({Note.MAY_HAVE_CHANGED, Note.DOUBTFUL_MATCH})
OUTAGES = frozenset({Note.SEARCH_DOWN, Note.SEARCH_PARTLY_DOWN})
# The same post may get a better answer a minute later.
PASSING = OUTAGES | {
    Note.LIBRARY_LOADING,
    Note.LANGUAGE_LOADING,
    Note.LANGUAGE_DECLINED,
    Note.SUMMARY_DECLINED,
    Note.PICTURES_DECLINED,
    Note.LINK_DEAD,
}

WORDING = {
    Note.SEARCH_DOWN: phrase("Web search is down, so I may have missed sources. Try again later."),
    Note.SEARCH_PARTLY_DOWN: phrase("One of my search providers is down, so I may have missed sources."),
    Note.NOTHING_FOUND: phrase("I searched, and found no sources on this."),
    Note.SEARCH_OFF: phrase("Web search is turned off here, so I looked only in the library."),
    Note.NOT_SEARCHED: phrase("I looked only in the library, and sent nothing to search providers."),
    Note.KEPT_PRIVATE: phrase("This looks personal, so it has not left this server. I looked only in the library."),
    Note.LIBRARY_LOADING: phrase("The fact-check library is still loading, so I may have missed one. Try again later."),
    Note.SAME_CAPTION: phrase(
        "That rates a photo or video with this caption, not the event. Compare it with any you saw."
    ),
    Note.CHECKERS_DISAGREE: phrase("Fact-checkers disagree on this. Read both sides."),
    Note.LOCAL_DANGER: phrase("This warning names no place. Ask your local authorities whether it applies to you."),
    Note.TIED_TO_A_MOMENT: phrase("This claim is tied to a moment, so older and undated sources cannot decide it."),
    Note.MAY_HAVE_CHANGED: phrase("That rating was for another time, so it may not hold for this post."),
    Note.DOUBTFUL_MATCH: phrase("That claim is not quite this post's, so its rating may not apply. Compare the two."),
    Note.WEAK_SOURCES: phrase(
        "Those pages are not enough to decide it: I need an established source or independent ones."
    ),
    Note.PARTLY_CHECKED: phrase("The post says more than this. I could not settle the rest."),
    Note.TOO_LONG: phrase("That sentence is too long for me to judge. Send its main claim alone."),
    Note.OTHER_LANGUAGE: phrase(
        "I give no verdict of my own in this language, as I have not been shown to judge it reliably."
    ),
    Note.LANGUAGE_LOADING: phrase(
        "I am still preparing for this language, so I may have missed a fact-check. Try again in a few minutes."
    ),
    Note.LANGUAGE_DECLINED: phrase(
        "This server cannot load its models for other languages now, so I may have missed a fact-check."
    ),
    Note.SUMMARY_DECLINED: phrase("This server cannot load its summariser now, so I chose the sentences without it."),
    Note.LINK_NOT_OPENED: phrase(
        "I did not open the link, and say nothing of what is behind it. Paste its text to check it."
    ),
    Note.LINK_DEAD: phrase("I could not read the link: the page is gone or did not answer."),
    Note.LINK_NEEDS_LOGIN: phrase("I could not read the link: it needs a login or a subscription. Paste its text."),
    Note.LINK_IS_VIDEO: phrase("I could not read the link: it is a video. Type the claim that it makes."),
    Note.LINK_UNREADABLE: phrase("I could not read the link: I found no article in it. Paste its text."),
    Note.LINK_IS_FACT_CHECK: phrase("That link is itself a fact-check, not a rumour. Open it for its verdict."),
    Note.LINK_NOT_VOUCHED: phrase("This is about the claim only. It does not mean that the link is safe."),
    Note.OWN_REPLY: phrase("That is one of my own replies. Send me the post itself to have it checked again."),
    Note.SCAM_SIGNS: phrase("🛑 Take care: this reads like a scam. Do not send money, codes or passwords."),
    Note.PICTURE_NOT_VERIFIED: phrase("I read only the text. The picture itself was not verified, and may be faked."),
    Note.PICTURE_WITHOUT_TEXT: phrase("I found no text that I can read in the picture, and I cannot verify pictures."),
    Note.PICTURE_UNREADABLE: phrase("I could not open the picture. Send it again as a photo, or type the claim."),
    Note.PICTURES_DECLINED: phrase("This server cannot read pictures now. Type the claim and I will check it."),
    Note.MEDIA_NOT_READ: phrase("I read only the text. I cannot check voice, video or files."),
}
