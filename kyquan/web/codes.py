"""Random ids and secrets that a person can read out and type."""

import re
import secrets

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is easily misread; 4.95 bits each


def random_code(length: int) -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(length))


def is_code(text: str) -> bool:
    """Ask before a query: a database raises an error on a NUL or on half a character."""
    return bool(re.fullmatch("[a-z0-9]+", text))


def typed_code(typed: str) -> str:
    """From a code with any spacing and case, or from a whole link that ends in one."""
    return re.sub("[^a-z0-9]", "", typed.rpartition("#")[2].lower())
