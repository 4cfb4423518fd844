"""The addresses at which a phone can reach this machine."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from flask import current_app, request

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale", "wg")


def lan_addresses() -> list[str]:
    """IPv4 addresses read from the interfaces, the likeliest home network first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL) or "virtual" in adapter.nice_name.lower()
        for address in (ip_address(entry.ip) for entry in adapter.ips if isinstance(entry.ip, str)):
            if not (address.is_loopback or address.is_link_local):
                text = str(address)
                ranked.append((virtual, not address.is_private, not text.startswith("192.168."), text))
    return [entry[-1] for entry in sorted(ranked)]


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
