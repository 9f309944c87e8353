"""Ways to damage a box file, and what must hold after any of them.

`python -m tests.calibration.damage 20000` tries that many examples of each, from a fresh seed.
"""

import json
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from calibration import box_file
from tests.calibration.samples import members_of, tiny_box, tiny_source, write_zip
from vision.geometry import project

_SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.just(10**400)
_JSON = st.recursive(_SCALARS, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(), inner))


@cache
def _sound_box():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.box")
        box_file.save_box(path, tiny_source(), tiny_box())
        return path.read_bytes(), members_of(path)


def _places(value):
    """Every (container, key) in a JSON value."""
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


@st.composite
def changed_values(draw):
    members = dict(_sound_box()[1])
    name = draw(st.sampled_from(["box.json", "cache/index.json"]))
    document = json.loads(members[name])
    places = list(_places(document))
    container, key = places[draw(st.integers(0, len(places) - 1))]
    if draw(st.integers(0, 4)):
        container[key] = draw(_SCALARS | _JSON)
    else:
        del container[key]
    return members | {name: json.dumps(document)}


@st.composite
def changed_members(draw):
    members = dict(_sound_box()[1])
    name, other = (draw(st.sampled_from(list(members))) for _ in range(2))
    cut = members[other][: draw(st.none() | st.integers(0, 600))]
    return (
        members | {name: cut}
        if draw(st.booleans())
        else {key: members[key] for key in members.keys() - {name}}
    )


@st.composite
def changed_bytes(draw):
    """Counted from the end, so that the zip's directory gets its share."""
    data = bytearray(_sound_box()[0])
    for _ in range(draw(st.integers(1, 4))):
        data[-draw(st.integers(1, 1200) | st.integers(1, len(data)))] = draw(st.integers(0, 255))
    return bytes(data[: draw(st.none() | st.none() | st.integers(0, len(data)))])


DAMAGE = {"values": changed_values(), "members": changed_members(), "bytes": changed_bytes()}


def _use(path):
    source, computed = box_file.read_stored(path)
    box_file.read_tile(path)
    if computed:
        box = box_file.with_lessons(computed, source)
        assert all(design.face.shape == (96, 96, 3) and design.label for design in box.designs)
        for area in box.lake.areas if box.lake else ():
            assert np.isfinite(project(box.lake.to_closed_photo, np.array(area.center))).all()
    copy = path.with_name("copy.box")
    box_file.save_box(copy, source, computed)
    assert box_file.read_source(copy).lake_edits == source.lake_edits


def opens_or_is_refused(damaged):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "a.box")
        if isinstance(damaged, bytes):
            path.write_bytes(damaged)
        else:
            write_zip(path, damaged)
        try:
            _use(path)
        except InputError as error:
            assert str(path) in str(error)


if __name__ == "__main__":
    at_length = settings(
        max_examples=int(sys.argv[1]), deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    for kind, strategy in DAMAGE.items():
        at_length(given(strategy)(opens_or_is_refused))()
        print(kind, "passed", flush=True)
