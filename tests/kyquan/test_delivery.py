import socketio

from kyquan import delivery


def test_a_socket_that_leaves_is_forgotten_and_takes_nobody_with_it():
    manager = delivery.manager(None)
    manager.set_server(socketio.Server(async_mode="gevent"))
    leaver, stayer = manager.connect("a", "/"), manager.connect("b", "/")
    for socket, room in [(leaver, "own"), (leaver, "shared"), (stayer, "shared")]:
        manager.enter_room(socket, "/", room)
    manager.pre_disconnect(leaver, "/")
    manager.disconnect(leaver, "/")
    members = {room: list(sockets) for room, sockets in manager.rooms["/"].items()}
    assert members == {None: [stayer], stayer: [stayer], "shared": [stayer]}
    manager.disconnect(stayer, "/")
    assert (manager.rooms, manager.pending_disconnect) == ({}, {})
