from kyquan.accounts.signals import GuestLoggedIn, PersonLeaving
from kyquan.challenges import answers, refusals, routes, sending
from kyquan.feature import Feature, Loop, on
from kyquan.people.signals import Blocked
from kyquan.play.new_game import Inviting
from kyquan.play.signals import Joining

CHALLENGES = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(Inviting, sending.send),
        on(Joining, answers.guard_seat),
        on(Blocked, answers.end_between),
        on(GuestLoggedIn, answers.hand_over),
        on(PersonLeaving, answers.decline_all),
    ],
    loops=[Loop(1, answers.settle_ended)],
)
