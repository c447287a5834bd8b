"""The address at which other people can reach this server."""

import ipaddress
import re
import socket
from urllib.parse import urlsplit

import psutil
from streamlit import config, net_util
from streamlit.web.server import server_util

EVERY_INTERFACE = "0.0.0.0"
LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")


def stay_offline() -> None:
    """Streamlit asks a web service for this machine's public address, and has no switch for it."""
    net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def local_addresses() -> list[str]:
    """This machine's addresses, likeliest first: 172.x is often a virtual machine's network."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    addresses = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    usable = [str(a) for a in addresses if not a.is_loopback and not a.is_link_local]
    return sorted(usable, key=lambda a: (a.startswith("172."), not a.startswith("192.168.")))


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in (*LOOPBACK_NAMES, EVERY_INTERFACE)


def for_others(url: str) -> str:
    """A page's URL with `localhost` swapped for this machine's address, if it serves others."""
    parts = urlsplit(url)
    hosts = []
    if config.is_manually_set("browser.serverAddress"):
        hosts = [config.get_option("browser.serverAddress")]
    elif config.get_option("server.address") in (EVERY_INTERFACE, "::"):
        hosts = local_addresses()
    if not is_local(url) or not hosts:
        return url
    return parts._replace(netloc=hosts[0] + (f":{parts.port}" if parts.port else "")).geturl()


def prefix() -> str:
    """What every path starts with, such as "/maths/w2v". It may be empty."""
    return f"/{config.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def own_urls() -> list[str]:
    """Where the running server can be opened."""
    if config.is_manually_set("browser.serverAddress"):
        url = server_util.get_url(config.get_option("browser.serverAddress"))
        return [re.sub(r"^http://([^/]*):443\b", r"https://\1", url)]  # a proxy adds the TLS
    address = config.get_option("server.address")
    hosts = local_addresses() or ["localhost"] if address == EVERY_INTERFACE else [address]
    return [server_util.get_url(host) for host in hosts]


def own_names() -> list[str]:
    """The only names that a server on localhost answers to. Any other server has no such list."""
    address = config.get_option("server.address") or EVERY_INTERFACE
    if address not in LOOPBACK_NAMES and not address.startswith("127."):
        return []
    return [*LOOPBACK_NAMES, address, config.get_option("browser.serverAddress")]


def url_to_open() -> str:
    is_named = config.is_manually_set("browser.serverAddress")
    host = config.get_option("browser.serverAddress" if is_named else "server.address")
    return server_util.get_url(server_util.get_display_address(host or "localhost"))
