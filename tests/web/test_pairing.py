import stat
import sys

import pytest

from companion.web.server.pairing import forget_phones, pairing_secret, private_file


def test_the_secret_is_kept_until_phones_are_forgotten():
    secret = pairing_secret()
    assert pairing_secret() == secret
    assert sys.platform == "win32" or stat.S_IMODE(private_file("secret").stat().st_mode) == 0o600
    forget_phones()
    assert pairing_secret() != secret


@pytest.mark.parametrize("damage", [b"", b"short", b"\xff" * 22, b"<path:x>/" * 3])
def test_a_damaged_secret_is_replaced_by_a_whole_one(damage):
    pairing_secret()
    private_file("secret").write_bytes(damage)
    assert len(pairing_secret()) == 22
    assert private_file("secret").read_bytes() != damage
