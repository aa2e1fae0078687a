"""Ways to become a host, for tests."""

import re

from kyquan.cli import greeting

PASSWORD = "long enough"


def new_secret(settings):
    return greeting.host_link(settings, "").partition("#")[2]


def host_of(app):
    client = app.test_client()
    secret = new_secret(app.extensions["kyquan"].settings)
    assert client.post("/api/host/enter", json={"secret": secret}).status_code == 200
    return client


def person(app, name, *, is_guest=False):
    client = app.test_client()
    route = "/api/guest" if is_guest else "/api/register"
    client.id = client.post(route, json={"name": name, "password": PASSWORD}).json["id"]
    return client


def upload(host, data):
    token = re.search('data-token="(.+?)"', host.get("/host").text)[1]
    headers = {"X-CSRFToken": token, "Accept": "application/json"}
    return host.post("/host/backups", data=data, headers=headers)
