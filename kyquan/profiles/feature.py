from kyquan.feature import Feature
from kyquan.profiles import routes

PROFILES = Feature(routes.blueprint)
