from hypothesis import given
from hypothesis import strategies as st

from companion.flows.wizard import layout as layouts

START = layouts.starter(600)
CHANGES = st.tuples(
    st.sampled_from("amrle"), st.integers(0, 99), st.integers(0, 99), st.floats(0, 600), st.floats(0, 600)
)


@given(st.lists(CHANGES, max_size=25), st.sampled_from([START, ()]))
def test_any_edits_leave_ids_in_order_and_neighbors_mutual(changes, layout):
    for kind, one, other, x, y in changes:
        one, other = (number % max(1, len(layout)) + 1 for number in (one, other))
        free = all(abs(area.center[0] - x) + abs(area.center[1] - y) > 20 for area in layout)
        if kind == "a" and free:
            layout = layouts.added(layout, (x, y), 600)
        elif kind == "m" and free:
            layout = layouts.moved(layout, one, (x, y))
        elif kind == "r":
            layout = layouts.removed(layout, one)
        elif kind == "l" and one != other:
            layout = layouts.link_toggled(layout, one, other)
        elif kind == "e":
            layout = layouts.edge_toggled(layout, one)
        assert [area.id for area in layout] == list(range(1, len(layout) + 1))
        assert all(
            n != area.id and area.id in layout[n - 1].neighbors for area in layout for n in area.neighbors
        )


def test_placing_areas_one_by_one_finds_neighbors_and_edges():
    layout = ()
    for area in START:
        layout = layouts.added(layout, area.center, 600)
    assert layout == START
    assert (len(layout), layouts.problem(layout)) == (17, None)


def test_the_owners_choices_outlast_other_changes():
    layout = layouts.edge_toggled(layouts.link_toggled(layouts.link_toggled(START, 1, 2), 1, 9), 9)
    layout = layouts.removed(layouts.moved(layout, 1, (170, 60)), 17)
    assert layout[0].neighbors == START[0].neighbors - {2} | {9}
    assert layout[8].edge
