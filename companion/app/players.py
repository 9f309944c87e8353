"""The flows' line-up of players, on the pages of the two small games."""

from functools import partial

from basics.messages import msg
from companion.app.drawing.painter import Painter
from companion.app.running import running_app
from companion.app.widgets import Column
from companion.flows.core.commands import Command
from companion.flows.core.session import Session
from companion.flows.play.lineup import LineUp, TapSeat, remember_players
from companion.games.protocol import Player

STARTS = msg("Starts")


class _LineUpPainter(Painter):
    def __init__(self, session: Session, line_up: LineUp) -> None:
        super().__init__(session.page)
        self._line_up = line_up

    def send(self, command: Command, **values: object) -> None:
        assert isinstance(command, TapSeat)
        self.session.act(partial(self._line_up.handle, command))


class PlayerChooser(Column):
    def __init__(self, fewest: int, most: int, *, starter_words: str = STARTS) -> None:
        super().__init__()
        app = running_app()
        self._session = app.session
        self._line_up = LineUp(app.session, fewest, most, starter_words)
        self._painter = _LineUpPainter(app.session, self._line_up)
        self.add(self._painter.draw(self._line_up.block()))
        app.bind(on_flows=self._redraw)

    @property
    def players(self) -> tuple[Player, ...]:
        return self._line_up.players

    @property
    def starter(self) -> int:
        return self._line_up.starter

    def remember(self) -> None:
        """Call when the game starts, so that these names are offered next time."""
        remember_players(self._session, self.players)

    def _redraw(self, _app: object) -> None:
        self._painter.draw(self._line_up.block(), self.children[0])
