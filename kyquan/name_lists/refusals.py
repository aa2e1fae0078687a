from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "list-too-long": marked("A list may have up to %(most)s lines."),
        "list-too-wide": marked("A list may have up to %(most)s columns."),
        "not-a-list": marked("It cannot be read as a list. Save it as .xlsx or .csv, or paste it."),
    },
}
