"""What a real server makes of the bytes on a socket, below the events."""

import json
import socket

import pytest
import requests
import socketio
from websocket import ABNF

from tests.support import open_wire
from tools.server import wait_until


@pytest.fixture
def wire(server):
    opened = open_wire(server, header=["Sec-WebSocket-Extensions: permessage-deflate"])
    yield opened
    opened.shutdown()


def test_a_socket_is_not_given_the_memory_for_compression(wire):
    assert "sec-websocket-extensions" not in wire.getheaders()


def test_messages_that_cannot_be_decoded_are_acknowledged_too(wire):
    acts = [f'["act",{content}]' for content in ("9" * 5000, "[" * 3000 + "]" * 3000, "{")]
    for message in [*acts, "", "[]", "{}", "[[]]", '["connect"]', '["disconnect"]']:
        wire.send(f"427{message}")
        assert wire.recv().startswith('437[{"ok":false')


def test_a_message_with_bytes_in_it_is_acknowledged(server):
    assert server.player("An").call("act", {"id": b"\xff", "type": b""})["error"] == "bad-request"


def test_a_message_may_be_split_inside_a_letter_and_around_a_ping(wire):
    message = '421["watch",{"id":"ờ"}]'.encode()
    wire.send_frame(ABNF.create_frame(message[:-4], ABNF.OPCODE_TEXT, fin=0))
    wire.ping("there?")
    wire.send_frame(ABNF.create_frame(message[-4:], ABNF.OPCODE_CONT))
    assert wire.recv_data(control_frame=True) == (ABNF.OPCODE_PONG, b"there?")
    assert json.loads(wire.recv()[3:])[0]["error"] == "game-not-found"


def test_messages_sent_at_once_are_answered_in_order(wire):
    frames = (ABNF.create_frame(f'42{n}["act",{{}}]', ABNF.OPCODE_TEXT) for n in range(500))
    wire.sock.sendall(b"".join(each.format() for each in frames))
    assert [wire.recv().partition("[")[0] for _ in range(500)] == [f"43{n}" for n in range(500)]


@pytest.mark.parametrize("parts", [[66_000], [40_000, 26_000]])
def test_an_oversized_message_is_cut_off_before_it_is_complete(wire, parts):
    opcodes = [ABNF.OPCODE_TEXT, ABNF.OPCODE_CONT]
    frames = (ABNF.create_frame("4" * size, opcodes[n], fin=0) for n, size in enumerate(parts))
    wire.sock.sendall(b"".join(each.format() for each in frames)[:41_000])
    closing = wire.recv_frame()
    assert (closing.opcode, int.from_bytes(closing.data[:2])) == (ABNF.OPCODE_CLOSE, 1009)


@pytest.mark.parametrize("text", [b"", b"hello", b"4\xff"])
def test_a_text_that_is_no_packet_closes_the_socket(wire, text):
    wire.send(text, ABNF.OPCODE_TEXT)
    assert wire.recv_frame().opcode == ABNF.OPCODE_CLOSE


def test_a_close_is_answered_and_the_connection_ended(wire):
    wire.send_close()
    assert wire.recv_frame().opcode == ABNF.OPCODE_CLOSE
    assert wire.sock.recv(1) == b""


@pytest.mark.parametrize("key", ["", "short", "é\x7f"])
def test_a_faulty_handshake_is_refused_with_its_cause(server, key):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as connection:
        connection.sendall(
            "GET /socket.io/?EIO=4&transport=websocket HTTP/1.1\r\n"
            "Host: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {key}\r\n\r\n".encode()
        )
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 400")
    assert b"Sec-WebSocket-Key" in answer


@pytest.mark.parametrize("transports", [["polling"], ["polling", "websocket"]])
def test_a_client_may_poll_or_move_up_to_a_websocket(server, transports):
    http = requests.Session()
    http.trust_env = False
    client = socketio.Client(http_session=http, reconnection=False)
    client.connect(server.url, transports=transports, wait_timeout=30)
    wait_until(lambda: client.transport() == transports[-1])
    assert client.call("lobby", {})["ok"]
    client.disconnect()
