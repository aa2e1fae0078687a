from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "no-homework-in-game": marked("Homework can be set in chess and in Xiangqi."),
        "unknown-task": marked("There is no such theme, lesson, step or level."),
        "task-count": marked("Homework has 1 to %(most)s tasks."),
        "too-few-puzzles": marked(
            "There are not enough puzzles of that theme: %(count)s left. Ask for fewer."
        ),
        "no-positions-left": marked(
            "This collection has no more set-up positions of this game. "
            "For a whole game, open it and press “Use as an exercise” at the move that you want."
        ),
        "nothing-to-print": marked(
            "Add a puzzle, a step of the course or a position. Lessons and games need a screen."
        ),
    },
    404: {"homework-not-found": marked("There is no such homework, or it was not set to you.")},
    429: {
        "too-much-homework": marked(
            "A class keeps at most %(most)s sets of homework. Export them, and delete old ones."
        ),
    },
}
