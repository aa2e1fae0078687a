from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "no-hint": marked("Hints are for your own turn against the computer."),
    },
    409: {
        "computer-unavailable": marked("The computer is not ready. Try again in a moment."),
        "engine-failed": marked("The engine cannot start. Tell the host: %(cause)s"),
    },
}
