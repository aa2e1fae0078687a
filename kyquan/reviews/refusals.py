from kyquan.web.i18n import marked

REFUSALS = {
    404: {
        "no-review": marked("This game has not been reviewed."),
        "no-such-fault": marked("The review marks no mistake at that move."),
    },
    409: {
        "game-not-over": marked("A game can be reviewed once it is over."),
        "review-not-done": marked("The review has not finished yet."),
        "record-changed": marked("This record’s moves have changed. Load the page again."),
        "nothing-to-review": marked("This game has no moves to review."),
    },
    429: {
        "too-many-reviews": marked(
            "You are waiting for %(most)s reviews. Ask again when one has finished."
        )
    },
}
