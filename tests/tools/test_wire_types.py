from tools import wire_types


def test_the_browsers_types_are_up_to_date():
    written = wire_types.FILE.read_text("utf-8")
    assert written == wire_types.declarations(), "Run python -m tools.wire_types"
