"""The sentence and the HTTP status for each refusal of an arena."""

from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "arena-full": marked("An arena takes up to %(most)s players."),
        "arena-player-not-found": marked("That player is not in the arena."),
        "too-many-arenas": marked("An account keeps up to %(most)s arenas. Delete an old one."),
        "too-many-running-arenas": marked("An account runs up to %(most)s arenas at once."),
    },
    403: {
        "arena-needs-account": marked("Log in or register to run an arena."),
        "not-arena-organiser": marked("Only the organiser can change an arena."),
        "arena-closed": marked("Entries are closed. Ask the organiser."),
        "arena-removed": marked("The organiser has removed you from this arena."),
    },
    404: {"arena-not-found": marked("There is no arena with that code.")},
    409: {
        "arena-over": marked("The arena is over."),
        "arena-not-started": marked("The arena has not started."),
        "arena-needs-two": marked("An arena needs two players to start."),
        "arena-time-passed": marked("The arena has already run for longer than that."),
    },
}
