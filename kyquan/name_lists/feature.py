from kyquan.feature import Feature
from kyquan.name_lists import refusals, routes

NAME_LISTS = Feature(routes.blueprint, refusals=refusals.REFUSALS)
