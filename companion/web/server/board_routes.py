"""The routes for other programs: the game in progress as plain JSON, and a few actions on it."""

from collections.abc import Sequence

from flask import Response, abort, jsonify, request

from basics.errors import InputError
from basics.messages import msg
from calibration.photos import encode_png
from companion.flows.play.match import Match
from companion.flows.play.table import current_match
from companion.web.server import limits
from companion.web.server.board import act, board, label_pictures
from companion.web.server.link import Link
from companion.web.server.requests import NOT_AN_ACTION, asking_phone, read_json


class BoardRoutes:
    def __init__(self, link: Link) -> None:
        self._link = link

    def state(self) -> Response:
        link = self._link
        return jsonify(
            camera=link.holder_for(request.args.get("phone")),
            wants_frames=link.wants_frames,
            photo=link.call(lambda: link.wanted_photo),
            colors=list(link.lobby.colors) if link.lobby else None,
            game=link.call(lambda: board(match) if (match := current_match(link.session)) else None),
        )

    def label_picture(self, label: str) -> Response:
        picture = self._link.call(lambda: label_pictures(self._match()).get(label))
        if picture is None:
            abort(404)
        # A program asks by the game's edition, so a kept copy is never stale.
        kept = {"Cache-Control": "private, max-age=86400"}
        return Response(encode_png(picture), mimetype="image/png", headers=kept)

    def token_picture(self, number: int) -> Response:
        picture = self._link.call(lambda: self._match().token_picture(number))
        return Response(picture or abort(404), mimetype="image/jpeg")

    def action(self) -> Response:
        action, moment, words = _read_action()
        link = self._link
        if action == "be-camera":
            link.camera_phone = asking_phone()
        elif action == "start" and (lobby := link.lobby):
            link.change(lambda: lobby.start(words))
        else:
            link.change(lambda: act(self._match(), action, moment, tuple(words)))
        return Response(status=204)

    def _match(self) -> Match:
        return current_match(self._link.session) or abort(409, msg("No game is being played."))


def _read_action() -> tuple[str, str, Sequence[str]]:
    match read_json(limits.MAX_ACTION_BYTES):
        case {"action": str(action), **rest}:
            moment, words = rest.get("moment", ""), rest.get("words", [])
            if isinstance(moment, str) and isinstance(words, list) and all(isinstance(w, str) for w in words):
                return action, moment, words
    raise InputError(NOT_AN_ACTION)
