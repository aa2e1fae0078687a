"""Debian's Firefox and WebKit, through WebDriver, since Playwright drives only its own builds."""

import os
import subprocess
from contextlib import contextmanager

import requests

from tests.services import Service
from tests.support import required_program
from tools.server import free_port, wait_until

NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));"""


class Browser:
    def __init__(self, session):
        self.session = session

    def send(self, command, **body):
        reply = requests.post(f"{self.session}/{command}", json=body, timeout=300)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def evaluate(self, script, *arguments):
        return self.send("execute/sync", script=script, args=arguments)

    def find(self, selector):
        """Waits until it is there and shown."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((each) => each.getClientRects().length && !each.matches(":disabled"))"""
        return wait_until(lambda: self.evaluate(script, selector), seconds=60)

    def text(self, selector):
        return self.evaluate("return arguments[0].textContent", self.find(selector))

    def type(self, selector, text):
        (element,) = self.find(selector).values()
        self.send(f"element/{element}/value", text=text)

    def drag(self, *selectors):
        """Press on the first, and let go on the last."""
        elements = [self.find(each) for each in selectors]
        self.evaluate("arguments[0].scrollIntoView({block: 'nearest'})", elements[0])
        wait_until(lambda: not self.evaluate("return document.querySelector('.shielded')"))
        first, *rest = ({"type": "pointerMove", "origin": at, "x": 0, "y": 0} for at in elements)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.send("actions", actions=[mouse])

    def click(self, selector):
        self.drag(selector)


@contextmanager
def firefox(folder):
    driver = required_program("geckodriver", advice="conda-forge has it, and .ci/run shows how.")
    options = {
        "binary": os.path.realpath(required_program("firefox-esr")),
        "args": ["-headless"],
        "prefs": {"network.dns.disabled": True, "network.proxy.type": 0},  # it calls nobody else
    }
    with _session([driver], {"moz:firefoxOptions": options}, {"HOME": str(folder)}) as browser:
        yield browser


@contextmanager
def webkit(folder):
    driver = required_program("WebKitWebDriver", "webkit2gtk-driver")
    command = [required_program("Xvfb", "xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment = {
                "DISPLAY": f":{screen.stdout.readline().strip()}",
                "HOME": str(folder),
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no GPU
            }
            with _session([driver], {}, environment) as browser:
                yield browser
        finally:
            screen.terminate()


@contextmanager
def _session(driver, capabilities, environment):
    port = free_port()
    command = [*driver, "--host=127.0.0.1", f"--port={port}"]
    with Service(command, port, env=os.environ | environment):
        url = f"http://127.0.0.1:{port}"
        opened = Browser(url).send("session", capabilities={"alwaysMatch": capabilities})
        session = f"{url}/session/{opened['sessionId']}"
        try:
            yield Browser(session)
        finally:
            requests.delete(session, timeout=60)
