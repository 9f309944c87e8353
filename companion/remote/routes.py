"""The routes, all under the pairing secret. docs/phone.md lists them."""

import secrets
from collections.abc import Sequence
from ipaddress import ip_address
from pathlib import Path

from flask import Flask, Response, abort, jsonify, request, send_file
from werkzeug.exceptions import HTTPException

from basics.errors import InputError
from basics.files import parse_json
from calibration.photos import encode_png
from companion.games.protocol import RefusedError
from companion.remote import limits
from companion.remote.board import act, board
from companion.remote.link import Link, Table

_PAGE = Path(__file__).with_name("page")
_PACKAGE = Path(__file__).parents[1]
_FILES = {
    "": (_PAGE / "index.html", "text/html"),
    "style.css": (_PAGE / "style.css", "text/css"),
    **{
        f"{name}.js": (_PAGE / f"{name}.js", "text/javascript") for name in ("main", "camera", "board", "net")
    },
    "font.ttf": (_PACKAGE / "app" / "fonts" / "Fredoka-Medium.ttf", "font/ttf"),
    "icon.png": (_PACKAGE / "art" / "icon.png", "image/png"),
    "nessie.png": (_PACKAGE / "art" / "nessie.png", "image/png"),
}
"""Types are spelled out because Python takes them from the registry on Windows, where they can be wrong."""

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_LONGEST_PHONE_NAME = 64


def make_app(link: Link, secret: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_PICTURE_BYTES
    routes = _Routes(link, secret)
    app.before_request(routes.admit)
    app.after_request(_add_headers)
    for error in (HTTPException, InputError, RefusedError):
        app.register_error_handler(error, _refusal)
    for name in _FILES:
        app.add_url_rule(f"/{secret}/{name}", name or "page", _file, defaults={"name": name})
    for method, rule, view in (
        ("GET", "state", routes.state),
        ("GET", "label/<label>", routes.label_picture),
        ("GET", "question/<int:number>", routes.token_picture),
        ("POST", "frame", routes.frame),
        ("POST", "photo", routes.photo),
        ("POST", "action", routes.action),
    ):
        app.add_url_rule(f"/{secret}/{rule}", view_func=view, methods=[method])
    return app


def _file(name: str) -> Response:
    return send_file(*_FILES[name])


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refusal(error: Exception) -> Response:
    """Plain text, which reads as well in a browser's window as in the page's own message."""
    if isinstance(error, HTTPException):
        return Response(error.description, error.code, mimetype="text/plain")
    return Response(str(error), 409 if isinstance(error, RefusedError) else 400, mimetype="text/plain")


def _phone() -> str:
    """The random name that a browser gives itself."""
    phone = request.args.get("phone", "")
    if not 0 < len(phone) <= _LONGEST_PHONE_NAME:
        abort(400, "The request does not say which phone it is from.")
    return phone


def _read_action() -> tuple[str, str, Sequence[str]]:
    if request.content_length is None or request.content_length > limits.MAX_ACTION_BYTES:
        abort(413)
    match parse_json(request.get_data(), "The request"):
        case {"action": str(action), **rest}:
            moment, words = rest.get("moment", ""), rest.get("words", [])
            if isinstance(moment, str) and isinstance(words, list) and all(isinstance(w, str) for w in words):
                return action, moment, words
    raise InputError("The request is not an action.")


class _Routes:
    def __init__(self, link: Link, secret: str) -> None:
        self._link = link
        self._secret = secret.encode()
        self._rate = limits.RateLimit()

    def admit(self) -> None:
        """Runs before every request, also one for which there is no route."""
        sender = request.remote_addr or ""
        if ip_address(sender).is_global:
            abort(403, "Only phones on the same network can join.")
        if not self._rate.allows(sender):
            abort(429, "Too many requests.")
        if not secrets.compare_digest(request.path.split("/")[1].encode(), self._secret):
            abort(403, "This link is wrong or out of date. Scan the code on the computer again.")

    def state(self) -> Response:
        link = self._link
        table, wish, lobby, holder = link.table, link.photo_wish, link.lobby, link.camera_phone
        whose = "you" if holder == request.args.get("phone") else "another"
        return jsonify(
            camera="nobody" if holder is None else whose,
            wants_frames=link.wants_frames,
            photo=wish.prompt if wish else None,
            colors=list(lobby.colors) if lobby else None,
            game=board(table) if table else None,
        )

    def label_picture(self, label: str) -> Response:
        picture = self._table().pictures.get(label)
        if picture is None:
            abort(404)
        # The page asks by the table's edition, so a kept copy is never stale.
        return Response(
            encode_png(picture), mimetype="image/png", headers={"Cache-Control": "private, max-age=86400"}
        )

    def token_picture(self, number: int) -> Response:
        return Response(self._table().referee.token_picture(number) or abort(404), mimetype="image/jpeg")

    def frame(self) -> Response:
        phone, picture = _phone(), limits.decode_jpeg(request.get_data())
        if not self._link.claim_camera(phone):
            abort(409, "Another phone is the camera.")
        self._link.offer(picture)
        return Response(status=204)

    def photo(self) -> Response:
        data, wish = request.get_data(), self._link.photo_wish
        if wish is None:
            abort(409, "The computer is not waiting for a photo.")
        limits.decode_jpeg(data)
        wish.deliver(data)
        return Response(status=204)

    def action(self) -> Response:
        action, moment, words = _read_action()
        if action == "be-camera":
            self._link.camera_phone = _phone()
        elif action == "start" and self._link.lobby:
            self._link.lobby.start(words)
        else:
            act(self._table().referee, action, moment, tuple(words))
        return Response(status=204)

    def _table(self) -> Table:
        return self._link.table or abort(409, "No game is being played.")
