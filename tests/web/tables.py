"""A game on a tiny lake, with a referee that has no camera."""

from calibration.photos import encode_jpeg
from companion.flows.core.blocks import Page, Text
from companion.flows.core.flow import Flow
from companion.flows.play.match import Match
from companion.flows.play.table import Play, current_match
from companion.games.finding_nessie.moves import Dive, EndDive, Find, Place
from companion.games.finding_nessie.setup import LakeArea, Setup
from companion.games.protocol import Player
from companion.tracking.status import Detector, Status


class StagedMatch(Match):
    status = Status(Detector.WATCHING)

    def token_picture(self, question):
        return encode_jpeg(self.pictures.tokens["part-3"])

    def overrule(self):
        self.status = Status(Detector.WATCHING)


def lay_table(link, names=("", "")):
    """The first player has found two parts, and the second is to move."""
    players = tuple(
        Player(name, color) for name, color in zip(names, ("red", "blue", "yellow", "green"), strict=False)
    )
    lake = tuple(LakeArea(70 + n, (n, 0), frozenset(), True) for n in range(6))
    match = StagedMatch.begin(link.session, Setup(players, lake), None, keeps=False)
    for number, player in enumerate(players):
        match.game.play(Place(player.color, 70 + number))
    for move in (Dive("red", 70), Find("part-1"), Find("part-5"), EndDive()):
        match.game.play(move)
    link.change(lambda: link.session.push(Play(match)))
    return match


def play(link, *moves):
    link.change(lambda: [current_match(link.session).game.play(move) for move in moves])


def ask_photo(link, prompt, deliver):
    class Photographing(Flow):
        def view(self):
            return Page(prompt, Text(prompt))

        def wanted_photo(self):
            return prompt

        def on_photo(self, data):
            deliver(data)

    link.change(lambda: link.session.push(Photographing(link.session)))
