"""One dive, from lifting the lid to putting it back."""

from dataclasses import replace

from tools.render.cardboard import Placed
from tools.render.chance import Dice
from tools.render.games import habits
from tools.render.games.script import Habit, Mess, Turn
from tools.render.games.stage import Stage
from tools.render.games.waters import Waters
from tools.render.kit import NOTHING
from tools.render.setting import beside_box, lid_height, seat_lid
from tools.render.shapes import heading

MOST_PUSHES = 2
QUICK_LOOK_S = 0.5
HAND_STAYS = 0.7
"""How often, at home, the hand stays beside the opening while the player looks."""
SECOND_HAND = "second hand"


class Dive:
    def __init__(self, stage: Stage, turn: Turn, area: int, dice: Dice) -> None:
        self._stage, self._turn, self._area, self._dice = stage, turn, area, dice
        self._waters = Waters(stage.lake, area, stage.scene.camera)
        self._whole: list[int] = []
        self._to_pull: list[int] = []

    def open(self, cleared_before: bool, lid_rest: int | None = None) -> None:
        """The lid goes beside the box, or onto the area `lid_rest`."""
        stage, player, lid = self._stage, self._turn.player, self._stage.lake.lids[self._area]
        assert lid is not None
        stage.reach(player, lid.x, lid.y, lid.top)
        self._stack_the_deck(cleared_before)
        if lid_rest is None:
            x, y = beside_box(stage.kit, stage.seats[player] + 24, 42)
        else:
            x, y = stage.kit.layout.centers[lid_rest] + self._dice.around(4)
        ground = 0 if lid_rest is None else lid_height(stage.kit)
        end = Placed(lid.card, x, y, lid.angle + self._dice.around(40), ground)
        in_hand = Habit.LID_IN_HAND in self._turn.habits
        stage.carry_lid(player, self._area, habits.held(stage, player, self._area, end) if in_hand else end)
        if in_hand:
            stage.hands[SECOND_HAND] = stage.hands.pop(player)

    def _stack_the_deck(self, cleared_before: bool) -> None:
        """While the hand is on the lid. In waters that were cleared, tokens can only be pulled out."""
        waters = self._waters
        dealt = waters.deal(self._turn.lying + self._turn.pulled)
        waters.hide(waters.showing() if cleared_before else [])
        if dealt and Habit.PILE in self._turn.habits:
            waters.pile(dealt[0], dealt)
        for rank, index in enumerate(dealt):
            lies = rank < len(self._turn.lying) and not cleared_before and self._bring_in(index)
            (self._whole if lies else self._to_pull).append(index)
        if self._to_pull and not cleared_before:
            waters.half_hide(self._to_pull[0])
        self._stage.lake = replace(self._stage.lake, tokens=waters.tokens)

    def _bring_in(self, index: int) -> bool:
        return self._waters.bring_in(index, Habit.BEHIND_THE_RIM in self._turn.habits)

    def search(self) -> None:
        stage, player = self._stage, self._turn.player
        if Habit.HEAD in self._turn.habits:
            habits.lean_over(stage, player, self._area, self._dice)
        if Habit.POINTER in self._turn.habits:
            other = self._dice.choice([color for color in stage.seats if color != player])
            stage.rest_beside(other, self._area, self._dice.uniform(14, 30))
        self._look()
        for index in self._to_pull:
            if not self._bring_in(index):
                self._push(self._whole)
                self._whole = []
                self._waters.bring_in(index)
            self._stage.slide(self._turn.player, self._area, index, self._waters.tokens)
            self._whole.append(index)
            self._look()

    def clear(self) -> None:
        stage, waters, mess = self._stage, self._waters, self._turn.mess
        showing = waters.showing()
        if mess is Mess.WATERS_NOT_CLEARED:
            left = showing.pop() if showing else waters.deal((NOTHING,))[0]
            waters.half_hide(left)
            stage.slide(self._turn.player, self._area, left, waters.tokens)
        if mess is Mess.ONE_MOTION:
            self._clear_with_lid_at_hand()
            return
        group = -(-len(showing) // MOST_PUSHES)
        for first in range(0, len(showing), group or 1):
            self._push(showing[first : first + group])
        if mess is not Mess.WATERS_NOT_CLEARED and waters.showing():
            self._push(waters.showing())
        self._make_way()
        stage.wait(1.0 if mess is Mess.WATERS_NOT_CLEARED else 0.4)

    def _clear_with_lid_at_hand(self) -> None:
        """The lid is brought to the rim first, so the cleared waters never come into full view."""
        stage, lid = self._stage, self._stage.loose[self._area]
        offset = heading(stage.seats[self._turn.player]) * stage.kit.recipe.hole_radius * 1.5
        x, y = stage.kit.layout.centers[self._area] + offset
        stage.carry_lid(self._turn.player, self._area, replace(lid, x=x, y=y, ground=lid_height(stage.kit)))
        self._push(self._waters.showing(), spread=0.8)

    def close(self) -> None:
        stage = self._stage
        seated = seat_lid(stage.kit, stage.loose[self._area].card, self._area, self._dice)
        if Habit.ASKEW in self._turn.habits:
            seated = habits.askew(stage, seated, self._dice)
        if Habit.FACE_DOWN in self._turn.habits:
            seated = habits.face_down(seated)
        stage.hands.pop(SECOND_HAND, None)
        stage.close(self._turn.player, self._area, seated)
        if Habit.POINTER in self._turn.habits:
            for other in [color for color in stage.hands if color != self._turn.player]:
                stage.withdraw(other)

    def _push(self, indices: list[int], spread: float = 0) -> None:
        if indices:
            self._waters.hide(indices)
            self._stage.slide(self._turn.player, self._area, indices[0], self._waters.tokens, spread)

    def _make_way(self) -> None:
        if Habit.FINGER_STAYS in self._turn.habits:
            self._stage.rest_beside(self._turn.player, self._area, 3)
        elif self._stage.scene.lamp and self._dice.chance(HAND_STAYS):
            self._stage.rest_beside(self._turn.player, self._area, self._dice.uniform(11, 22))
        else:
            self._stage.draw_back(self._turn.player, self._area)

    def _look(self) -> None:
        self._make_way()
        quick = self._turn.mess is Mess.QUICK_LOOK
        self._stage.wait(QUICK_LOOK_S if quick else self._dice.uniform(1, 1.4))
