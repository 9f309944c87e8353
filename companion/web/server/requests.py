"""Reading the request that is being answered."""

from typing import Any

from flask import abort, request

from basics.json_files import parse_json
from basics.messages import msg
from companion.web.server.signposts import language_of

NOT_AN_ACTION = msg("The request is not an action.")
LONGEST_PHONE_NAME = 64


def asking_phone() -> str:
    """The random name that a browser gives itself."""
    phone = request.args.get("phone", "")
    if not 0 < len(phone) <= LONGEST_PHONE_NAME:
        abort(400, msg("The request does not say which phone it is from."))
    return phone


def asking_language() -> str:
    return language_of(request.headers.get("Accept-Language", ""))


def read_json(most_bytes: int) -> Any:
    if request.content_length is None or request.content_length > most_bytes:
        abort(413)
    return parse_json(request.get_data(), msg("The request"))
