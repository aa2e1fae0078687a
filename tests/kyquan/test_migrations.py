"""Three migrations call the application, so an edit there could change what they write.

If the first test fails, sites that have been upgraded hold the old values. Give those migrations
their own copy of the old code, and add a migration that brings the values up to date.
"""

import hashlib
import json
import re
import sqlite3
from contextlib import closing

import msgspec

from game.records.packing import unpack
from game.rules import Refusal
from kyquan.db import schema
from tests.kyquan.test_released_data import RELEASED, write_site
from tests.support import CHESS
from tools.environment import ROOT

# Long enough for both kinds of bucket in the position index.
MOVES = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5 a4b3 d7d6 c2c3 e8g8"
TAGS = {"Event": "Giải trẻ", "White": "Đỗ, Hà", "Black": "Bình", "Date": "2024.03.31"}
LONG = {"game": "chess", "start_fen": CHESS.start_fen, "result": "0-1", "tags": TAGS}
LONG["plies"] = [{"move": each} for each in MOVES.split()]
QUERIES = {
    "users": "SELECT id, login_key, plain_key, look, search_key FROM users",
    "collections": "SELECT * FROM collections",
    "library": "SELECT * FROM library",
    "name_words": "SELECT * FROM name_words",
    "position_lists": "SELECT collection_id, bucket, shelf, hex(entries) FROM position_lists",
    "position_counts": "SELECT * FROM position_counts",
}


def readable(value):
    """Versions of zlib differ in how they pack, so a record counts by what it unpacks to."""
    if not isinstance(value, bytes):
        return value
    try:
        return hashlib.sha256(msgspec.json.encode(unpack(value))).hexdigest()[:16]
    except Refusal:
        return value.decode()


def written(file):
    write_site(file)
    with closing(sqlite3.connect(file)) as connection, connection:
        rows = [("long", json.dumps(LONG)), ("damaged", "{cut off")]
        connection.executemany("INSERT INTO records VALUES (NULL, 2, ?, ?)", rows)
        connection.execute("INSERT INTO users (name, login_key) VALUES ('Đ0àn Ⅰ', 'đ0àn i')")
    with schema.opened_for_copying(file) as engine, engine.begin() as connection:
        schema.migrate(connection, "0016")
        return sorted(
            "|".join(map(str, [table, *map(readable, row)]))
            for table, query in QUERIES.items()
            for row in connection.exec_driver_sql(query)
        )


def test_they_write_what_they_wrote_when_they_were_made(tmp_path):
    assert written(tmp_path / "site.db") == (RELEASED / "0016.txt").read_text("utf-8").splitlines()


def test_no_other_migration_calls_the_application():
    files = (ROOT / "migrations/versions").glob("*.py")
    calls = re.compile(r"^\s*(from|import) (kyquan|game)\b", re.MULTILINE)
    found = {each.name[:4] for each in files if calls.search(each.read_text("utf-8"))}
    assert found == {"0009", "0011", "0016"}
