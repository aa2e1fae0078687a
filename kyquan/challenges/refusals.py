from kyquan.web.i18n import marked

REFUSALS = {
    403: {
        "not-invited": marked("This seat is kept for someone else."),
    },
    409: {
        "challenge-gone": marked("That challenge is no longer open."),
    },
}
