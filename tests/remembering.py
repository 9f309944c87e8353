"""The wizard's tests give it the same photos again and again. Each is really looked at only once."""

import zlib

import pytest

from calibration import calibrate
from calibration.lake import LakeError
from companion.flows.wizard import draft, verdicts

_found = {}


def _once(function, key_of):
    def remembered(*arguments):
        key = function.__name__, key_of(*arguments)
        if key not in _found:
            try:
                _found[key] = function(*arguments)
            except LakeError as error:
                _found[key] = error
        if isinstance(_found[key], LakeError):
            raise _found[key]
        return _found[key]

    return remembered


def _sums(*pictures):
    return tuple(zlib.crc32(picture.tobytes()) for picture in pictures)


def _lake_key(pictures, *rest):
    return _sums(*pictures.values()), repr(rest)


@pytest.fixture(autouse=True)
def remembering(monkeypatch):
    for module, name, key_of in (
        (calibrate, "read_spread", lambda name, photo: (name, _sums(photo.picture))),
        (
            draft,
            "sort_spreads",
            lambda spreads, _: _sums(*(it.picture for each in spreads for it in each.faces)),
        ),
        (verdicts, "check_first_photos", _lake_key),
        (calibrate, "learn_lake", _lake_key),
    ):
        monkeypatch.setattr(module, name, _once(getattr(module, name), key_of))
