"""The two ways into a game that need no set-up: resuming a saved one, and the demo."""

from functools import partial

from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Image, Page
from companion.flows.core.flow import Flow
from companion.flows.core.pictures import art
from companion.flows.core.saving import Saver
from companion.flows.core.session import VIDEO, Session
from companion.flows.play.boxes import OpenBox, box_for, open_box, setup_for
from companion.flows.play.joining import rejoin_camera
from companion.flows.play.match import Match
from companion.flows.play.table import Play
from companion.games.finding_nessie import RULES
from companion.household import shelf
from companion.household.demo import DEMO_PLAYERS, demo_footage_path


class _Opening(Flow):
    """Shows while the game is fetched, then makes way for it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._begun = False

    def view(self) -> Page:
        return Page(RULES.title, Image(art("nessie")))

    def on_show(self) -> None:
        if not self._begun:
            self._begun = True
            self._fetch()

    def _fetch(self) -> None:
        raise NotImplementedError

    def _give_up(self, error: Exception) -> None:
        self.close()
        self.session.complain(error)


class Resume(_Opening):
    def __init__(self, session: Session, game_id: str) -> None:
        super().__init__(session)
        self._game_id = game_id

    def _fetch(self) -> None:
        self.run(partial(Saver.reopen, self.session, self._game_id), self._find_box, self._give_up)

    def _find_box(self, saved: Saver) -> None:
        find = partial(box_for, saved.record, given=self.session.given_box)
        prompts.wait_for(
            self.session, msg("Opening the box"), find, partial(self._play, saved), self._give_up
        )

    def _play(self, saved: Saver, box: OpenBox | None) -> None:
        match = Match.resume(self.session, saved, box)
        self.session.replace(self, Play(match))
        rejoin_camera(match)


class Demo(_Opening):
    """The sample game's footage, refereed from its pixels like any other. It is not saved."""

    def _fetch(self) -> None:
        load = partial(open_box, shelf.sample_path())
        prompts.wait_for(self.session, msg("Filling the lake"), load, self._play, self._give_up)

    def _play(self, box: OpenBox) -> None:
        self.close()
        self.session.open_camera(f"{VIDEO}{demo_footage_path()}")
        self.session.push(Play(Match.begin(self.session, setup_for(box, DEMO_PLAYERS), box, keeps=False)))
