"""What every request must satisfy, and the headers on every response."""

import base64
import hashlib
from collections.abc import Callable
from copy import deepcopy
from functools import lru_cache
from typing import TypeVar

from flask import Flask, Request, Response, current_app, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from flask_wtf.csrf import CSRFError, validate_csrf
from itsdangerous import BadSignature

from game.rules import Refusal
from kyquan.web import assets

View = TypeVar("View", bound=Callable[..., object])

_LONGEST_COOKIE = 4096  # that a browser keeps
_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
    " form-action 'self'; frame-ancestors 'none';"
    " style-src-attr 'unsafe-inline'"  # chessboard.js writes style attributes
)


class _Sessions(SecureCookieSessionInterface):
    def __init__(self) -> None:
        # A socket's cookie would otherwise be verified again for each of its messages.
        self._verified = lru_cache(maxsize=5000)(self._verify)

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        return self.session_class(deepcopy(self._verified(app, cookie[:_LONGEST_COOKIE])))

    def _verify(self, app: Flask, cookie: str) -> dict[str, object]:
        """Whatever its age. Flask would refuse one from the future, after a clock is set back."""
        signer = self.get_signing_serializer(app)
        try:
            return dict(signer.loads(cookie)) if signer and cookie else {}
        except BadSignature:
            return {}

    def get_cookie_secure(self, app: Flask) -> bool:
        """Also when a trusted proxy says that the request came by HTTPS."""
        return super().get_cookie_secure(app) or request.is_secure


def init_app(app: Flask) -> None:
    app.session_interface = _Sessions()
    app.config.update(WTF_CSRF_CHECK_DEFAULT=False, WTF_CSRF_TIME_LIMIT=None)
    csrf = CSRFProtect(app)
    inline = base64.b64encode(hashlib.sha256(assets.import_map().encode()).digest()).decode()
    policy = f"{_POLICY}; script-src 'self' 'sha256-{inline}'"

    @app.before_request
    def refuse_forgeries() -> None:
        """Forms carry a token. The API relies on the origin, so that scripts can call it."""
        limit_body()
        view = current_app.view_functions.get(request.endpoint or "")
        is_a_file = getattr(view, "takes_a_file", False)
        if not is_api_request():
            if is_a_file:
                _require_token_in_header()
            elif view:
                csrf.protect()
            return
        origin = request.headers.get("Origin")
        if origin is not None and origin.partition("://")[2].lower() != request.host.lower():
            raise Refusal("foreign-origin")
        if not is_a_file and request.get_data() and not request.is_json:
            raise Refusal("not-json")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.setdefault("Content-Security-Policy", policy)  # a helper has set its own
        response.headers["X-Content-Type-Options"] = "nosniff"
        response.headers["Referrer-Policy"] = "same-origin"
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def _require_token_in_header() -> None:
    """To look for it in a form would read the whole body, whoever sent it."""
    try:
        validate_csrf(request.headers.get("X-CSRFToken"))
    except ValueError as error:
        raise CSRFError(str(error)) from error


def change_key(app: Flask, key: str) -> None:
    """From now on, only cookies that this key signed count."""
    app.secret_key, app.session_interface = key, _Sessions()


def accepts_up_to(max_bytes: int) -> Callable[[View], View]:
    """Lets a view take a larger body than the others."""

    def mark(view: View) -> View:
        vars(view)["max_bytes"] = max_bytes
        return view

    return mark


def takes_a_file(view: View) -> View:
    """Lets a view read the body itself, as neither JSON nor a form."""
    vars(view)["takes_a_file"] = True
    return view


def limit_body() -> None:
    view = current_app.view_functions.get(request.endpoint or "")
    request.max_content_length = getattr(view, "max_bytes", None)


def is_api_request() -> bool:
    return request.path.startswith("/api/")


def local_path(url: str | None) -> str:
    """A path to redirect to: the one asked for if it is on this site, else the home page."""
    if url and url.startswith("/") and url.isprintable() and url[1:2] not in ("/", "\\"):
        return url
    return "/"
