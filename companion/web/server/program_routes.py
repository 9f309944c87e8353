"""The routes for other programs: the game in progress as plain JSON, and a few actions on it."""

from collections.abc import Sequence
from contextlib import suppress

from flask import Response, abort, jsonify, request

from basics.errors import InputError
from calibration.photos import encode_png
from companion.flows.play import for_programs
from companion.web.server import limits
from companion.web.server.link import Link
from companion.web.server.requests import NOT_AN_ACTION, asking_phone, read_json


class ProgramRoutes:
    def __init__(self, link: Link) -> None:
        self._link = link

    def state(self) -> Response:
        link, colors = self._link, None
        with suppress(InputError, OSError):
            colors = for_programs.usual_box(link.session).colors
        return jsonify(
            camera=link.holder_for(request.args.get("phone")),
            wants_frames=link.wants_frames,
            photo=link.call(lambda: link.wanted_photo),
            colors=colors,
            game=link.call(lambda: for_programs.game_in_play(link.session)),
        )

    def label_picture(self, label: str) -> Response:
        picture = self._link.call(lambda: for_programs.label_pictures(self._link.session).get(label))
        if picture is None:
            abort(404)
        # A program asks by the game's edition, so a kept copy is never stale.
        kept = {"Cache-Control": "private, max-age=86400"}
        return Response(encode_png(picture), mimetype="image/png", headers=kept)

    def token_picture(self, number: int) -> Response:
        picture = self._link.call(lambda: for_programs.token_in_doubt(self._link.session, number))
        return Response(picture or abort(404), mimetype="image/jpeg")

    def action(self) -> Response:
        action, moment, words = _read_action()
        link = self._link
        if action == "be-camera":
            link.camera_phone = asking_phone()
        elif action == "start":
            box = for_programs.usual_box(link.session)
            link.change(lambda: for_programs.start_by_color(link.session, box, words))
        else:
            link.change(lambda: for_programs.act(link.session, action, moment, words))
        return Response(status=204)


def _read_action() -> tuple[str, str, Sequence[str]]:
    match read_json(limits.MAX_ACTION_BYTES):
        case {"action": str(action), **rest}:
            moment, words = rest.get("moment", ""), rest.get("words", [])
            if isinstance(moment, str) and isinstance(words, list) and all(isinstance(w, str) for w in words):
                return action, moment, words
    raise InputError(NOT_AN_ACTION)
