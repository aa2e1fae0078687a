from kyquan.feature import Feature
from kyquan.guide import routes

GUIDE = Feature(routes.blueprint)
