from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "unreadable-file": marked("The file cannot be opened: %(cause)s"),
        "collection-name": marked("Give the collection a name."),
        "bad-date": marked("“%(text)s” is not a date. Write it like 2024 or 2024-03-31."),
        "too-many-to-order": marked(
            "Only a collection of up to %(most)s games can be put in order."
        ),
    },
    403: {
        "host-shares-with-site": marked("Only a host can share with the whole site."),
        "pupil-cannot-share": marked(
            "Your games stay in your class. Ask your teacher to share them."
        ),
    },
    429: {
        "too-many-imports": marked("%(most)s of your files are waiting. Let some of them finish."),
    },
}
