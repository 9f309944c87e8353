import ifaddr
import pytest

from basics.errors import InputError
from companion.web.server import network
from companion.web.server.network import choose_addresses

UNPLUGGED = "192.168.0.9"


@pytest.fixture
def interfaces(monkeypatch):
    listed = {"lo": "127.0.0.1", "eth1": "169.254.3.3", "wan": "93.184.216.34", "wlan6": ("fd00::1", 0, 0)}
    monkeypatch.setattr(
        ifaddr,
        "get_adapters",
        lambda: [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in listed.items()],
    )
    monkeypatch.setattr(network, "is_connected", lambda address: str(address) != UNPLUGGED)
    return listed


def chosen(host):
    return tuple(map(str, choose_addresses(host)))


def test_the_home_network_is_preferred_to_virtual_ones(interfaces):
    interfaces |= {"docker0": "172.17.0.1", "VirtualBox Host-Only": "192.168.56.1", "wlan0": "10.0.0.7"}
    assert chosen(None) == ("10.0.0.7", "10.0.0.7")
    assert chosen("0.0.0.0") == ("0.0.0.0", "10.0.0.7")
    assert chosen("localhost") == ("127.0.0.1", "127.0.0.1")


def test_an_unplugged_adapters_address_is_passed_over(interfaces):
    interfaces |= {"Ethernet": UNPLUGGED, "Wi-Fi": "192.168.1.20"}
    assert chosen(None) == ("192.168.1.20", "192.168.1.20")


@pytest.mark.parametrize(
    ("host", "cause"),
    [(None, "same Wi-Fi"), ("93.184.216.34", "on the internet"), ("kitchen", "not an address")],
)
def test_no_usable_address_is_explained(interfaces, host, cause):
    with pytest.raises(InputError, match=cause):
        choose_addresses(host)
