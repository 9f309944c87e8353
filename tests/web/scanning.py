from companion.household.player_cards import _zbar
from tests.system import require


def scan_code(gray):
    """With libzbar: OpenCV's reader misses a few perfect codes, and every server has a new random one."""
    require(zbar := _zbar(), "libzbar", "apt install libzbar0, or brew install zbar")
    (code,) = zbar.decode(gray, symbols=[zbar.ZBarSymbol.QRCODE])
    return code.data.decode()
