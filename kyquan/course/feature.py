from kyquan.course import refusals, routes
from kyquan.feature import Feature

COURSE = Feature(routes.blueprint, refusals=refusals.REFUSALS)
