"""Pages of one sentence, for someone who has come to the wrong address. They need no other file."""

from html import escape

from basics.languages import best_language, translate
from basics.messages import msg

OLD_LINK = msg("This link is wrong or out of date. Scan the code on the computer again.")

CONTENT_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_STYLE = "max-width: 26em; margin: 20vh auto; padding: 0 1em; font: 22px/1.4 system-ui; background: #e6f8f7"


def language_of(accept_language: str) -> str:
    """From the HTTP header, which browsers send in order of preference."""
    return best_language(tag.partition(";")[0] for tag in accept_language.split(","))


def signpost(sentence: str, language: str) -> bytes:
    return (
        f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1"><title>Nessie Companion</title>'
        f'<body style="{_STYLE}"><main>{escape(translate(sentence, language))}</main></body></html>'
    ).encode()
