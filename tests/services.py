"""PostgreSQL, Redis and nginx, each started on loopback for the tests alone."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.support import required_program
from tools.environment import ROOT
from tools.server import free_port, wait_until


class Service:
    def __init__(self, command, port, **options):
        self.command, self.port, self.options = [str(word) for word in command], port, options

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.process = subprocess.Popen(self.command, stdout=subprocess.DEVNULL, **self.options)
        wait_until(self._is_listening)

    def stop(self):
        self.process.send_signal(2)  # which each takes as "stop now"
        self.process.wait(30)

    def _is_listening(self):
        assert self.process.poll() is None, f"{self.command[0]} did not start"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0


class Postgres:
    def __init__(self, port):
        self.url, self.numbers = f"postgresql://kyquan@127.0.0.1:{port}", count()

    def new_database(self):
        name = f"test{next(self.numbers)}"
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{self.url}/{name}"

    def is_ready(self):
        try:
            psycopg.connect(f"{self.url}/postgres").close()
        except psycopg.OperationalError:
            return False
        return True


@contextmanager
def postgres():
    programs = Path(required_program("initdb", package="postgresql")).resolve().parent
    with tempfile.TemporaryDirectory() as folder:
        options = {"cwd": folder, "stderr": subprocess.DEVNULL}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(folder, "nobody")
            options["user"] = "nobody"
        create = [programs / "initdb", "--no-sync", "--username=kyquan", "--encoding=UTF8", "data"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        port = free_port()
        serve = [programs / "postgres", "-D", "data", "-F", "-h", "127.0.0.1", "-k", "", "-p", port]
        with Service(serve, port, **options):
            running = Postgres(port)
            wait_until(running.is_ready)
            yield running


def redis(folder):
    port = free_port()
    options = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", folder]
    return Service([required_program("redis-server"), *options], port)


def nginx(folder, server_ports):
    """The configuration that we ship, with this machine's ports and a certificate made here."""
    port, certificate, key = free_port(), folder / "fullchain.pem", folder / "privkey.pem"
    sign = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    command = [required_program("openssl"), *sign.split(), "-keyout", key, "-out", certificate]
    subprocess.run(command, check=True, capture_output=True)
    site = (ROOT / "deploy/nginx.conf").read_text(encoding="utf-8")
    for old, new in {
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        ":8000;": f":{server_ports[0]};",
        "# server 127.0.0.1:8001;": f"server 127.0.0.1:{server_ports[1]};",
        "/etc/letsencrypt/live/chess.example.org": str(folder),
        "client_max_body": "add_header X-Upstream $upstream_addr; client_max_body",
    }.items():
        assert old in site
        site = site.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}}"
        f" http {{ access_log off; {scratch}\n{site} }}",
        encoding="utf-8",
    )
    options = ["-p", folder, "-c", "nginx.conf", "-e", "nginx.log"]
    return Service([required_program("nginx"), *options], port)
