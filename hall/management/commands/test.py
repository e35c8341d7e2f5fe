import os
import sys
from pathlib import Path

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from hall.bootstrap import hand_over


class Command(BaseCommand):
    help = "Runs the quick tests, or with --slow all of them. Other arguments go to pytest."

    def run_from_argv(self, argv: list[str]) -> None:
        tests = settings.BASE_DIR / "tests"
        if not tests.is_dir():
            raise CommandError("The tests come with a checkout, not with the installed package.")
        if not Path.cwd().is_relative_to(settings.BASE_DIR):
            os.chdir(settings.BASE_DIR)
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        arguments = argv[2:]
        if set(arguments) <= {"--slow"}:
            arguments += [str(tests), "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]
        hand_over([sys.executable, "-m", "pytest", *arguments])
