"""What the bots say outside a verdict, in more than one place. Pass each to `say`."""

from bot.core.language import phrase

FAILED = phrase("Something went wrong on my side, so this post was not checked. Please send it again in a minute.")
TRY_AGAIN = phrase("Something went wrong on my side, so that was not saved. Please try again in a minute.")
SET_ASIDE = phrase("I could not check this post, and have set it aside. Type its main claim and I will try that.")
NO_TEXT = phrase(
    "I can read text, links and pictures with text in them, but not voice, video, stickers or files. "
    "Type the claim and I will check it."
)
HOW_TO_CHECK = phrase("Write the claim after /check, or reply to a message with /check.")
CHECKING = phrase("Checking…")
ADMINS_ONLY = phrase("Only this group's admins can do that.")
EXPIRED = phrase("That is too old: I no longer keep it. Send the post again.")
