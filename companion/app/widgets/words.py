"""The language in which widgets show their messages."""

from basics.languages import ENGLISH, translate


class Reader:
    language = ENGLISH


def in_words(text: object) -> str:
    return translate(text, Reader.language)
