from flask import Blueprint

from kyquan.accounts.signals import PersonDeleted
from kyquan.classes.signals import ClassDeleted, ClassExporting, ListingTabs
from kyquan.computer.signals import HintGiven
from kyquan.feature import Feature, on
from kyquan.homework import doing, exports, marking, refusals, store, teaching, worksheets
from kyquan.lessons.signals import Tried
from kyquan.play.signals import GameFinished

blueprint = Blueprint("homework", __name__)
for part in (teaching, doing, worksheets):
    blueprint.register_blueprint(part.blueprint)

HOMEWORK = Feature(
    blueprint,
    refusals=refusals.REFUSALS,
    subscriptions=[
        on(Tried, marking.hear_practice),
        on(HintGiven, marking.hear_hint),
        on(GameFinished, marking.hear_game),
        on(ListingTabs, teaching.add_tab),
        on(ClassExporting, exports.add_to_export),
        on(ClassDeleted, store.forget_class),
        on(PersonDeleted, store.forget_pupil),
    ],
)
