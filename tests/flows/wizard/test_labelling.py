from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from basics.labels import PARTS
from calibration.designs import Group
from companion.flows.wizard.labelling import Labelling

COUNTS = [*((part, 4) for part in PARTS), *[("lookalike", 2)] * 6, ("lucky-fish", 8), ("nothing", 92)]
PROPOSALS = [SimpleNamespace(group=Group((None,) * faces), label=label, sure=True) for label, faces in COUNTS]
GROUPS = [proposal.group for proposal in PROPOSALS]


@given(st.lists(st.tuples(st.sampled_from(GROUPS[:6]), st.sampled_from(PARTS)), max_size=12))
def test_parts_change_places_so_none_is_ever_missing(taps):
    labelling = Labelling(PROPOSALS, {})
    for group, part in taps:
        labelling.give(group, part)
        assert labelling.labels[group] == part
    assert not labelling.missing and not labelling.miscounted


@given(st.permutations(PARTS), st.integers(0, 6))
def test_what_the_owner_said_before_outranks_the_proposals(order, count):
    marked = dict(zip(GROUPS[:count], order, strict=False))
    labelling = Labelling(PROPOSALS, marked)
    assert labelling.chosen == marked and marked.items() <= labelling.labels.items()
    assert not labelling.miscounted


def test_a_part_that_gave_way_is_marked_as_not_sure():
    labelling = Labelling(PROPOSALS, {})
    labelling.give(GROUPS[6], "part-1")
    assert labelling.labels[GROUPS[0]] == "lookalike"
    assert [labelling.is_doubtful(it) for it in PROPOSALS] == [True] + [False] * 13
    assert labelling.miscounted == ["part-1", "lookalike"]
