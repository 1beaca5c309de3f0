"""What Woundbook needs from the computer that it runs on: a private folder, a secret, and its addresses."""

import os
import secrets
import socket
from collections.abc import Iterator
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import platformdirs


def data_folder() -> Path:
    folder = Path(os.environ.get("WOUNDBOOK_DATA_DIR") or platformdirs.user_data_dir("woundbook", False))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def private_file(path: Path) -> Path:
    """Made before anything writes to it, since a folder that the user chose may be open to others."""
    if not path.exists():
        path.touch(mode=0o600)
    return path


def secret_key(folder: Path) -> str:
    path = private_file(folder / "secret-key")
    if not path.read_text():
        path.write_text(secrets.token_urlsafe(48))
    return path.read_text()


def addresses() -> list[str]:
    """The IPv4 addresses at which a phone might reach this machine, the likeliest first."""
    found = {IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4}
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    # Home routers hand out 192.168; 172 is mostly virtual machines and containers.
    likely = {192: 0, 10: 1}
    return [str(a) for a in sorted(usable, key=lambda address: (likely.get(address.packed[0], 2), address))]


class PresentHosts(list[str]):
    """The configured names, then the machine's own as they are now: a laptop may change networks."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from addresses()
        yield f"{socket.gethostname().partition('.')[0]}.local"
