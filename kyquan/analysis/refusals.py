from kyquan import refusals
from kyquan.i18n import marked


def register() -> None:
    refusals.add(
        403,
        {
            "position-in-play": marked(
                "This is from a rated or tournament game in progress."
                " The engine waits until it ends."
            ),
        },
    )
