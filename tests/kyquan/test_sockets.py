import gc
import weakref

from flask import request

from kyquan.factory import create_app
from kyquan.settings import Settings


def test_connecting_and_a_message_are_freed_without_the_garbage_collector(tmp_path):
    app, requests = create_app(Settings(tmp_path)), []
    app.teardown_request_funcs[None].append(
        lambda _error: requests.append(weakref.ref(request._get_current_object()))
    )
    gc.disable()
    try:
        client = app.extensions["kyquan"].sockets.test_client(app)
        assert client.emit("lobby", callback=True)["ok"]
        assert [each() for each in requests] == [None, None]
    finally:
        gc.enable()
    client.disconnect()
