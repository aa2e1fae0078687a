from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "class-name-length": marked("A class's name has 1 to %(most)s characters."),
        "pupil-name": marked("“%(name)s” cannot be a pupil's name. %(cause)s"),
        "wrong-class-name": marked("That is not the name of this class."),
    },
    403: {
        "teacher-needs-account": marked("You need an account to make a class."),
        "not-teacher": marked("Only the class's teachers can do that."),
        "door-closed": marked("The door is closed. Use your card, or ask your teacher."),
        "pupil-in-public": marked("This room is public, and a pupil's games never are."),
        "pupil-stays-in-class": marked(
            "Pupils play within their own class, unless their teacher allows more."
        ),
        "pupil-may-not-keep": marked(
            "Ask your teacher before you turn your place in the class into an account."
        ),
        "keeping-needs-card": marked("Come in with your own card first, to show that it is you."),
    },
    404: {
        "class-not-found": marked("There is no such class, or you are not in it."),
        "class-only": marked("This is only for one class. If you are in it, come in first."),
        "pupil-not-found": marked("That pupil is not in this class."),
        "teacher-not-found": marked("No account is called “%(name)s”. Type its name in full."),
        "unknown-code": marked("That code does not work. Check it, or ask your teacher."),
    },
    409: {
        "class-archived": marked("This class is archived. Bring it back first."),
        "last-teacher": marked("A class needs a teacher. Add another first, or delete the class."),
        "name-is-in": marked("Someone has already come in under that name. Tell your teacher."),
    },
    429: {
        "too-many-classes": marked("A teacher has at most %(most)s classes. Delete an old one."),
        "too-many-pupils": marked("A class has at most %(most)s pupils."),
        "too-many-teachers": marked("A class has at most %(most)s teachers."),
    },
}
