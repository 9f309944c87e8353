"""The error for anything that a user supplied and can put right."""


class InputError(Exception):
    """Its message names the file or value, the cause and, where there is one, the cure."""
