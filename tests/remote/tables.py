"""A game on a tiny lake, with a referee that has no camera."""

from types import SimpleNamespace

from calibration.photos import encode_jpeg, read_picture
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Dive, EndDive, Find, Place
from companion.games.finding_nessie.setup import LABELS, LakeArea, Setup
from companion.games.protocol import Player
from companion.remote.routes import _PACKAGE
from companion.tracking.status import Detector, Status


def lay_table(link, names=("", "")):
    """The first player has found two parts, and the second is to move."""
    players = tuple(
        Player(name, color) for name, color in zip(names, ("red", "blue", "yellow", "green"), strict=False)
    )
    lake = tuple(LakeArea(70 + n, (n, 0), frozenset(), True) for n in range(6))
    game = Game.start(RULES, Setup(players, lake))
    for number, player in enumerate(players):
        game.play(Place(player.color, 70 + number))
    for move in (Dive("red", 70), Find("part-1"), Find("part-5"), EndDive()):
        game.play(move)
    pictures = {label: read_picture(_PACKAGE / "art" / f"{label}.png") for label in LABELS}
    referee = SimpleNamespace(game=game, status=Status(Detector.WATCHING))
    referee.token_picture = lambda _: encode_jpeg(pictures["part-3"])
    referee.overrule = lambda: setattr(referee, "status", Status(Detector.WATCHING))
    link.show_game(referee, pictures)
    return referee
