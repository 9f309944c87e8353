"""The figures that a story's page and its picture share. A bitmap's key is the label of a part."""

from companion.flows.core.figure import Figure, Label, Line, Rect, Shape, badge_shapes, disc
from companion.flows.core.looks import faded, look_of, mix
from companion.flows.play.tokens import tile_figure
from companion.flows.story.story import Story

RACE_SIZE = 340, 190
_LEFT, _RIGHT, _TOP, _BOTTOM = 24, 312, 18, 160
_APART = 4.0
"""Between the lines of players who have the same number of parts."""
_BADGE = 22


def tile_of(story: Story, color: str) -> Figure:
    parts = story.states[-1].tile(color)
    return tile_figure(color, {part: part for part in parts}, story.box_pictures.columns)


def race(story: Story) -> Figure:
    """Each player's parts, turn by turn."""
    states = story.states
    colors, turns = states[-1].setup.colors, max(len(states) - 1, 1)
    most = max(states[-1].setup.goal, *(len(states[-1].tile(color)) for color in colors))

    def place(turn: float, parts: float) -> tuple[float, float]:
        return _LEFT + (_RIGHT - _LEFT) * turn / turns, _BOTTOM - (_BOTTOM - _TOP) * parts / most

    shapes: list[Shape] = [Rect((170, _TOP), (332, 26), "pale-sun", 13)]
    for parts in range(most + 1):
        shapes.append(Line((place(0, parts), place(turns, parts)), faded("deep", 0.14), 1))
        shapes.append(Label(str(parts), (14, place(0, parts)[1]), 12, "muted"))
    marked = sorted({1, (turns + 1) // 2, turns})
    shapes += [Label(str(turn), (place(turn, 0)[0], _BOTTOM + 19), 12, "muted") for turn in marked]
    ends: list[Shape] = []
    for seat, color in enumerate(colors):
        counts, paint = [len(state.tile(color)) for state in states], look_of(color)[0]
        shift = _APART * (seat - (len(colors) - 1) / 2)
        points = tuple((x, y + shift) for x, y in (place(*each) for each in enumerate(counts)))
        shapes += [Line(points, mix(paint, "ink", 0.45), 5.5), Line(points, paint, 3.5)]
        for point, before, after in zip(points[1:], counts, counts[1:], strict=False):
            shapes += [disc(point, 10, mix(paint, "ink", 0.45)), disc(point, 8, paint)] * (after > before)
        level = [other for other in colors if len(states[-1].tile(other)) == counts[-1]]
        x, y = place(turns, counts[-1])
        ends += badge_shapes(color, (x + 10 - 0.8 * _BADGE * level.index(color), y), _BADGE)
    return Figure(RACE_SIZE, (*shapes, *ends))
