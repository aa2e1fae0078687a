from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "bad-exercise": marked("An exercise needs a goal, a position and the moves of an answer."),
        "nothing-to-play": marked("The game is already over in that position."),
        "stale-exercise": marked("Those moves are not from this exercise. Start it again."),
    },
}
