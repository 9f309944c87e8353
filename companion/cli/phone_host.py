"""The games that the command line begins for the phones."""

import queue
from pathlib import Path

from basics.errors import InputError
from basics.messages import msg
from companion.cli.terminal import progress_bar
from companion.cli.track import checked_setup
from companion.corrections import NessieGame
from companion.flows.core.saving import Saver
from companion.flows.core.session import PHONE
from companion.flows.play import for_programs
from companion.flows.play.boxes import box_for, open_box
from companion.flows.play.match import Match
from companion.flows.play.table import Play, current_match
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import Player
from companion.library.library import Library
from companion.library.listing import Listing
from companion.tracking.layout import lake_of
from companion.web.server.link import Link
from companion.web.server.server_host import ServerHost


def unfinished_games() -> list[Listing]:
    return [game for game in Library().unfinished() if game.kind == RULES.key]


class Host:
    def __init__(self, link: Link, path: Path | None) -> None:
        """Raises InputError if no game can be played with the box at `path`, or else the chosen one."""
        with progress_bar(msg("Opening the box")) as advance:
            self._link, self._box = link, open_box(path, advance)
        self.wins: queue.SimpleQueue[NessieGame] = queue.SimpleQueue()
        """Each game, as it is won."""
        self._ended: Match | None = None
        self._host = ServerHost(link, self._note_win)
        self._session = self._host.session
        self._session.given_box = path

    def start(self, players: tuple[Player, ...]) -> None:
        checked_setup(self._box.box, self._box.path, players)
        self._link.change(lambda: for_programs.start(self._session, self._box, players))

    def resume(self) -> None:
        """The last unfinished game."""
        games, session = unfinished_games(), self._session
        if not games:
            raise InputError(msg("There is no unfinished game of Finding Nessie to resume."))
        saver = Saver.reopen(session, games[0].id)
        setup = RULES.setup_from_json(saver.record.header.setup)
        box = box_for(saver.record, given=session.given_box) or self._box
        lake_of(box.box, setup)

        def play() -> None:
            session.open_camera(PHONE)
            session.push(Play(Match.resume(session, saver, box)))

        self._link.change(play)

    @property
    def unsaved(self) -> str | None:
        """Why something that the phones have shown is not stored."""
        return self._session.saving.problem

    def close(self) -> None:
        self._host.close()

    def _note_win(self) -> None:
        match = current_match(self._link.session)
        ended = match if match and match.saver.keeps and match.state.phase is Phase.OVER else None
        if ended and ended is not self._ended:
            self.wins.put(ended.game)
        self._ended = ended
