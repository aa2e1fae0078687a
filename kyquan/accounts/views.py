from kyquan.web.wire import Wire


class Me(Wire):
    id: int
    name: str
    guest: bool


class DeviceLink(Wire):
    link: str
    code: str
    qr: str  # a data: address, since the address of a picture would be logged
