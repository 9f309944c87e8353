from hypothesis import given
from hypothesis import strategies as st

from basics.labels import PARTS
from calibration.designs import Face, Group
from calibration.proposals import Proposal
from companion.flows.wizard.labelling import Labelling


def group(faces):
    return Group(tuple(Face(None, "") for _ in range(faces)))


COUNTS = [*((part, 4) for part in PARTS), *[("lookalike", 2)] * 6, ("lucky-fish", 8), ("nothing", 92)]
PROPOSALS = [Proposal(group(faces), label, True) for label, faces in COUNTS]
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
    labelling = Labelling(PROPOSALS, {each.faces[-1]: label for each, label in marked.items()})
    assert labelling.chosen == marked and marked.items() <= labelling.labels.items()
    assert not labelling.miscounted


def test_a_part_that_gave_way_is_marked_as_not_sure():
    labelling = Labelling(PROPOSALS, {})
    labelling.give(GROUPS[6], "part-1")
    assert labelling.labels[GROUPS[0]] == "lookalike"
    assert [labelling.is_doubtful(it) for it in PROPOSALS] == [True] + [False] * 13
    assert labelling.miscounted == ["part-1", "lookalike"]


def test_a_design_whose_tokens_were_given_two_labels_comes_back_split():
    faces = GROUPS[-1].faces
    labelling = Labelling(PROPOSALS, {faces[0]: "nothing", faces[1]: "nothing", faces[2]: "lookalike"})
    assert [(len(it.group.faces), labelling.labels[it.group]) for it in labelling.proposals[-2:]] == [
        (91, "nothing"),
        (1, "lookalike"),
    ]


def test_a_lucky_fish_with_another_picture_on_its_back_is_asked_about_twice():
    sides = [Proposal(group(4), label, False) for label in ("lucky-fish", "lucky-fish", "nothing", "nothing")]
    labelling = Labelling([*PROPOSALS[:12], *sides], {})
    for lucky, rivals in ((sides[2], 4), (sides[0], 3)):
        assert len(labelling.lucky_fish_rivals) == rivals
        labelling.choose_lucky_fish(lucky)
    assert not labelling.lucky_fish_rivals and not labelling.miscounted
