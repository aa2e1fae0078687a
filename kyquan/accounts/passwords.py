"""Password hashes. They are computed in a real thread, so that no game waits for one."""

import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from gevent.threadpool import ThreadPool

from game.rules import Refusal

MIN_LENGTH, MAX_LENGTH = 8, 256

_hasher = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)  # argon2id


@cache
def _threads() -> ThreadPool:
    """Each hash needs 19 MB, so a class that registers together takes turns."""
    return ThreadPool(2)


def new_hash(password: str) -> str:
    if not MIN_LENGTH <= len(password) <= MAX_LENGTH:
        raise Refusal("password-length", least=MIN_LENGTH, most=MAX_LENGTH)
    return str(_threads().apply(_hasher.hash, (_encoded(password),)))


def matches(password_hash: str, password: str) -> bool:
    def verify() -> bool:
        try:
            return _hasher.verify(password_hash, _encoded(password))
        except VerificationError:
            return False

    return bool(_threads().apply(verify))


def _encoded(password: str) -> bytes:
    # Keyboards differ in how they compose Vietnamese accents.
    return unicodedata.normalize("NFC", password).encode(errors="surrogatepass")
