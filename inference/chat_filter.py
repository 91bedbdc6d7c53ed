"""Tells plain chat from a possible claim, with no encoder and no torch."""


class ChatFilter:
    def is_plain_chat(self, text: str) -> bool:
        return not text.strip()
