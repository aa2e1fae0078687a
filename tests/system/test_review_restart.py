from tests.support import MATES
from tools.server import wait_until


def test_a_review_is_finished_after_a_crash_with_nobody_asking_again(own_server):
    an = own_server.player("An")
    state = an.post("games", game="chess", opponent="self")
    for move in MATES["chess"]:
        state = an.move(state, move)
    path = f"games/{state['id']}/review"
    assert not an.post(path)["done"]
    own_server.kill()
    own_server.start()
    wait_until(lambda: an.get(path)["done"], seconds=120)
    assert [move["label"] for move in an.get(path)["moves"][2:]] == ["blunder", None]
