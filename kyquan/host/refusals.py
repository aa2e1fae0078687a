from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "site-name-length": marked("A site's name has at most %(most)s characters."),
        "not-a-backup": marked(
            "That file is not a whole Kỳ Quán backup. Nothing was changed. Choose the .db file"
            " that you downloaded."
        ),
        "backup-too-new": marked(
            "A newer Kỳ Quán made that backup. Upgrade this one first. Nothing was changed."
        ),
        "backup-holds-nobody": marked(
            "That file was copied from a running site, and holds nobody. Download a backup from"
            " that site instead. Nothing was changed."
        ),
    },
    403: {
        "not-host": marked("Only a host may do this."),
        "host-link-used": marked("That link has been used, or is too old."),
    },
    404: {
        "backup-not-found": marked("That backup is no longer here."),
    },
    409: {
        "adapter-gone": marked("This computer no longer has that address."),
        "needs-password": marked("That is only for an account with a password."),
        "not-on-yourself": marked("You cannot do that to your own account here."),
        "host-is-banned": marked("Lift the ban first."),
        "cannot-stop": marked("This site has several servers. Stop them where they were started."),
        "cannot-restore": marked(
            "A site with PostgreSQL or Redis is restored with the command “kyquan restore”."
        ),
    },
    413: {
        "no-room-for-backup": marked("The disk has no room for that. Nothing was changed."),
    },
    503: {
        "backup-failed": marked(
            "The backup could not be made or read. Nothing was changed. See the recent errors."
        ),
    },
}
