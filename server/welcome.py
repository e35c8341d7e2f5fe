"""The text that `serve` prints once the hall is open."""

import io
from collections.abc import Iterable, Sequence
from ipaddress import IPv4Address

import ifaddr
import segno
from django.core.management.color import supports_color
from django.utils.termcolors import make_style

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "utun", "wg")


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """Return this machine's addresses, with the likeliest for a phone first.

    It reads the adapters, because asking for a route fails in a shop that has no internet.
    """
    ranked = []
    for adapter in adapters:
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for text in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            address = IPv4Address(text)
            if not address.is_loopback:
                unusual = not address.is_private, not text.startswith("192.168.")
                ranked.append((address.is_link_local, virtual, unusual, text))
    return [text for *_, text in sorted(ranked)]


def welcome_text(url: str, phone_urls: Sequence[str] | None, first_path: str | None) -> str:
    """Return the text to print. `phone_urls` is None without `--lan`."""
    lines = [f"Mythhall is open at {url}/"]
    if phone_urls is None:
        lines.append("Only this computer can reach it. For phones, start it with --lan.")
    elif phone_urls:
        lines += ["", _qr_code(f"{phone_urls[0]}/"), f"Phones on this network: {phone_urls[0]}/"]
        lines += [f"  or {other}/" for other in phone_urls[1:]]
    if first_path:
        lines += ["", "Create the first administrator with this link. It works once:"]
        lines.append(f"  {url}{first_path}")
    return "\n".join([*lines, "", "Ctrl+C closes the hall."])


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    # White on black whatever the terminal's theme, since some cameras cannot read it inverted.
    style = make_style(fg="white", bg="black", opts=("bold",)) if supports_color() else str
    return "".join(f"{style(line)}\n" for line in drawing.getvalue().splitlines())
