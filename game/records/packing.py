"""A record as it is stored: its JSON, compressed. So it holds whatever a `Record` can."""

import zlib

import msgspec

from game.records.record import Record
from game.rules import Refusal

# Stored records cannot be read without these, so they must never change.
_BETWEEN_MOVES, _SHORT = b'"},{"move":"', b"\1"  # JSON has no control character of its own
_USUAL_WORDS = (
    b'"comment_before":"","glyphs":[1],"variations":[[{"move":"","comment":"[%eval 0.] [%clk 0:0'
    b'"Annotator":"","PlyCount":"","EventDate":"","UTCDate":"","UTCTime":"","WhiteRatingDiff":"'
    b'","BlackRatingDiff":"","TimeControl":"","Termination":"Normal","Opening":"https://lichess.org/'
    b'{"game":"xiangqi","start_fen":"rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR'
    b' w - - 0 1","Red":"","RedTeam":"","BlackTeam":"","ECCO":"'
    b'{"game":"chess","start_fen":"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",'
    b'"plies":[{"move":""}],"result":"1/2-1/2","tags":{"Event":"?","Site":"?","Date":"????.??.??",'
    b'"Round":"?","White":"","Black":"","WhiteElo":"2","BlackElo":"2","ECO":""},"comment":""}'
)
_decoder = msgspec.json.Decoder(Record)


def pack(record: Record) -> bytes:
    text = msgspec.json.encode(record).replace(_BETWEEN_MOVES, _SHORT)
    packer = zlib.compressobj(memLevel=4, zdict=_USUAL_WORDS)
    return packer.compress(text) + packer.flush()


def unpack(packed: bytes) -> Record:
    try:
        text = zlib.decompressobj(zdict=_USUAL_WORDS).decompress(packed)
        return _decoder.decode(text.replace(_SHORT, _BETWEEN_MOVES))
    except (zlib.error, msgspec.DecodeError) as error:
        raise Refusal("game-damaged") from error
