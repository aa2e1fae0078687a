"""The benchmark of stalls is run by hand, so these keep it in step with the routes."""

from kyquan.factory import create_app
from kyquan.settings import Settings
from tests.kyquan.surface import COMMANDS
from tools.benchmarks import largest

STORED = largest.Stored(*[1] * len(largest.Stored._fields))


def test_it_reaches_every_route_and_has_a_body_for_each_that_takes_a_large_one(tmp_path):
    app, bodies = create_app(Settings(tmp_path)), largest.bodies()
    rules, router = list(app.url_map.iter_rules()), app.url_map.bind("")
    for rule in rules:
        method = "POST" if "POST" in rule.methods else "GET"
        path = largest.path_of(rule.rule, STORED)
        assert router.match(path, method, return_rule=True)[0].rule == rule.rule
    large = {each.rule for each in rules if hasattr(app.view_functions[each.endpoint], "max_bytes")}
    assert large <= set(bodies) <= {each.rule for each in rules}


def test_it_sends_every_socket_event():
    assert set(largest.messages(STORED)) == {event for event, *_ in COMMANDS}
