"""The sentence and the HTTP status for each refusal of a tournament."""

from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "not-in-tournament": marked("That is not allowed in a tournament game."),
        "swiss-rounds": marked("Choose %(least)s to %(most)s rounds."),
        "player-name-length": marked("“%(name)s” is not a name of 1 to %(most)s characters."),
        "event-full": marked("This kind of tournament takes up to %(most)s players."),
        "too-many-events": marked(
            "An account keeps up to %(most)s tournaments. Delete an old one."
        ),
        "board-not-found": marked("That round has no such board."),
        "board-is-bye": marked("A bye takes no result."),
        "entrant-not-found": marked("That player is not in the tournament."),
        "section-not-found": marked("Choose one of the tournament's sections."),
        "sections-alike": marked("Two sections cannot have the same name or number."),
        "section-chain": marked("%(section)s can only play with a section that is paired itself."),
        "section-needs-rounds": marked("%(section)s is a Swiss, so it needs a number of rounds."),
        "club-length": marked("“%(club)s” is too long: a school or club has %(most)s characters."),
        "bad-birth-date": marked("No year of birth can be read in “%(text)s”, for %(name)s."),
        "byes-need-swiss": marked("Only a Swiss gives points for a round that is not played."),
        "bye-not-possible": marked("That player cannot have a bye in round %(round)s."),
        "bad-seating": marked("Each player who is present needs just one seat. Check %(name)s."),
        "too-many-byes": marked("A round of a Swiss can have only one player with no opponent."),
        "helper-not-found": marked("No one account is called %(name)s. A helper registers first."),
        "too-many-helpers": marked("A tournament can have up to %(most)s helpers."),
        "trf-no-players": marked("This is not a TRF file: no line begins with 001."),
        "trf-columns": marked(
            "Line %(line)s: “%(text)s” does not belong in columns %(first)s to %(last)s."
        ),
        "trf-number-twice": marked("Line %(line)s: the starting rank %(number)s is used twice."),
        "trf-no-opponent": marked(
            "Line %(line)s: the opponent in round %(round)s, %(number)s, is no other player."
        ),
        "trf-disagreement": marked(
            "Line %(line)s: round %(round)s does not agree with the opponent's, on line %(other)s."
        ),
        "trf-result-missing": marked(
            "Line %(line)s: round %(round)s has no result, though a later round is paired."
        ),
        "trf-points": marked(
            "Line %(line)s: it gives %(said)s points, but the results add up to %(found)s."
        ),
        "trf-players-missing": marked(
            "Line %(line)s: it gives %(said)s players, but the file has %(found)s."
        ),
        "trf-rounds": marked("Line %(line)s: the number of rounds must be %(least)s to %(most)s."),
        "trf-too-many-rounds": marked("Line %(line)s: it has more than %(most)s rounds."),
        "trf-unsupported": marked(
            "Line %(line)s: team matches, accelerated pairings and forbidden pairs"
            " are not supported."
        ),
    },
    403: {
        "organiser-needs-account": marked("Log in or register to run a tournament."),
        "not-organiser": marked("Only the organiser can change a tournament."),
        "own-result": marked("Ask someone else to enter the result of your own game."),
        "entries-closed": marked("Entries are closed. Ask the organiser."),
    },
    404: {"event-not-found": marked("There is no tournament with that code.")},
    409: {
        "name-in-event": marked("Someone called %(name)s is already in the tournament."),
        "which-entrant": marked(
            "Several on the list have a name like that: %(names)s. Find yours."
        ),
        "last-round-begun": marked("The last round has begun, so it is too late to join."),
        "already-playing": marked("That person already plays here as %(name)s."),
        "entrant-has-played": marked("A player who has been paired can only be withdrawn."),
        "entrant-cannot-move": marked("A player who has been paired stays with their opponents."),
        "sections-too-late": marked("Sections must be set up before the first round."),
        "section-has-begun": marked(
            "%(section)s has begun, so it must stay, and go on being paired as it was."
        ),
        "section-not-ready": marked("%(section)s: %(cause)s"),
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
    },
}
