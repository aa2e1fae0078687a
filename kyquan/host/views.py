from kyquan.computer.views import EngineState
from kyquan.db.shelf import Kind
from kyquan.web.addresses import AdapterKind
from kyquan.web.wire import Wire


class HostAdapter(Wire):
    name: str
    address: str
    kind: AdapterKind


class HostJoining(Wire):
    url: str | None  # None if no other device can reach the server
    is_public: bool  # the operator has set the address
    adapters: list[HostAdapter]
    picked: str | None  # the address of the adapter that the host chose
    devices: int
    last_device_at: int | None


class LoggedError(Wire):
    at: int
    text: str
    details: str
    times: int


class ShelvedBackup(Wire):
    name: str
    kind: Kind
    made_at: int
    size: int


class BackupContents(Wire):
    name: str
    last_used_at: int | None
    people: int
    games: int
    people_now: int
    games_now: int


class HostOverview(Wire):
    joining: HostJoining
    site_name: str
    is_registration_open: bool
    people_here: int
    games_in_play: int
    engines: list[EngineState]
    data_bytes: int
    backup_bytes: int
    free_bytes: int | None
    errors: list[LoggedError]
    backups: list[ShelvedBackup]
    has_backup_failed: bool


class HostedPerson(Wire):
    id: int
    name: str
    guest: bool
    pupil: bool  # they count as a guest too, having no account
    has_password: bool
    is_banned: bool
    is_host: bool


class HostedPeople(Wire):
    people: list[HostedPerson]
    more: bool


class HostedMessage(Wire):
    id: int
    game_id: str
    user_id: int
    name: str
    text: str
    may_see_person: bool  # being a host opens no class
    may_see_game: bool


class HostedMessages(Wire):
    messages: list[HostedMessage]
    more: bool


class RemovedMessage(Wire):
    id: int


class QrCode(Wire):
    qr: str
