"""Chooses this process's game, and where its compiled code is kept."""

import atexit
import hashlib
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs

from game.catalog import VARIANTS


def select(game: str) -> None:
    """Call this before Numba is imported, which reads its settings once."""
    os.environ["KYQUAN_ENGINE_GAME"] = game
    os.environ["NUMBA_CACHE_DIR"] = str(cache_folder(game))
    # NumPy would start a thread for every core, and the engine multiplies no matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def selected_game() -> str:
    return os.environ["KYQUAN_ENGINE_GAME"]


def selected_kernel() -> str:
    return VARIANTS[selected_game()].kernel


def wipe_cache() -> None:
    for file in Path(os.environ["NUMBA_CACHE_DIR"]).rglob("*.nb[ci]"):
        file.unlink(missing_ok=True)


def cache_folder(game: str) -> Path:
    # Numba does not notice a change in another file. So the folder is named by the engine's
    # sources, those that its tables are built from, and whether bounds are checked.
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    engine, kernel = Path(__file__).parent, VARIANTS[game].kernel
    tables = [engine.parent / "grid.py", *sorted(engine.parent.glob("*/moves.py"))]
    for source in [*sorted(engine.rglob("*.py")), *tables]:
        digest.update(source.read_bytes())
    root = os.environ.get("KYQUAN_CACHE_DIR") or platformdirs.user_cache_dir("kyquan", False)
    folder = Path(root, f"{kernel}-{digest.hexdigest()[:16]}")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = Path(tempfile.mkdtemp(prefix="kyquan-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
