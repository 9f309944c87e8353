"""Who may ask, the page's files, and the page's own routes."""

import hashlib
import json
import math
import secrets
from ipaddress import ip_address
from pathlib import PurePosixPath

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from basics.errors import InputError
from basics.languages import translate
from basics.messages import Message, msg
from basics.shapes import MalformedError
from companion.games.protocol import RefusedError
from companion.web import assets
from companion.web.server import limits, signposts
from companion.web.server.link import Link
from companion.web.server.phones import FOR_THE_FAMILY, Phones
from companion.web.server.program_routes import ProgramRoutes
from companion.web.server.requests import NOT_AN_ACTION, asking_language, asking_phone, read_json

_HEADERS = {
    "Content-Security-Policy": f"{assets.CONTENT_POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}

_UNCOUNTED = ("file", "resource")
"""A page that opens, or shows all of a box's tokens, asks for dozens of these at once."""


def make_app(link: Link, secret: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = limits.MAX_PICTURE_BYTES
    routes, programs = _Routes(link, secret), ProgramRoutes(link)
    app.before_request(routes.admit)
    app.after_request(_add_headers)
    for error in (HTTPException, InputError, RefusedError, MalformedError):
        app.register_error_handler(error, _refusal)
    for method, rule, view in (
        ("GET", "", _page),
        ("GET", "<path:name>", file),
        ("GET", "screen", routes.screen),
        ("GET", "resource", routes.resource),
        ("POST", "command", routes.command),
        ("POST", "files", routes.files),
        ("POST", "frame", routes.frame),
        ("POST", "photo", routes.photo),
        ("GET", "state", programs.state),
        ("GET", "label/<label>", programs.label_picture),
        ("GET", "question/<int:number>", programs.token_picture),
        ("POST", "action", programs.action),
    ):
        app.add_url_rule(f"/{secret}/{rule}", view_func=view, methods=[method])
    return app


def _page() -> Response:
    return Response(assets.index_page("computer.js"), mimetype="text/html")


def file(name: str) -> Response:
    data = assets.page_files().get(name) or abort(404)
    return Response(data, mimetype=assets.MEDIA_TYPES[PurePosixPath(name).suffix])


def _add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _refusal(error: Exception) -> Response:
    """A sentence in plain text, or a page of it for a browser that has opened the address."""
    if isinstance(error, HTTPException):
        sentence, status = error.description or "", error.code
    else:
        sentence = NOT_AN_ACTION if isinstance(error, MalformedError) else error.args[0]
        sentence = sentence if isinstance(sentence, Message) else str(error)
        status = 409 if isinstance(error, RefusedError) else 400
    if "text/html" not in request.headers.get("Accept", ""):
        return Response(translate(sentence, asking_language()), status, mimetype="text/plain")
    policy = {"Content-Security-Policy": signposts.CONTENT_POLICY}
    return Response(signposts.signpost(sentence, asking_language()), status, policy, mimetype="text/html")


class _Routes:
    def __init__(self, link: Link, secret: str) -> None:
        self._link, self._phones = link, Phones(link)
        self._secret = secret.encode()
        self._rate = limits.RateLimit()

    def admit(self) -> None:
        """Runs before every request, also one for which there is no route."""
        sender = request.remote_addr or ""
        if ip_address(sender).is_global:
            abort(403, msg("Only phones on the same network can join."))
        if request.endpoint not in _UNCOUNTED and not self._rate.allows(sender):
            abort(429, msg("Too many requests."))
        if not secrets.compare_digest(request.path.split("/")[1].encode(), self._secret):
            abort(403, signposts.OLD_LINK)

    def screen(self) -> Response:
        """Empty if it is still the one that the page has `seen`."""
        phone, language = asking_phone(), asking_language()
        screen = self._link.call(lambda: self._phones.describe(phone, language))
        tag = hashlib.sha256(json.dumps(screen).encode()).hexdigest()[:16]
        if tag == request.args.get("seen"):
            return Response(status=204)
        return Response(json.dumps({**screen, "tag": tag}), mimetype="application/json")

    def resource(self) -> Response:
        phone, key = asking_phone(), request.args.get("key", "")
        data = self._link.call(lambda: self._phones.resource(phone, key))
        return Response(abort(404) if data is None else data, mimetype="application/octet-stream")

    def command(self) -> Response:
        phone = asking_phone()
        match read_json(limits.MAX_COMMAND_BYTES):
            case {"flow": str(flow), "command": command}:
                self._link.call(lambda: self._phones.send(phone, flow, command))
                return Response(status=204)
        raise InputError(NOT_AN_ACTION)

    def files(self) -> Response:
        if not self._phones.family.trusts(asking_phone()):
            abort(403, FOR_THE_FAMILY)
        request.max_content_length = limits.MAX_FILE_BYTES
        flow = request.args.get("flow", "")
        files = [(each.filename or "", each.read()) for each in request.files.getlist("file")]
        self._link.call(lambda: self._phones.give_files(flow, files))
        return Response(status=204)

    def frame(self) -> Response:
        phone, picture = asking_phone(), limits.decode_jpeg(request.get_data())
        if not self._link.claim_camera(phone):
            abort(409, msg("Another phone is the camera."))
        taken_s = request.args.get("taken", math.nan, float)
        self._link.offer(picture, taken_s if math.isfinite(taken_s) else None)
        return Response(status=204)

    def photo(self) -> Response:
        data, host = request.get_data(), self._phones.host
        if self._link.wanted_photo is None and not (host and host.awaited_photo):
            abort(409, msg("The computer is not waiting for a photo."))
        limits.decode_jpeg(data)
        self._link.call(lambda: self._phones.give_photo(data))
        return Response(status=204)
