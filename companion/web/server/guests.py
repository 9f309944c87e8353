"""Which phones are the family's own. Any other is a guest's: it can watch and play, and asks for the rest."""

import hashlib
import math
from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import Button, Dialog, Text
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session
from companion.web.file_dialogs import OfferFile, PickFiles
from companion.web.server.pairing import family_marks, keep_family_marks

OPEN_TO_GUESTS = tuple(
    f"companion.flows.{name}"
    for name in (
        "home",
        "how_to",
        "play.",
        "small_games.",
        "true_identity.",
        "yakatabune.play",
        "yakatabune.setup",
    )
)
"""Where the pages for playing live. A page from anywhere else is closed to guests, also one added later."""
YES_MINUTES = 10


def is_for_the_family(session: Session) -> bool:
    """Whether what is in front could delete, change or give away what the family keeps."""
    with_files = any(isinstance(flow, OfferFile | PickFiles | Asking) for flow in session.dialogs)
    return with_files or not type(session.page).__module__.startswith(OPEN_TO_GUESTS)


class Family:
    """The first phone to join is the family's, and so is each that the family has called its own."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._trusted_until = dict.fromkeys(family_marks(), math.inf)

    def greet(self, phone: str) -> None:
        if not self._trusted_until:
            self.trust(phone, for_good=True)

    def trusts(self, phone: str) -> bool:
        return self._session.host.now_s() < self._trusted_until.get(_mark(phone), -math.inf)

    def trust(self, phone: str, for_good: bool) -> None:
        self._trusted_until[_mark(phone)] = (
            math.inf if for_good else self._session.host.now_s() + 60 * YES_MINUTES
        )
        keep_family_marks([mark for mark, until in self._trusted_until.items() if until == math.inf])


def _mark(phone: str) -> str:
    """A phone's name is all that proves it, so the name itself is not kept."""
    return hashlib.sha256(phone.encode()).hexdigest()


@dataclass(frozen=True)
class SayYes(Command):
    for_good: bool


class Asking(Flow):
    """Shown on the computer and on the family's phones. No guest sees it or can answer it."""

    is_dialog = True

    def __init__(self, session: Session, family: Family, phone: str) -> None:
        super().__init__(session)
        self._family, self._phone = family, phone

    def view(self) -> Dialog:
        words = Text(msg("It could then change, delete and download your games and boxes."))
        buttons = (
            cancel_button(msg("No")),
            Button(msg("For {minutes} minutes", minutes=YES_MINUTES), SayYes(False), kind="primary"),
            Button(msg("Always"), SayYes(True)),
        )
        return Dialog(msg("Let the other phone do more than play?"), (words,), buttons, "phone")

    @handles
    def _say_yes(self, command: SayYes) -> None:
        self.close()
        self._family.trust(self._phone, command.for_good)
