"""The screens of an evening with four long names. Beside the main path, each button is tried once."""

from dataclasses import replace

from basics.labels import PARTS
from companion.flows.core import blocks
from companion.flows.play import setup
from companion.flows.play.boxes import open_box, setup_for
from companion.flows.play.table import current_match, start_game
from companion.games.finding_nessie.moves import Ask, Dive, Doubt, EndDive, Find, Place
from companion.games.protocol import Player
from tests.flows.play.staging import stage_game
from tests.games.finding_nessie import table

NAMES = ("Maximilianecharlottee", "Maximilian-Konstantin", "Александра Владимировна", "W" * 40)
COLORS = ("red", "blue", "yellow", "green")
NOT_TRIED = ("Demo", "Home", "Undo", "Close lid", "By taps", "Play again", "Language")
"""They lead off the path."""


def side_trips(user, seen, depth=1, skipping=NOT_TRIED):
    """Whatever a button opens over the front flow, unless its like was seen before."""
    base, decisions = user.front, getattr(user.view, "buttons", ())
    for control in user.all(blocks.Control):
        if control.enabled and control not in decisions and control.text not in skipping:
            user.send(control.command)
        kind = type(user.front), getattr(user.view.title, "template", None)
        if user.front is not base and kind not in seen:
            seen.add(kind)
            yield f"{kind[0].__name__}-{len(seen)}"
            yield from side_trips(user, seen, depth - 1) if depth > 1 else ()
        if not base.is_open:
            return
        while user.front is not base:
            user.session.act(user.front.close)
        user.settle()


def scenes(user, monkeypatch):
    """Yields a name whenever there is a new screen to look at."""
    box, seen = open_box(), set()
    monkeypatch.setattr(setup, "open_box", lambda *_: box)
    players = tuple(map(Player, NAMES, COLORS))
    user.host.pages, user.host.open_page = ("video", "licenses"), lambda *_, **__: None
    user.session.act(lambda: start_game(user.session, setup_for(box, players), box))
    yield from _by_taps(user, seen)
    user.session.act(user.session.go_home)
    user.settle()
    yield "home"
    yield from side_trips(user, seen, 3)
    user.session.act(user.session.go_home)
    short = table.setup_for(4)
    named = replace(
        short,
        players=tuple(replace(each, name=name) for each, name in zip(short.players, NAMES, strict=True)),
    )
    monkeypatch.setattr("tests.flows.play.staging.setup_for", lambda _: named)
    stage = stage_game(user.session, user.settle, monkeypatch, 4)
    user.wait(10)
    yield "watching"
    stage.stand("red", current_match(user.session).state.divers["blue"], rest_s=2.5)
    yield "foul"


def _by_taps(user, seen):
    def play(*moves):
        for move in moves:
            user.session.act(lambda move=move: match.game.play(move))
        user.settle()

    match = current_match(user.session)
    yield "placing"
    play(*map(Place, COLORS, (area.id for area in match.state.setup.lake if area.edge)))
    yield "choosing"
    for color, part in zip(COLORS, PARTS, strict=False):
        play(Dive(color, match.state.divers[color]), Find(part), EndDive())
    user.wait(10)
    yield from side_trips(user, seen, 3)
    play(Dive("red", match.state.divers["red"]))
    yield "diving"
    play(Find("part-2"))
    yield "photo"
    user.wait(10)
    for name, doubt, labels in (
        ("token", Doubt.TOKEN, ("part-3", "lookalike")),
        ("dive", Doubt.UNSEEN_DIVE, ()),
    ):
        play(Ask(match.state.next_question, doubt, labels))
        yield f"question-{name}"
        user.press_back()
        user.session.act(match.game.undo)
    play(*map(Find, PARTS))
    user.wait(20)
    yield "won"
    yield from side_trips(user, seen, 2)
