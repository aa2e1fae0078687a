"""The 960 starts, in Scharnagl's numbering. Standard chess is number 518."""

from itertools import combinations

_KNIGHTS = list(combinations(range(5), 2))


def _back_rank(number: int) -> str:
    number, light_bishop = divmod(number, 4)
    number, dark_bishop = divmod(number, 4)
    knights, queen = divmod(number, 6)
    # Each is counted among the squares that are free when it is placed, so the last comes first.
    rank = list("rkr")
    for place in _KNIGHTS[knights]:
        rank.insert(place, "n")
    rank.insert(queen, "q")
    for file in sorted((2 * light_bishop + 1, 2 * dark_bishop)):
        rank.insert(file, "b")
    return "".join(rank)


STARTS = tuple(
    f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/{rank.upper()} w KQkq - 0 1"
    for rank in map(_back_rank, range(960))
)
