from kyquan.web.i18n import marked

REFUSALS = {
    409: {
        "nobody-to-pair": marked("Nobody is free. Everyone is away, or already playing."),
        "event-needs-two": marked("Choose at least two pupils."),
        "question-closed": marked("That question is over."),
    },
}
