from kyquan.web.i18n import marked

REFUSALS = {
    400: {
        "name-length": marked("A name has 1 to %(most)s characters."),
        "name-not-allowed": marked(
            "Choose a name with a letter or a digit, and not the computer's."
        ),
        "name-mixes-alphabets": marked(
            "That name mixes Latin letters with others that look alike."
        ),
        "password-length": marked("A password has %(least)s to %(most)s characters."),
    },
    401: {
        "not-signed-in": marked("Give your name or log in first."),
        "wrong-login": marked("The name or the password is wrong."),
    },
    403: {
        "banned": marked("This account is banned."),
        "not-for-pupils": marked("Your teacher looks after your name and your card."),
        "registration-closed": marked("Registration is closed. You can play as a guest."),
        "wrong-password": marked("That is not your current password."),
    },
    404: {
        "no-profile": marked("This person's profile is private, or there is no such person."),
        "unknown-link": marked("That link or code does not work. It may have been revoked."),
    },
    409: {
        "name-too-similar": marked("That name looks just like another account's. Try another."),
        "which-name": marked("Several accounts have a name like that: %(names)s. Which is yours?"),
        "name-taken": marked("That name is taken. Try another."),
    },
    410: {
        "account-deleted": marked("This account has been deleted."),
    },
}
