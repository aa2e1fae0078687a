"""The sentence and the HTTP status for each refusal of a tournament."""

from kyquan import refusals
from kyquan.i18n import marked

_BY_STATUS = {
    400: {
        "not-in-tournament": marked("That is not allowed in a tournament game."),
        "swiss-rounds": marked("Choose %(least)s to %(most)s rounds."),
        "player-name-length": marked("“%(name)s” is not a name of 1 to %(most)s characters."),
        "list-too-long": marked("A list may have up to %(most)s lines."),
        "event-full": marked("This kind of tournament takes up to %(most)s players."),
        "too-many-events": marked(
            "An account keeps up to %(most)s tournaments. Delete an old one."
        ),
        "board-not-found": marked("That round has no such board."),
        "board-is-bye": marked("A bye takes no result."),
        "entrant-not-found": marked("That player is not in the tournament."),
    },
    403: {
        "organiser-needs-account": marked("Log in or register to run a tournament."),
        "not-organiser": marked("Only the organiser can change a tournament."),
        "entries-closed": marked("Entries are closed. Ask the organiser."),
    },
    404: {"event-not-found": marked("There is no tournament with that code.")},
    409: {
        "name-in-event": marked("Someone called %(name)s is already in the tournament."),
        "already-playing": marked("That person already plays here as %(name)s."),
        "entrant-has-played": marked("A player who has been paired can only be withdrawn."),
        "no-claim": marked("That request is no longer open."),
        "event-finished": marked("The tournament is over."),
        "too-few-players": marked("A round needs at least two players who are present."),
        "round-unfinished": marked("These boards need a result or a forfeit first: %(boards)s."),
        "round-has-results": marked("A round that has results cannot be cancelled."),
        "not-latest-round": marked("That is not the current round."),
        "board-finished": marked("That board already has a result."),
        "board-needs-screens": marked("Both players must join from a phone or a computer first."),
        "no-legal-pairing": marked(
            "No legal pairing exists: an opponent or a bye would repeat, or someone would have"
            " one colour too often. Nothing was changed. Add a player, or end the tournament."
        ),
        "only-absent-left": marked(
            "Every remaining game needs someone who is marked absent. Nothing was changed."
        ),
        "pairing-failed": marked("The round could not be paired just now. Try again."),
    },
}


def register() -> None:
    for status, messages in _BY_STATUS.items():
        refusals.add(status, messages)
