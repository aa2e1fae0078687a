from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "not-yourself": marked("Choose someone other than yourself."),
    },
    403: {
        "kept-apart": marked("You and this person cannot play or chat with each other."),
    },
    404: {
        "person-not-found": marked("There is no such person."),
    },
    429: {
        "list-full": marked("That list already has %(most)s people. Remove someone first."),
    },
}
