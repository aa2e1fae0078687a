"""How servers tell each other what each holds in memory."""

import secrets

from kyquan.services import services

_THIS_SERVER = secrets.token_hex(8)
_SERVER_LOST_AFTER_SECONDS = 5


def swap(topic: str, own: bytes) -> list[bytes]:
    """Leave this server's list in Redis, and get the others'. One lapses after its server stops."""
    redis, index = services().redis, f"kyquan:{topic}"
    key = f"{index}:{_THIS_SERVER}"
    redis.set(key, own, ex=_SERVER_LOST_AFTER_SECONDS)
    redis.sadd(index, key)
    others = []
    for server in redis.smembers(index) - {key.encode()}:
        if (listed := redis.get(server)) is None:
            redis.srem(index, server)
        else:
            others.append(listed)
    return others
