"""The course in Xiangqi. Its positions are in xiangqi.txt."""

from kyquan.course.step import Chapter, Step
from kyquan.web.i18n import marked

_MATES = (
    Step(
        "facing",
        marked("The white-faced general"),
        marked(
            "The generals may never face each other on an open file. So yours guards a whole file"
            " from home. Check on the next one, and their general has nowhere to go."
        ),
    ),
    Step(
        "no-move",
        marked("Left without a move"),
        marked(
            "In Xiangqi, a side that cannot move has lost, even if it is not in check. Take away "
            "the general's last free point."
        ),
    ),
    Step(
        "two-chariots",
        marked("The alternating chariots"),
        marked(
            "One chariot guards a line of the palace, and the other checks on the next. Keep them"
            " on different files, so that neither is in the other's way."
        ),
    ),
    Step(
        "double-cannons",
        marked("The doubled cannons"),
        marked(
            "Put both cannons in line with the general. The front one is the screen for the back "
            "one. A piece that steps in front of them only becomes a screen itself."
        ),
    ),
    Step(
        "smothered",
        marked("The smothered palace"),
        marked(
            "Advisors can shut their own general in. A cannon on the back rank uses one as its "
            "screen. That advisor cannot step aside, since the other stands on its only point."
        ),
    ),
    Step(
        "horse-cannon",
        marked("The cannon behind the horse"),
        marked(
            "A horse two points from the general, in a straight line, guards the points on both "
            "its sides. A cannon behind the horse gives the check."
        ),
    ),
    Step(
        "elbow-horse",
        marked("The elbow horse"),
        marked(
            "The point in front of an elephant's home is the horse's best post. From there it "
            "checks the general and drives it out, to where a chariot or cannon is waiting."
        ),
    ),
    Step(
        "palcorner-horse",
        marked("The palcorner horse"),
        marked(
            "A horse checks from a top corner of the palace. It works when no advisor stands in "
            "the centre to take it. A chariot deals with the general if it steps up."
        ),
    ),
    Step(
        "angler-horse",
        marked("The angler's horse"),
        marked(
            "Two points in front of an elephant's home, a horse guards the centre of the palace "
            "and an advisor's home. A chariot can then land right beside the general."
        ),
    ),
    Step(
        "tiger",
        marked("The tiger at the side"),
        marked(
            "When the general has come out to one side, put your horse on the third or seventh "
            "file, on their soldiers' rank. It guards two points of the palace, and the chariot "
            "mates."
        ),
    ),
    Step(
        "octagon-horse",
        marked("The octagonal horse"),
        marked(
            "A horse on one corner of the palace freezes a general on the opposite corner. Any "
            "safe check is then mate, even a soldier's."
        ),
    ),
    Step(
        "two-horses",
        marked("Two horses drink at the spring"),
        marked(
            "One horse guards the general's door from the side, while the other checks. They take"
            " turns, and one often uncovers a check by stepping off the other's leg."
        ),
    ),
    Step(
        "spring-horse",
        marked("The spring-loaded horse"),
        marked(
            "Your chariot blocks your own horse's leg. When it moves away, the horse gives check."
            " So the chariot may go anywhere, even to a guarded point."
        ),
    ),
    Step(
        "iron-bolt",
        marked("The iron bolt"),
        marked(
            "A central cannon pins the advisor and elephant in front of the general. Your "
            "chariot, backed by your general or the other chariot, then mates on the point beside"
            " it."
        ),
    ),
    Step(
        "heart",
        marked("A bold stab at the heart"),
        marked(
            "With a cannon on the centre file, give up a piece for the central advisor. The other"
            " advisor has to take it, and is then pinned. The back rank lies open."
        ),
    ),
    Step(
        "heaven-earth",
        marked("Cannons of heaven and earth"),
        marked(
            "One cannon stands on the centre file, and the other on the back rank. Between them "
            "they pin every guard. A chariot can then take an advisor with mate."
        ),
    ),
    Step(
        "flank",
        marked("A chariot between two cannons"),
        marked(
            "A chariot and both cannons gather on one wing. They check along the three ranks of "
            "the palace in turn, until the general has no rank left."
        ),
    ),
    Step(
        "two-ghosts",
        marked("Two ghosts knock at the door"),
        marked(
            "Two soldiers inside the palace, one on each side, are as strong as a chariot. One "
            "holds the centre point while the other strikes, with your general behind it."
        ),
    ),
)

