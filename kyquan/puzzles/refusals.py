from kyquan import refusals
from kyquan.i18n import marked


def register() -> None:
    refusals.add(
        400,
        {
            "compressed-file": marked("The file is compressed. Unpack it first."),
            "no-fen-or-solution": marked("A puzzle needs a FEN and the moves of its solution."),
            "puzzle-rating": marked("“%(text)s” is not a rating from 1 to %(most)s."),
            "solution-length": marked(
                "After the opponent's move, a solution has an odd number of moves, up to %(most)s."
            ),
        },
    )
    refusals.add(404, {"puzzle-not-found": marked("There is no such puzzle.")})
