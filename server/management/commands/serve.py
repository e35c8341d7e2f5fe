import os
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any, NoReturn

from django.conf import settings
from django.core.management import BaseCommand
from django.urls import reverse
from django.utils.module_loading import import_string

from accounts.services.logins import make_first_administrator_link
from hall import steady
from hall.bootstrap import hand_over
from hall.network import address_for_phones, lan_addresses
from hall.setup import prepare_hall, sole_use_of_database
from server import web
from server.welcome import welcome_text


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 2**16:
        raise ArgumentTypeError(f'"{text}" is not a port from 1 to 65535')
    return int(text)


def _start_again_as_demo() -> NoReturn:
    """Run this command again in `demo/`, with no way to reach the real hall's data or broker."""
    for name in ("DATABASE_URL", "REDIS_URL", "MYTHHALL_SECRET_KEY"):
        os.environ.pop(name, None)
    os.environ |= {"MYTHHALL_DATA": str(settings.DATA_DIR / "demo"), "MYTHHALL_DEMO": "1"}
    hand_over([sys.executable, *sys.orig_argv[1:]])


class Command(BaseCommand):
    help = "Opens the hall: the web server, a Celery worker and beat."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument("--lan", action="store_true", help="let other devices reach the hall")
        parser.add_argument("--demo", action="store_true", help="open the demo, a hall of its own")
        parser.add_argument(
            "--web-only", action="store_true", help="leave the worker and beat to other processes"
        )

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        if options["demo"] and not settings.DEMO:
            _start_again_as_demo()
        host = web.EVERY_ADDRESS if lan else web.LOOPBACK
        with sole_use_of_database(
            "Another `serve` has this hall open. Close it, or set MYTHHALL_DATA."
        ):
            web.ensure_port_is_free(host, port)
            prepare_hall()
            steady.save_mark()
            if settings.DEMO:
                import_string("server.demo.add_demo")()
                self.stdout.write(f"This is the demo, a hall of its own in {settings.DATA_DIR}")
            text = self._welcome(port, lan=lan)
            with_workers = not options["web_only"]
            web.run(host, port, with_workers=with_workers, when_open=lambda: self._say(text))

    def _welcome(self, port: int, *, lan: bool) -> str:
        secret = make_first_administrator_link()
        # Only accounts' routes: a process that cannot fork has no need to load every view.
        path = secret and reverse("first_administrator", "accounts.urls", [secret])
        if settings.PUBLIC_URL:
            return welcome_text(settings.PUBLIC_URL, [], path)
        phone_urls = None
        if lan:
            os.environ["MYTHHALL_LAN_PORT"], settings.LAN_PORT = str(port), port
            addresses = lan_addresses()
            first = address_for_phones(addresses)
            phone_urls = [each.url for each in sorted(addresses, key=lambda each: each != first)]
            if not phone_urls:
                self.stderr.write("This computer is on no network, so phones cannot reach it yet.")
        return welcome_text(f"http://{web.LOOPBACK}:{port}", phone_urls, path)

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
