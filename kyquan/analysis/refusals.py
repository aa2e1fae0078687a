from kyquan.web.i18n import marked

REFUSALS = {
    404: {
        "nothing-to-guess": marked("There is no move to guess here."),
    },
}
