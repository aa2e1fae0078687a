from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "game-without-puzzles": marked("This game has no puzzles."),
        "no-fen-or-solution": marked("A puzzle needs a FEN and the moves of its solution."),
        "puzzle-rating": marked("“%(text)s” is not a rating from 1 to %(most)s."),
        "solution-length": marked(
            "After the opponent's move, a solution has an odd number of moves, up to %(most)s."
        ),
    },
    404: {"puzzle-not-found": marked("There is no such puzzle.")},
}