_TACTICS = (
    Step(
        "loose-piece",
        marked("A piece for free"),
        marked(
            "Before each move, look at everything that you can capture. Remember the cannon, "
            "which captures over a screen. A piece that nothing protects is yours for free."
        ),
    ),
    Step(
        "chariot-fork",
        marked("The chariot's fork"),
        marked(
            "A fork attacks two pieces at once, and only one can run. Look for a line on which "
            "your chariot gives check one way, and attacks a loose piece the other way."
        ),
    ),
    Step(
        "horse-fork",
        marked("The horse's fork"),
        marked(
            "From the points where a horse checks, it often attacks a chariot too. First make "
            "sure that neither of its legs is blocked."
        ),
    ),
    Step(
        "cannon-skewer",
        marked("The cannon's skewer"),
        marked(
            "A cannon checks along a line with a chariot beyond the general. If the general steps"
            " away, you take the chariot. If the screen does, the general becomes the screen."
        ),
    ),
    Step(
        "pin",
        marked("Pinning a piece"),
        marked(
            "A piece is pinned when moving it would leave its general in check. A cannon pins "
            "even a chariot. Pin it, or attack a pinned piece once more."
        ),
    ),
    Step(
        "discovered-check",
        marked("Check, and take the chariot"),
        marked(
            "Two pieces stand between your cannon and their general, and one is yours. Move it "
            "away with an attack. They must answer the check, and you capture."
        ),
    ),
    Step(
        "double-check",
        marked("The double check"),
        marked(
            "When two pieces check at once, capturing one does not help. So the piece that moves "
            "may land where it could be taken."
        ),
    ),
)

_ENDGAMES = (
    Step(
        "soldier-general",
        marked("Soldier against general"),
        marked(
            "One soldier beats a bare general. Take a file with your own general, and close in "
            "with the soldier. Never push it to the last rank, where it is too weak."
        ),
    ),
    Step(
        "horse-general",
        marked("Horse against general"),
        marked(
            "Hold the centre file with your general, so that theirs has only one file left. The "
            "horse then takes away its last point. No check is needed."
        ),
    ),
    Step(
        "chariot-advisors",
        marked("Chariot against two advisors"),
        marked(
            "Drive the general to one side, and use your own to pin an advisor. Then attack it, "
            "or wait until one of them has to move. Once one falls, the other follows."
        ),
    ),
    Step(
        "chariot-elephants",
        marked("Chariot against two elephants"),
        marked(
            "Elephants are safe only while they protect each other. Block an elephant's eye, or "
            "make their general block it. Then win one with a check."
        ),
    ),
    Step(
        "chariot-three",
        marked("Chariot against three guards"),
        marked(
            "With one guard missing, the defence has a hole. Hunt the advisor or elephant that "
            "has no partner. Your general helps by holding a file."
        ),
    ),
    Step(
        "full-guard",
        marked("The full guard holds a chariot"),
        marked(
            "Two advisors and two elephants draw against a chariot. Join each pair in the centre,"
            " and keep your general at home. Make waiting moves that leave them joined."
        ),
    ),
    Step(
        "horse-advisor",
        marked("Horse against a lone advisor"),
        marked(
            "Use the horse to freeze their general, and your general to make waiting moves. The "
            "advisor then has to move, and a fork wins it."
        ),
    ),
    Step(
        "cannon-advisor",
        marked("Cannon with an advisor"),
        marked(
            "A cannon alone cannot win, since it has no screen. Bring it home behind your "
            "advisor. Your general holds the centre file, and the advisor steps in front to "
            "check."
        ),
    ),
    Step(
        "soldiers-advisors",
        marked("Two soldiers against two advisors"),
        marked(
            "Bring a soldier to each side of the palace, and let your general help. One soldier "
            "may be given for both advisors, since the other wins alone."
        ),
    ),
    Step(
        "soldiers-elephants",
        marked("Two soldiers against two elephants"),
        marked(
            "Elephants cannot guard the sides of the palace. Shut the general in with one "
            "soldier, and bring up the other. Do not push them too deep too soon."
        ),
    ),
    Step(
        "hold-soldier",
        marked("One guard holds a soldier"),
        marked(
            "A single advisor or elephant draws against a soldier. It gives you a spare move, and"
            " can shield your general from theirs. Keep it out of the soldier's reach."
        ),
    ),
    Step(
        "sea-moon",
        marked("Scooping the moon from the sea"),
        marked(
            "Chariot and cannon beat a chariot, if you hold the centre file. Take the cannon "
            "behind their general, to drive their chariot off its file. Then yours mates."
        ),
    ),
)

CHAPTERS = (
    Chapter(marked("The named mates"), _MATES),
    Chapter(marked("Basic tactics"), _TACTICS),
    Chapter(marked("Endgames"), _ENDGAMES),
)
