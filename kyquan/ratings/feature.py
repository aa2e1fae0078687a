from kyquan.accounts.signals import PersonDeleted
from kyquan.feature import Feature, on
from kyquan.play.signals import GameFinished, Seating
from kyquan.ratings import service

RATINGS = Feature(
    subscriptions=[
        on(Seating, service.show_on_seat),
        on(GameFinished, service.rate),
        on(PersonDeleted, service.forget),
    ]
)
