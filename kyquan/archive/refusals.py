from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "comment-too-long": marked("A comment may have up to %(most)s characters. Shorten it."),
    },
    403: {
        "not-your-collection": marked("Only its owner can change this collection."),
    },
    404: {
        "collection-not-found": marked("There is no such collection, or it is no longer shared."),
        "nothing-to-export": marked("There is no game to download yet."),
    },
    413: {
        "too-many-collections": marked(
            "You may have up to %(most)s collections. Delete some, or move their games together."
        ),
        "records-full": marked(
            "Your records fill the %(most)s MB that you may keep. Delete some to make room."
        ),
        "guest-records-full": marked(
            "Your records fill the %(most)s MB that a guest may keep. Register to keep more."
        ),
    },
    429: {
        "stored-too-much-today": marked(
            "Too much has been stored from your network today. Log in, or go on tomorrow."
        ),
    },
}
