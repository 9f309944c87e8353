"""What each phone shows of a computer's session."""

from basics.messages import msg
from companion.flows.core.blocks import Button, Camera, Card, Column, Image, Page, Split, Text
from companion.flows.core.commands import Back, Command
from companion.flows.core.pictures import art
from companion.flows.core.wire import to_json
from companion.web.page_host import PageHost
from companion.web.screen import Json, Screen
from companion.web.server.guests import Asking, Family, is_for_the_family
from companion.web.server.link import Link

WAITING, SHUTTER, GUEST = "waiting", "shutter", "guest"
"""Stand where a flow's name would, for the pages that are the phone's own."""
FOR_THE_FAMILY = msg("This needs a yes from the family's own phone, or from the computer.")


class Phones:
    """Used on the flows' thread only."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self._screen = Screen(link.session)
        self.family = Family(link.session)
        self.host = link.session.host if isinstance(link.session.host, PageHost) else None
        """None where the computer has a window, with its own speaker and file dialogs."""

    def describe(self, phone: str, language: str) -> Json:
        link = self._link
        self.family.greet(phone)
        holder, wish = link.holder_for(phone), link.wanted_photo
        shutter = wish if link.has_window else None
        needed = link.wants_frames or shutter is not None
        wanted = needed and holder != "another"
        if self.host and holder != "another":
            self.host.language = language
        screen = self._screen.describe(language)
        own = None
        if wanted and shutter:
            own = SHUTTER, _shutter_page(shutter)
        elif link.session.page.local:
            own = WAITING, _waiting_page(wanted)
        elif self._keeps_out(phone):
            own = GUEST, _guest_page(isinstance(link.session.flows[-1], Asking))
        if own:
            screen |= {"views": [{"flow": own[0], **to_json(own[1], screen["language"])}], "at_home": True}
        screen["effects"] = link.effects.as_json(screen["language"])
        screen["camera"] = {
            "holder": holder,
            "needed": needed,
            "wanted": wanted,
            "sharp": wish is not None,
            "frames": link.wants_frames,
            "shown": own is not None or link.is_the_camera,
        }
        return screen

    def _keeps_out(self, phone: str) -> bool:
        return is_for_the_family(self._link.session) and not self.family.trusts(phone)

    def send(self, phone: str, flow: str, command: object) -> None:
        session = self._link.session
        if flow == SHUTTER and command == to_json(Command(), "en"):
            self._link.effects.add("photo")
        elif self._link.session.page.local:
            return
        elif not self._keeps_out(phone):
            self._screen.send(flow, command)
        elif flow == GUEST and command == to_json(Back(), "en"):
            session.send(Back())
        elif flow == GUEST and not isinstance(session.flows[-1], Asking):
            session.act(lambda: session.push(Asking(session, self.family, phone)))

    def give_files(self, flow: str, files: list[tuple[str, bytes]]) -> None:
        self._screen.give_files(flow, files)

    def give_photo(self, data: bytes) -> None:
        if self.host and (deliver := self.host.awaited_photo):
            deliver(data)
        elif self._link.wanted_photo is not None:
            session = self._link.session
            session.act(lambda: session.flows[-1].on_photo(data))
            self._link.effects.add("toast", text=msg("Sent!"))

    def resource(self, phone: str, key: str) -> bytes | None:
        private = not key.startswith(("art:", "sound:"))
        if key.startswith("picture:") and self._link.session.page.local:
            return None
        return None if private and self._keeps_out(phone) else self._screen.resource(key)


def _guest_page(asked: bool) -> Page:
    label = msg("Waiting for a yes") if asked else msg("Ask for a yes")
    ask = Button(label, Command(), "help", "primary", enabled=not asked)
    words = Card((Text(FOR_THE_FAMILY, align="center"), ask, Button(msg("Back"), Back(), kind="quiet")))
    return Page(msg("Guest"), Split((Image(art("nessie")), words), 0.4), bar=False)


def _waiting_page(filming: bool) -> Page:
    title = msg("Connected!")
    words = Text(title, "heading", align="center"), Text(msg("Carry on at the computer."), align="center")
    return Page(title, Split((Camera() if filming else Image(art("nessie")), Card(words)), 0.6), bar=False)


def _shutter_page(prompt: str) -> Page:
    shutter = Button(msg("Take the photo"), Command(), "camera", "primary")
    return Page(prompt, Split((Camera(), Column((Card((Text(prompt),)), shutter))), 0.6), bar=False)
