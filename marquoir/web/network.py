"""The addresses at which a phone can reach this machine."""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import current_app, request

# How the interfaces of containers, virtual machines and VPNs are named on Linux and macOS...
_VIRTUAL_NAME = re.compile(
    r"docker|podman|cni|flannel|lx[cd]br|incusbr|mpqemubr|br-|bridge|veth|virbr|vmnet|vmenet|vboxnet|vnic"
    r"|u?tun|tap|ppp|ipsec|wg|zt|feth|awdl|llw"
)
# ...and how Windows describes them.
_VIRTUAL_WORD = re.compile(r"virtual|vmware|hyper-v|vpn|tunnel|tailscale|zerotier|wireguard|bluetooth")


def _is_virtual(name: str) -> bool:
    return bool(_VIRTUAL_NAME.match(name.lower()) or _VIRTUAL_WORD.search(name.lower()))


def lan_addresses() -> list[str]:
    """IPv4 addresses read from the interfaces, the likeliest home network first."""
    import ifaddr

    ranked = []
    for adapter in ifaddr.get_adapters():
        for address in (ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                text = str(address)
                doubts = (
                    _is_virtual(adapter.nice_name),
                    not address.is_private,
                    text.endswith(".1"),  # this machine is then the router, as it is for its own guests
                    not text.startswith("192.168."),
                )
                ranked.append((doubts, text))
    return [text for _doubts, text in sorted(ranked)]


def is_local_only(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


def shareable(path: str) -> str:
    """The URL of `path` for another phone, even when this page is open on the laptop that serves it."""
    origin = request.host_url.rstrip("/")
    port = current_app.config.get("MARQUOIR_LAN_PORT")
    if port and is_local_only(origin) and (addresses := lan_addresses()):
        origin = f"http://{addresses[0]}:{port}"
    return origin + path
