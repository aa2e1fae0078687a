from kyquan.accounts.signals import PersonDeleted, PersonLeaving
from kyquan.accounts.users import PupilRegistering
from kyquan.classes import guards, leaving, refusals, routes
from kyquan.feature import Feature, on
from kyquan.play.signals import AskingRematch, Joining, Looking

CLASSES = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(Looking, guards.guard_socket),
        on(Joining, guards.guard_seat),
        on(AskingRematch, guards.guard_rematch),
        on(PupilRegistering, leaving.release),
        on(PersonLeaving, leaving.delete_orphans),
        on(PersonDeleted, leaving.forget),
    ],
)
