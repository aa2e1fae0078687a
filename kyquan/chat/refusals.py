from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "chat-length": marked("A message has 1 to %(most)s characters."),
    },
    403: {
        "class-chat-off": marked("Your teacher has not turned the chat on."),
    },
}
