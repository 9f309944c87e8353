"""What a tap asks for. A flow defines its own commands beside the code that handles them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Command:
    """Its fields must be of the kinds that `basics.shapes` reads.

    A control that takes input, such as a text field, fills in the field named `value`. A tap can arrive
    late, so a command says what it is about: the question's number, not "the question on screen".
    """


@dataclass(frozen=True)
class Back(Command):
    """The back key, or a tap beside a dialog."""


@dataclass(frozen=True)
class Open(Command):
    route: str


@dataclass(frozen=True)
class GoHome(Command):
    pass


@dataclass(frozen=True)
class SaveCopy(Command):
    """Offered on every page while something is not saved."""
