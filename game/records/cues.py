"""What the words beside a move say about whether it was played."""

import re
from typing import Literal

# Supposed: "if". Hedged: "not" or "best", which stand before played moves too. Told: "then came".
Cue = Literal["supposed", "hedged", "told", ""]


def _any_of(words: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{words})(?!\w)|{chinese}", re.IGNORECASE)


_CHOICES = (
    r"(?:hai|ba|bốn|\d|các|nhiều|những|mấy|có) (?:cách|lựa chọn|phương án|biến)|hay gặp"
    "|options|choices|alternatives"
)
_SUPPOSING = _any_of(
    r"nếu|neu|(?:^|đỏ|đen|trắng|xanh|không|khong|bạn|ta)\W*n[êe]n|hoặc|hoac|hay là|hay hơn|có thể"
    "|co the|thay vì|thay vi|giả sử|ví dụ|chẳng hạn|đáng lẽ|lẽ ra|đổi lại|tốt hơn|phương án|gợi ý"
    r"|tham khảo|(?<!diễn )biến \w{1,2}(?=:|\s*$)|^\W*sai lầm(?=:| là)|^\W*sau(?: khi)?(?=\s+\d)"
    r"|if|or|instead|better|should|could|would|might|can|alternativ\w*|variation|hint|e\.g"
    rf"|besser|oder|falls|wenn|mieux|mejor|лучше|если|или|{_CHOICES}",
    "如(?!下)|若|改走|或|应|應|宜|可|否则|否則",
)
# These suppose a move in their own line, but may only describe the play on the lines below.
_INTENDING = _any_of(
    "dọa|doạ|(?<!quyết )định|chuẩn bị|thường|tránh|ý đồ|ý tưởng|kế hoạch|sách|lý thuyết"
    r"|threat\w*|intend\w*|prepar\w*|plan\w*|idea|avoid\w*|usual\w*|after",
    "准备|準備",
)
_HEDGING = _any_of("n[êe]n|không|đổi|còn(?! tiếp)|khác|not|also|best", "不")
_TELLING = _any_of(
    r"tiếp|diễn biến|sau đó|rồi|đáp(?! án)|đã|kết thúc|thực chiến|thực tế"
    r"|nước(?: thứ)? \d+|(?:đỏ|đen|trắng) (?:đi|chơi)(?= \D)"
    r"|continu\w+|then|played|replied|answered|followed|ended|went",
    "实战|實戰|接着|接著",
)
_OFFERING = _any_of(_CHOICES, "选择|選擇")
_SENTENCE_END = re.compile(r"(?<![\d.])[.!?]\s|。|\b(?:nhưng|but)\b")
_LEADS_ON = re.compile(
    r"(?i)(?:[:：]|\b(?:có thể|thì|nên|như sau|chẳng hạn|ví dụ)(?: đi| chơi| là)?"
    r"|^\W*(?:phương án|biến|variation) \w{1,2}\W*|^nếu (?:(?!thì)[\w ])+)\s*$"
)
_OR = re.compile(r"(?i)\W*(?:hoặc|hoac|hay là|or|oder)\b|或")
_VERB = re.compile(r"(?i)\W*(?:là|bị|sẽ|cũng|đều|thì|is|was|would|ist)\b")


def cue_before(words: str, earlier: Cue = "", *, is_above: bool = False) -> Cue:
    """Of the sentence that these words leave open. `earlier` is its cue before they began."""
    *ended, sentence = _SENTENCE_END.split(re.sub(r"\([^()]*\)", " ", words))
    earlier = "" if ended else earlier
    if earlier == "supposed" or is_supposing(sentence):
        return "supposed"
    if _INTENDING.search(sentence):
        return "hedged" if is_above else "supposed"
    if _HEDGING.search(sentence.rstrip(", ").rpartition(", ")[2]):
        return "hedged"
    return "told" if earlier == "told" or _TELLING.search(sentence) else ""


def is_supposing(words: str) -> bool:
    return bool(_SUPPOSING.search(words))


def leads_on(line: str) -> bool:
    """Whether a line speaks of the moves under it."""
    return bool(_LEADS_ON.search(line[-60:]))


def offers_choices(line: str) -> bool:
    return bool(_OFFERING.search(line))


def begins_with_or(words: str) -> bool:
    return bool(_OR.match(words))


def begins_with_verb(words: str) -> bool:
    """Whether the move before these words is what their sentence is about."""
    return bool(_VERB.match(words))
