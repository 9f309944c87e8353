"""Which of this computer's addresses a phone can reach. Finding out sends nothing."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr

from basics.errors import InputError
from basics.messages import msg

_NOT_THE_WIFI = re.compile(
    r"^(br-|bridge|docker|lxc|lxd|ppp|tap|tun|utun|veth|virbr|vbox|vmnet|wg|zt)|virtual|vmware|vpn|tunnel",
    re.IGNORECASE,
)
"""Interfaces of containers, virtual machines and tunnels."""


def local_addresses() -> list[IPv4Address]:
    """The private addresses, likeliest home network first. Most home routers hand out 192.168."""
    ranked = sorted(
        (bool(_NOT_THE_WIFI.search(adapter.nice_name)), not entry.ip.startswith("192.168."), address)
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
        and (address := IPv4Address(entry.ip)).is_private
        and not (address.is_loopback or address.is_link_local or address.is_unspecified)
    )
    return [address for *_, address in ranked if is_connected(address)]


def is_connected(address: IPv4Address) -> bool:
    """Windows still lists the address of an adapter that was unplugged, but lets nobody bind to it."""
    with socket.socket() as probe:
        try:
            probe.bind((str(address), 0))
        except OSError:
            return False
    return True


def choose_addresses(host: str | None) -> tuple[IPv4Address, IPv4Address]:
    """The address to listen on, and the one to put in the QR code. They differ only for 0.0.0.0."""
    try:
        chosen = IPv4Address("127.0.0.1" if host == "localhost" else host) if host else None
    except ValueError:
        raise InputError(msg("{host}: is not an address such as 192.168.1.20.", host=host)) from None
    if chosen and chosen.is_global:
        raise InputError(
            msg("{host}: is an address on the internet. Use one on your own network.", host=host)
        )
    if chosen and not chosen.is_unspecified:
        return chosen, chosen
    found = local_addresses()
    if not found:
        raise InputError(
            msg("This computer is not on a home network. Connect it to the same Wi-Fi as the phone.")
        )
    return chosen or found[0], found[0]
