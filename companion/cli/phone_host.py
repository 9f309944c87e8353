"""Runs one game after another for the phones, where there is no app to do it."""

import queue
import threading
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from basics.errors import InputError
from calibration import box_file
from companion.cli.box import open_box
from companion.cli.track import checked_setup
from companion.corrections import NessieGame
from companion.game import Change
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import FoulKind, Move
from companion.games.finding_nessie.state import State
from companion.games.protocol import Player, RefusedError
from companion.household.box_pictures import box_pictures
from companion.household.settings import load_settings
from companion.library.library import Library
from companion.remote.link import Link, Lobby
from companion.tracking.live import LiveReferee
from companion.tracking.status import DEFAULT_HALTING
from vision.lake.diver_colors import COMMON_COLORS


class Host:
    def __init__(self, link: Link, path: Path) -> None:
        """Raises InputError if no game can be played with the box at `path`."""
        self._link, self._path, self._box = link, path, open_box(path)
        checked_setup(self._box, path, ())
        self._box_name = box_file.read_source(path).name
        pictures = box_pictures(self._box, box_file.read_tile(path))
        self._pictures = {**pictures.tokens, **pictures.squares}
        self._halting = frozenset(FoulKind) if load_settings().every_foul_halts else DEFAULT_HALTING
        self.library = Library()
        self.wins: queue.SimpleQueue[NessieGame] = queue.SimpleQueue()
        """Each game, as it is won."""
        self._camera = link.open_camera()
        self._referee: LiveReferee | None = None
        self._lock = threading.Lock()
        colors = [*(diver.color.casefold() for diver in self._box.divers), *COMMON_COLORS]
        link.lobby = Lobby(list(dict.fromkeys(colors)), self._start_by_color)

    def start(self, players: tuple[Player, ...]) -> None:
        with self._lock:
            if self._referee and not self._referee.game.state.winner:
                raise RefusedError("playing", "A game has already begun.")
            setup = replace(checked_setup(self._box, self._path, players), box=self._box_name)
            self._follow(self.library.start(RULES, setup))

    def resume(self) -> None:
        unfinished = [game for game in self.library.unfinished() if game.kind == RULES.key]
        if not unfinished:
            raise InputError("There is no unfinished game of Finding Nessie to resume.")
        with self._lock:
            self._follow(self.library.resume(unfinished[0].id))

    def close(self) -> None:
        if self._referee:
            self._referee.close()
        self._camera.close()

    def _start_by_color(self, colors: Sequence[str]) -> None:
        """Whoever keeps their color for another game keeps their name."""
        known = {each.color: each for each in self._referee.game.setup.players} if self._referee else {}
        self.start(tuple(known.get(color, Player(color.capitalize(), color)) for color in colors))

    def _follow(self, game: NessieGame) -> None:
        def note_win(change: Change[State, Move]) -> None:
            if change.after.winner and not change.before.winner:
                self.wins.put(game)

        if self._referee:
            self._referee.close()
        game.listen(note_win)
        self._referee = LiveReferee(game, self._box, self._halting)
        self._referee.watch(self._camera)
        self._link.show_game(self._referee, self._pictures)
