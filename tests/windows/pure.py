"""Runs under Wine, in place of conftest.py, which needs Linux: the games' own tests."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2]))  # last, so that `game` is the download's

import pytest

from tests import support


class Fixtures:
    @pytest.fixture(params=list(support.MATES))
    def game(self, request):
        return request.param

    @pytest.fixture
    def rules(self, game):
        return support.GAMES[game]


assert "site-packages" in sys.modules["game"].__file__
options = ["--noconftest", "--override-ini=pythonpath=", "-p", "no:cacheprovider", "-q"]
sys.exit(pytest.main([*options, *sys.argv[1:]], [Fixtures()]))
