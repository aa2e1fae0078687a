"""Each person's allowance of engine time. Once it is used up, their searches are short."""

_ALLOWANCE_MS = 20 * 60_000
_REGAINED_A_SECOND_MS = 250
_SHORT_MS = 900


class Allowances:
    def __init__(self) -> None:
        self._whole_at: dict[str, float] = {}  # when each will have been regained

    def spend(self, person: str, milliseconds: int, now: float) -> None:
        if person not in self._whole_at:
            self._whole_at = {key: at for key, at in self._whole_at.items() if at > now}
        since = max(self._whole_at.get(person, now), now)
        self._whole_at[person] = since + milliseconds / _REGAINED_A_SECOND_MS

    def longest_search(self, person: str, now: float) -> int:
        owed = max(self._whole_at.get(person, now) - now, 0) * _REGAINED_A_SECOND_MS
        return max(round(_ALLOWANCE_MS - owed), _SHORT_MS)
