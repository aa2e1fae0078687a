"""What the words around a game's moves can say: a result, a player's name, or nothing."""

import re
import unicodedata

from game.names import without_accents
from game.records.cues import is_supposing
from game.records.tokens import located

_FIRST = "(?:ben |quan )?(?:do|trang|tien|di tien|di truoc)|white|red|[红紅]先?方?"
_SECOND = "(?:ben |quan )?(?:den|xanh|hau|di hau|di sau)|black|黑先?方?"
_WINS = " ?(?:(?:da |gianh )?(?:chien )?thang(?: cuoc| co| van| cuc)?|wins|won|[胜勝])"
_LOSES = (
    " ?(?:(?:da |xin |chiu |nhan |danh )*(?:thua(?: cuoc| co)?|dau hang)|buong co|het gio"
    "|bi chieu (?:bi|het)|resign(?:s|ed)|lost|loses|[负負]|[认認][输輸])"
)
_DRAW = (
    "(?:(?:hai|2) ben |van (?:co|dau) |co )?(?:dong y |thoa thuan |chap nhan )?(?:hoa|hue)"
    "(?: co| cuoc| nhau| cuc)?|draw(?:n| agreed)?|[红紅]?先?和[棋局]?"
)
_SAID = {
    "1-0": f"(?:{_FIRST}){_WINS}|(?:{_SECOND}){_LOSES}",
    "0-1": f"(?:{_SECOND}){_WINS}|(?:{_FIRST}){_LOSES}",
    "1/2-1/2": _DRAW,
}
_LEAD_IN = (
    "(?:(?:ket qua|ket thuc|den day|toi day|cuoi cung|chung cuoc|va|result|and|结果|結果)[ :,]*)*"
)
_HOW = (
    r"(?: (?:(?:sau|after) \d+ (?:nuoc(?: di| co)?|hiep|moves)|(?:o|tai) nuoc (?:thu )?\d+"
    r"|on time|by \w+|(?:vi|do) [a-z ]+))?"
)
_SIDE = "đỏ|trắng|white|red|đen|xanh|black"
_RESIGNS = re.compile(
    rf"(?:^|, |đây )(?:bên )?({_SIDE}) (?:(?!\b(?:{_SIDE})\b).)*"
    r"(?<!không )(?<!chưa )(?<!sẽ )(?<!muốn )(?:(?:xin|chịu|nhận) thua|đầu hàng|buông cờ|resigned"
    r"|resigns)\W*$"
)
# People and places that, without their accents, read as results.
_NAME = re.compile(r"^\W*(?:Hoa|H[uU][eệế]|Họa|Hóa|[Cc]ô \w+|(?:Tiến|Đỗ|Trang|Hậu) Thắng)\W*$")
_IN_TITLE = re.compile(r"\w \(?((?i:tiên|hậu) (?i:thắng|thua|hòa|hoà))\)? (\w)")
_FIGURES = {"1-0": "1-0|W", "0-1": "0-1|L", "1/2-1/2": "(1[/⁄]2|½|0[.,]5)(-.+)?|D", "*": r"\*"}

_HEADINGS = {
    "White": "(?:ben |quan )?trang|white",
    "Red": _FIRST,
    "Black": _SECOND,
    "Event": "giai(?: dau)?|su kien|event|[赛賽]事",
    "Site": "dia diem|site|地[点點]",
    "Result": "ket qua|result|结果|結果",
}
_LABEL = re.compile(
    r"(?:^|\t| {2,}|[-|,;/]|\bvs\b\.?)\s*([^\W\d][\w ]{0,14}?)\s*(?:\([^()]{1,20}\))?\s*:"
    r"|\s(\w{1,5})\s*:"
)
_MOST_NAME_WORDS = 12

_FILLER = re.compile(
    r"\W+|(?:đỏ|đen|xanh|trắng|tiên|hậu|white|black|red|[红紅黑]方?|nước|hiệp|move|n|tn|ch|check"
    r"|mate|chiếu|\d[\d.:]*[sm])\W*",
    re.IGNORECASE,
)


def result_in(text: str) -> str | None:
    """The result that a text states, and nothing else, in figures or in words."""
    compact = re.sub(r"\s", "", text).replace(":", "-").rstrip(".。!")
    if figures := next(
        (key for key, said in _FIGURES.items() if re.fullmatch(said, compact)), None
    ):
        return figures
    words = " ".join(without_accents(text).split()).strip(" .。!-=>*()[]")
    shape = f"{_LEAD_IN}(?:{{}}){_HOW}"
    return next((key for key, it in _SAID.items() if re.fullmatch(shape.format(it), words)), None)


def result_stated(words: str) -> str | None:
    """The same in running text, where a lone letter or a person's name states none."""
    return result_in(words) if len(words) > 1 and not _NAME.match(words) else None


def result_ending(text: str) -> str | None:
    """The result with which a line of words ends, if that stands as a sentence of its own."""
    text = unicodedata.normalize("NFC", text[-300:])
    sentence = re.split(r"[.。!](?=\s*\w)", text)[-1].strip()
    if (resigns := _RESIGNS.search(sentence.lower())) and not is_supposing(sentence):
        return result_in(f"{resigns[1]} thua")
    last = re.split(r"\((?=\D)", sentence)[-1]
    is_score = re.search(r"\d\s?[-:/⁄]|½|^\W*\d", last)
    return None if is_score or is_supposing(text[: text.rfind(last)]) else result_stated(last)


def result_in_title(title: str) -> str | None:
    """As in "An (tiên thắng) Bình", where An moved first and won."""
    found = _IN_TITLE.search(unicodedata.normalize("NFC", title))
    if not (found and found[2].isupper()):
        return None
    return result_in(found[1]) or "1/2-1/2"


def headings_in(line: str) -> dict[str, str]:
    """Tags from a line such as "Đỏ: An - Đen: Bình"."""
    line = unicodedata.normalize("NFKC", line[:300]).strip()
    labels = [
        (found, tag) for found in _LABEL.finditer(line) if (tag := _tag_for(found[1] or found[2]))
    ]
    ends = [found.start() for found, _ in labels[1:]] + [len(line)]
    values = {
        tag: line[found.end() : end].strip(" .")
        for (found, tag), end in zip(labels, ends, strict=False)
    }
    is_name = all(_fits(tag, value) for tag, value in values.items())
    return values if labels and labels[0][0].start() == 0 and is_name else {}


def _fits(tag: str, value: str) -> bool:
    words = re.sub(r"\(.*\)", "", value).split()
    if tag == "Result" or not words:
        return tag == "Result"
    is_sentence = words[-1].islower() or any(each.kind == "move" for _, each in located(value))
    is_player = tag in ("White", "Red", "Black")
    return len(words) <= _MOST_NAME_WORDS and not (
        value[0].islower() or (is_player and is_sentence)
    )


def _tag_for(label: str) -> str | None:
    plain = without_accents(label)
    return next((tag for tag, said in _HEADINGS.items() if re.fullmatch(said, plain)), None)


def is_filler(word: str) -> bool:
    """Whether a lone word among moves, such as the side's name, leaves them a list of moves."""
    return bool(_FILLER.fullmatch(word))
