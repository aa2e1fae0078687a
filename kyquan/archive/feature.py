from kyquan.accounts.signals import GuestLoggedIn, PersonDeleted, PersonLeaving
from kyquan.archive import people, refusals, routes
from kyquan.classes.signals import ChangingHands, ClassDeleted, TeacherRemoved
from kyquan.feature import Feature, on

ARCHIVE = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(GuestLoggedIn, people.hand_over),
        on(PersonLeaving, people.delete_all),
        on(PersonDeleted, people.forget),
        on(ClassDeleted, people.stop_sharing),
        on(TeacherRemoved, people.stop_sharing_theirs),
        on(ChangingHands, people.forget_links),
    ],
)
