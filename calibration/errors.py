"""The public path of the error for bad input. The project's own code takes it from `basics.errors`."""

from basics.errors import InputError

__all__ = ["InputError"]
