from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "unknown-handicap": marked("This game has no such handicap."),
        "start-and-fen": marked("Choose a start by its number or by a FEN, not both."),
        "rated-needs-random-start": marked("A rated game begins from a random start."),
        "handicap-and-fen": marked("Choose a handicap or a position, not both."),
        "days-and-clock": marked("Choose a clock or days for each move, not both."),
        "slow-needs-opponent": marked("A slow game is played against another person."),
        "notes-need-slow-game": marked("Only a slow game has notes."),
        "no-strict-room": marked("This game has no strict rooms."),
        "rated-needs-even-terms": marked("A rated game needs the normal start and equal times."),
        "too-many-watched": marked("One connection can follow at most %(most)s games."),
        "waiting-for-opponent": marked("Wait for your opponent to sit down."),
        "not-your-turn": marked("It is not your turn."),
        "stale-move": marked("The position changed before your move arrived."),
        "out-of-time": marked("The time has run out."),
        "not-due": marked("There is still time."),
        "too-late-to-abort": marked("Both sides have moved, so the game cannot be aborted."),
        "too-early-to-claim": marked("Your opponent still has time to come back."),
        "no-claim-without-clock": marked("A game with no clock waits for a player who is away."),
        "no-offer": marked("That offer is no longer open."),
        "already-offered": marked("Your offer is waiting for an answer."),
        "offered-too-soon": marked("Play a few more moves before you ask again."),
        "rematch-asked-once": marked("A rematch can be asked for only once."),
        "no-rematch": marked("There can be no rematch now."),
        "nothing-to-take-back": marked("You have no move to take back."),
        "no-takeback-when-rated": marked("Moves cannot be taken back in a rated game."),
        "no-takeback-after-turning": marked(
            "A move that turned over or took a covered piece cannot be taken back."
        ),
    },
    403: {
        "rated-needs-accounts": marked("A rated game is played between two accounts."),
        "not-seated": marked("You are not playing in this game."),
        "no-help-during-play": marked(
            "The engine cannot help you during a rated or tournament game."
        ),
        "own-slow-game": marked(
            "This is too close to your rated slow game. The engine waits until that ends."
        ),
        "position-in-play": marked(
            "This is from a rated or tournament game in progress. The engine waits until it ends."
        ),
    },
    404: {
        "game-not-found": marked("There is no such game."),
    },
    409: {
        "seat-taken": marked("Someone else took the seat. You can watch."),
        "game-damaged": marked("This game's record is damaged, so it cannot be opened."),
        "game-over": marked("The game is over."),
    },
    429: {
        "too-many-games": marked("You have %(most)s unfinished games. End some of them first."),
    },
}
