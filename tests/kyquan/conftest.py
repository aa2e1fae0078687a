import pytest

from kyquan.factory import create_app
from kyquan.settings import Settings


@pytest.fixture
def app(tmp_path):
    """The application in this process, with no loop running, so that a test sets the time."""
    application = create_app(Settings(tmp_path))
    yield application
    application.extensions["database"].dispose()


@pytest.fixture
def in_app(app):
    with app.app_context():
        yield
