"""Nessie's True Identity: a match of four, then eight players with long names and long words."""

from collections.abc import Iterator

from companion.flows.core.looks import LOOKS
from companion.flows.true_identity.play import TrueIdentity
from companion.game import Game
from companion.games.protocol import Player
from companion.games.true_identity import RULES
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Point, Verdict
from companion.games.true_identity.setup import Setup
from companion.games.true_identity.state import Phase
from tools.driver.driver import Driver
from tools.screenshots import Figure


def _guess(ui: Driver, *words: str) -> None:
    for word in words:
        ui.type("The guess", word, enter=True)


def _count(ui: Driver) -> None:
    for _ in range(4):
        ui.wait(1)


def _match(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("True Identity")
    ui.tap("Add a player")
    ui.tap("Play a match")
    yield "identity-setup"
    ui.tap("House rules")
    yield "identity-house-rules"
    ui.tap("Done")
    ui.tap("How to play")
    yield "identity-how-to"
    ui.tap("OK")
    ui.tap("Start")
    yield "identity-secret"
    ui.tap("Surprise me")
    yield "identity-surprise"
    ui.press_back()
    ui.type("The secret", "teapot", enter=True)
    ui.tap("Peek at the secret")
    ui.tap("Show me")
    yield Figure("identity-picture")
    ui.tap("OK")
    ui.type("The hint", "hot", enter=True)
    _guess(ui, "sun", "soup", "dragon")
    yield "identity-curtain"
    ui.tap("Only I am looking")
    ui.tap("Close", 1)
    ui.tap("Move the ship")
    ui.wait(2)
    yield "identity-hint"
    ui.type("The hint", "spout", enter=True)
    _guess(ui, "whale")
    yield Figure("identity-guess")
    _guess(ui, "Tea pot", "kettle")
    ui.tap("Only I am looking")
    yield Figure("identity-judge")
    ui.tap("Move the ship")
    ui.wait(2)
    yield "identity-found"
    ui.tap("Count to three")
    yield "identity-count"
    _count(ui)
    yield "identity-point"
    for name in ("Yellow", "Yellow", "Green"):
        ui.tap(name)
    yield "identity-result"


def _crowd(ui: Driver) -> Iterator[str]:
    players = tuple(Player(f"The player in {color}, with a long name", color) for color in list(LOOKS)[:8])
    game = Game.start(RULES, Setup(players, match=True))
    ui.open(page := TrueIdentity(ui.app.session, game))

    def look(name: str) -> str:
        ui.act(page.forget_taps)
        return f"identity-crowd-{name}"

    for witness in range(len(players)):
        game.play(ChooseSecret("a very long secret of forty letters or so"[:40]))
        while game.state.phase is Phase.HINT:
            number, fanatics = len(game.state.mystery.rounds), game.state.mystery.fanatics
            game.play(
                GiveHint("Donaudampfschifffahrt" if number % 2 else "Supercalifragilisticexpialidocious")
            )
            if (witness, number) == (0, 4):
                yield look("guess")
            for fanatic in fanatics:
                game.play(Guess(fanatic, f"ネッシー, or a rather long guess {number}{fanatic}"))
            game.play(Judge((Verdict.RIGHT if witness else Verdict.FAR,) * len(fanatics)))
        for fanatic in game.state.mystery.awaited:
            game.play(Point(fanatic, fanatic))
            if (witness, fanatic) == (1, 0):
                yield look("point")
        if not witness:
            yield look("nobody")
    yield look("over")


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield from _match(ui)
    yield from _crowd(ui)
