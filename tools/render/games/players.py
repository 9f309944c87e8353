"""Plays a script on a stage, and writes down what a referee should make of it."""

from dataclasses import replace
from typing import Any

from tools.render.art.tile import MM_PER_UNIT, PICTURE_DROP, TILE_WIDTH, camera_tile, square_tokens
from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.games.diving import Dive
from tools.render.games.mishaps import MISHAPS, cover_camera
from tools.render.games.script import Mess, Move, Script, Turn
from tools.render.games.stage import Stage
from tools.render.kit import LUCKY_FISH, PARTS
from tools.render.layouts import AREAS
from tools.render.recipes import PAINTS
from tools.render.scene import Diver
from tools.render.setting import beside_box, stand_diver, with_lid
from tools.render.shapes import rotation

FOUL_SEEN_S = 2.2
"""How long a misplaced diver stands before somebody notices."""


class Players:
    def __init__(self, stage: Stage, script: Script, dice: Dice) -> None:
        self._stage, self._script, self._dice = stage, script, dice
        self._kit, self._layout = stage.kit, stage.kit.layout
        self._areas: dict[str, int] = {}
        self._cleared: set[int] = set()
        self._tiles: dict[str, set[str]] = {player: set() for player in script.players}
        self._turns: list[dict[str, Any]] = []
        self._fouls: list[dict[str, Any]] = []
        self._squares = [
            Card(square, 100 * MM_PER_UNIT, stage.kit.recipe.board)
            for square in square_tokens(stage.kit.recipe.costume, 1.5)
        ]

    def play(self) -> dict[str, Any]:
        """Returns the game's labels."""
        self._set_up()
        start = dict(self._areas)
        for turn in self._script.turns:
            self._take(turn)
        self._stage.wait(2)
        return {
            "players": self._script.players,
            "start": start,
            "turns": self._turns,
            "fouls": self._fouls,
            "winner": next((player for player, tile in self._tiles.items() if len(tile) == len(PARTS)), None),
            "mess": sorted(self._script.mess),
            "seconds": round(self._stage.time_s, 1),
        }

    def _set_up(self) -> None:
        stage, mess = self._stage, self._script.mess
        for player in self._script.players:
            tile = Card(camera_tile(self._kit.recipe.costume, PAINTS[player], False, 1.5), TILE_WIDTH, 1.6)
            place = beside_box(self._kit, stage.seats[player] - 18, 82)
            stage.loose[player] = Placed(tile, *place, self._dice.around(8) - stage.scene.camera.azimuth)
            edge = [area for area in self._vacant() if self._layout.edge(area)]
            side = beside_box(self._kit, stage.seats[player], 0)
            self._areas[player] = self._dice.choice(
                sorted(edge, key=lambda a: -self._layout.centers[a] @ side)[:3]
            )
            stage.divers[player] = self._parked(player) if mess else self._standing(player)
        if Mess.EARLY_START in mess:
            self._put_last_lids_on()
        for player in self._script.players if mess else ():
            self._put_diver_on(player, Mess.START_OFF_EDGE in mess and player == self._script.players[-1])
        stage.wait(2)

    def _put_last_lids_on(self) -> None:
        stage, player = self._stage, self._script.players[0]
        lids = {area: lid for area in self._dice.sample(range(AREAS), 3) if (lid := stage.lake.lids[area])}
        for count, (area, lid) in enumerate(lids.items()):
            stage.lake = with_lid(stage.lake, area, None)
            stage.loose[area] = Placed(
                lid.card, *beside_box(self._kit, stage.seats[player] + 30 + 22 * count, 42)
            )
        stage.wait(2)
        for area, lid in lids.items():
            stage.close(player, area, lid)
        stage.withdraw(player)

    def _put_diver_on(self, player: str, off_edge: bool) -> None:
        stage = self._stage
        stage.wait(0.4)
        if off_edge:
            inland = [area for area in self._vacant() if self._layout.edge(area) is False]
            self._misplace(player, self._standing(player, self._dice.choice(inland)))
            self._foul("start-off-edge", player, 0)
        stage.carry_diver(player, self._standing(player))
        stage.withdraw(player)

    def _take(self, turn: Turn) -> None:
        stage, player = self._stage, turn.player
        self._before(turn)
        began = stage.time_s
        move = self._move(turn)
        dived = move is not Move.JUMP
        found = sorted({*turn.lying, *turn.pulled} & {*PARTS, LUCKY_FISH}) if dived else []
        if dived:
            self._dive(turn, found)
        elif turn.mess is Mess.DIVE_AFTER_JUMP:
            self._dive(Turn(player, move, (self._dice.choice(PARTS),)), [])
            self._foul("dive-after-jump", player)
        stage.withdraw(player)
        if turn.mess is Mess.WATERS_NOT_CLEARED:
            self._foul("waters-not-cleared", player)
        if turn.mess is Mess.COVERED_CAMERA:
            cover_camera(stage, False)
        stage.wait(self._dice.uniform(0.7, 1.1) + (not dived))
        labels = {"player": player, "area": self._areas[player], "dived": dived, "extra": turn.extra}
        labels |= {"habits": sorted(turn.habits)} if turn.habits else {}
        self._turns.append(labels | {"found": found, "at_s": round(began, 1), "mess": turn.mess})

    def _before(self, turn: Turn) -> None:
        stage, player = self._stage, turn.player
        other = self._dice.choice([color for color in self._script.players if color != player])
        if turn.mess in MISHAPS:
            MISHAPS[turn.mess](stage, self._dice)
            stage.wait(1)
        elif turn.mess is Mess.COVERED_CAMERA:
            cover_camera(stage, True)
        elif turn.mess is Mess.LINGERING_HAND:
            x, y = beside_box(self._kit, stage.seats[other], -self._kit.recipe.shore)
            stage.reach(other, x, y, self._kit.surface_height, 1)
        elif turn.mess is Mess.OCCUPIED_AREA:
            self._crowd(player, other)
        elif turn.mess in (Mess.MOVE_OUT_OF_TURN, Mess.LID_OUT_OF_TURN):
            self._butt_in(other, turn.mess is Mess.LID_OUT_OF_TURN)

    def _crowd(self, player: str, other: str) -> None:
        """Leaves a diver beside another on one lid, then takes it home again."""
        host = self._stage.divers[other]
        x, y = self._layout.centers[self._areas[other]]
        aside = rotation(host.angle) @ (0, 13)
        aside *= 1 if aside @ (x - host.x, y - host.y) > 0 else -1
        self._misplace(player, replace(host, color=player, x=host.x + aside[0], y=host.y + aside[1]))
        self._foul("occupied-area", player)
        self._stage.carry_diver(player, self._standing(player))
        self._stage.withdraw(player)
        self._stage.wait(1.2)

    def _butt_in(self, player: str, opens_lid: bool) -> None:
        last = self._turns[-1]
        if opens_lid and (last["player"] != player or last["dived"]):
            self._dive(Turn(player, Move.STAY), [])
        else:
            self._misplace(player, self._standing(player, self._destination(player, Move.STEP)))
            self._stage.carry_diver(player, self._standing(player))
        self._foul("out-of-turn", player)
        self._stage.withdraw(player)
        self._stage.wait(1.5)

    def _misplace(self, player: str, diver: Diver) -> None:
        self._stage.carry_diver(player, diver)
        self._stage.withdraw(player)
        self._stage.wait(FOUL_SEEN_S)

    def _move(self, turn: Turn) -> Move:
        """Step 1. A diver that is hemmed in stays instead of stepping."""
        area = self._destination(turn.player, turn.move)
        if area == self._areas[turn.player]:
            return Move.STAY
        self._areas[turn.player] = area
        if turn.stands_first or (turn.move is Move.JUMP and turn.mess is not Mess.DIVE_AFTER_JUMP):
            self._stage.carry_diver(turn.player, self._standing(turn.player))
            self._stage.draw_back(turn.player, area)
            self._stage.wait(0.5)
        return turn.move

    def _destination(self, player: str, move: Move) -> int:
        """Waters that nobody has searched come first."""
        here = self._areas[player]
        reach = {Move.STAY: [], Move.STEP: self._layout.neighbors(here), Move.JUMP: self._layout.apart(here)}
        vacant = [area for area in reach[move] if area in self._vacant()]
        return self._dice.choice([area for area in vacant if area not in self._cleared] or vacant or [here])

    def _dive(self, turn: Turn, found: list[str]) -> None:
        stage, player, area = self._stage, turn.player, self._areas[turn.player]
        resting = next((color for color in stage.hands if color != player), None)
        if resting and stage.hand_is_near(resting, area):
            stage.withdraw(resting)
        stage.carry_diver(player, self._parked(player))
        dive = Dive(stage, turn, area, self._dice)
        far = [other for other in self._layout.apart(area) if other in self._vacant()]
        dive.open(area in self._cleared, self._dice.choice(far) if turn.mess is Mess.LID_ON_LAKE else None)
        dive.search()
        self._fill_tile(player, found)
        if len(self._tiles[player]) < len(PARTS):
            dive.clear()
            dive.close()
            stage.carry_diver(player, self._standing(player))
            self._cleared.add(area)

    def _fill_tile(self, player: str, found: list[str]) -> None:
        stage, tile = self._stage, self._stage.loose[player]
        for part in sorted(set(found) & set(PARTS) - self._tiles[player]):
            self._tiles[player].add(part)
            row, column = divmod(PARTS.index(part), 3)
            across, down = (
                rotation(tile.angle) @ (100 * column - 100, 100 * row - 50 + PICTURE_DROP) * MM_PER_UNIT
            )
            square = Placed(
                self._squares[PARTS.index(part)], tile.x + across, tile.y + down, tile.angle, tile.top
            )
            stage.reach(player, square.x, square.y, square.top, 0.3)
            stage.loose[player, part] = square

    def _foul(self, kind: str, player: str, turn: int | None = None) -> None:
        self._fouls.append(
            {"kind": kind, "player": player, "turn": len(self._turns) + 1 if turn is None else turn}
        )

    def _vacant(self) -> list[int]:
        return [area for area in range(AREAS) if area not in self._areas.values()]

    def _standing(self, player: str, area: int | None = None) -> Diver:
        return stand_diver(self._kit, player, self._areas[player] if area is None else area, self._dice)

    def _parked(self, player: str) -> Diver:
        return Diver(player, *beside_box(self._kit, self._stage.seats[player] + 6, 32), self._dice.angle(), 0)
