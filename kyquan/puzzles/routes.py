from flask import Blueprint

blueprint = Blueprint("puzzles", __name__)
