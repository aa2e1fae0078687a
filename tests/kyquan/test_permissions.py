"""Every route and command, tried by everyone who might."""

import pytest

from tests.kyquan.surface import COMMANDS, PEOPLE, ROUTES, Site


@pytest.mark.usefixtures("with_helpers")
def test_each_route_and_command_answers_each_person_as_it_should(app):
    site = Site(app)
    for event, content, expected in COMMANDS:
        message = content | {"id": site.begin_game()}
        assert [site.send(name, event, message) for name in PEOPLE] == expected, content
    handled = set(app.extensions["kyquan"].sockets.server.handlers["/"]) - {
        "*",
        "connect",
        "disconnect",
    }
    assert handled == {event for event, *_ in COMMANDS}

    tried, wrong = set(), {}
    for path, expected, *body in ROUTES:
        replies = [site.ask(name, site.filled(path), *body) for name in PEOPLE]
        if (statuses := [reply.status_code for reply in replies]) != expected:
            wrong[path, bool(body)] = statuses
        request = replies[0].request
        rule, _ = app.url_map.bind("").match(request.path, request.method, return_rule=True)
        tried.add((rule.rule, request.method))
    assert wrong == {}
    rules = app.url_map.iter_rules()
    assert tried == {(r.rule, method) for r in rules for method in r.methods & {"GET", "POST"}}
