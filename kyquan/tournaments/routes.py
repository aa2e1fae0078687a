from flask import Blueprint

blueprint = Blueprint("tournaments", __name__)
