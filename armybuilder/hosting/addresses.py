"""Where a request really comes from."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest


def client_address(request: HttpRequest) -> IPv4Address | IPv6Address | None:
    """Each proxy of ours adds one address to X-Forwarded-For. Any before those are the client's own claim."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    candidates = [request.META.get("REMOTE_ADDR", "")]
    if 0 < settings.PROXIES <= len(forwarded):
        candidates.insert(0, forwarded[-settings.PROXIES].strip())
    for candidate in candidates:
        try:
            address = ip_address(_without_port(candidate))
        except ValueError:
            continue
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _without_port(address: str) -> str:
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if address.count(":") == 1 else address


def client_network(request: HttpRequest) -> str:
    """What limits count by. One IPv6 connection has a whole /64 of addresses to choose from."""
    address = client_address(request)
    if isinstance(address, IPv6Address):
        return str(ip_network((int(address), 64), strict=False).network_address)
    return str(address or "0.0.0.0")
