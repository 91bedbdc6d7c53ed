"""What the bots say outside a verdict."""

HELP = """\
Forward or paste a post that you doubt. I look for a published fact-check, or else read search results \
until I am sure enough, and I show you what I read.

Try sending me this:
We only use ten percent of our brains.

❌ false · ✅ true · ⚠️ partly true or misleading
❔ unverified: I could not settle it, which does not make it true.

I read English text and captions. When I know no fact-check, the claim goes to search providers, \
without your name. I can be wrong, so open the sources."""

FAILED = "Something went wrong on my side, so this post was not checked. Please send it again in a minute."
NO_TEXT = "I can read text and captions, but not pictures, voice or video. Type the claim and I will check it."

HELPFUL_BUTTON = "👍 Helpful"
WRONG_BUTTON = "🚩 This is wrong"
THANKS_FOR_HELPFUL = "Thank you."
THANKS_FOR_FLAG = "Thank you. Your flag is saved for the maintainers."
VOTE_NOT_SAVED = "I could not save that vote."
