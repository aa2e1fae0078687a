from kyquan.accounts.signals import PersonDeleted
from kyquan.classes.signals import (
    ClassClosing,
    ClassDeleted,
    ListingTabs,
    PupilMoved,
    TeacherRemoved,
    TeachersChanged,
)
from kyquan.classroom import contests, refusals, routes, store
from kyquan.feature import Feature, on

CLASSROOM = Feature(
    routes.blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(ListingTabs, routes.add_tab),
        on(TeacherRemoved, contests.hand_over),
        on(TeachersChanged, contests.follow_teachers),
        on(ClassClosing, contests.delete_all),
        on(ClassDeleted, store.forget_class),
        on(PupilMoved, store.forget_moved),
        on(PersonDeleted, store.forget_person),
    ],
)
