"""Our alpha-beta engine: Python, compiled by Numba. A process plays one game.

Call `selection.select(game)` before importing any other module of this package.
"""
