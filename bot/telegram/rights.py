"""What keeps the bot from reading or answering a group."""

from telegram import Bot, ChatMemberAdministrator, ChatMemberRestricted

from bot.core.language import say


async def why_blind(bot: Bot, chat_id: int) -> str:
    own = await bot.get_chat_member(chat_id, bot.id)
    if isinstance(own, ChatMemberAdministrator):
        return ""
    reasons = []
    if not (await bot.get_me()).can_read_all_group_messages:
        reasons.append(
            say(
                "Privacy mode hides this group's messages from me. Make me an admin, with no rights. "
                "Or my owner can send /setprivacy to BotFather and choose Disable: then remove me and add me again."
            )
        )
    rights = own if isinstance(own, ChatMemberRestricted) else (await bot.get_chat(chat_id)).permissions
    if rights and not rights.can_send_messages:
        reasons.append(say("I may not send messages here. Allow it in the group's permissions, or make me an admin."))
    return " ".join(reasons)
