"""The public path of what the rules read and write JSON with. The project's own code uses `basics.shapes`."""

from basics.shapes import MAX_NUMBER, MAX_TEXT, MalformedError, Word, decode, encode, keyed

__all__ = ["MAX_NUMBER", "MAX_TEXT", "MalformedError", "Word", "decode", "encode", "keyed"]
