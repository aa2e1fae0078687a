from game.name_lists.table import Person, Table
from kyquan.web.wire import Wire


class NameList(Wire):
    people: list[Person]
    table: Table
    sheets: list[str]
