import secrets
from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from time import perf_counter
from typing import Any

from cards.models import CardSet
from cards.selectors import contents_of
from files.errors import UnreadableInput
from games.core.cards import MemoryCatalog
from games.core.errors import MoveRefusal
from games.core.game import AnyGame, BadSetup
from games.core.notation import read_settings
from games.core.random_decks import random_deck_setups
from games.core.records import Transcript
from games.core.referee import Referee
from games.core.simulation import play_to_end, play_to_end_recorded, random_setups
from hall.commands import CommandResult, ExitCode, HallCommand, game_argument, unreadable_result

MAX_GAMES = 1_000_000


class Command(HallCommand):
    help = "Plays games of random legal moves with the sample decks, or with a set's cards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--game", required=True, type=game_argument)
        parser.add_argument("--games", required=True, type=int, metavar="N")
        parser.add_argument("--seed", help="the same seed plays the same games")
        parser.add_argument("--seats", type=int, metavar="N")
        parser.add_argument("--rules", default="", metavar="K=V,...")
        parser.add_argument("--set", metavar="CODE", help="draw decks from its automatic cards")
        parser.add_argument("--out", type=Path, metavar="DIR", help="write a .match file a game")

    def handle(self, *args: Any, **options: Any) -> None:
        self.needs_database = options["set"] is not None
        super().handle(*args, **options)

    def results(self, **options: Any) -> Iterator[CommandResult]:
        try:
            if not 1 <= options["games"] <= MAX_GAMES:
                raise BadSetup(f"--games is a number from 1 to {MAX_GAMES:,}.", "games")
            yield _simulate(options["game"], options)
        except (BadSetup, MoveRefusal) as error:
            described = {"line": None, "message": str(error)}
            yield CommandResult(str(error), {"error": described}, ExitCode.UNREADABLE)
        except OSError as error:
            cause = UnreadableInput(f"Records cannot be written in this folder: {error.strerror}.")
            yield unreadable_result(options["out"], cause, {})


def _simulate(game: AnyGame, options: dict[str, Any]) -> CommandResult:
    count, out = options["games"], options["out"]
    seed = secrets.token_hex(4) if options["seed"] is None else options["seed"]
    seats, rules = game.complete_table(options["seats"], read_settings(options["rules"]))
    random = Random(str(seed))
    setups, cards = random_setups(game, random, seats, rules), game.samples.catalog
    if options["set"] is not None:
        chosen = _automatic_cards(game, options["set"])
        cards = MemoryCatalog(chosen, behind=cards)
        setups = random_deck_setups(game, chosen, cards, random, seats, rules)
    finished, moves, seconds = 0, 0, 0.0
    for number, setup in enumerate(islice(setups, count), start=1):
        started = perf_counter()
        referee = Referee.begin(game, setup, cards)
        moves += (
            play_to_end_recorded(referee, random)
            if out
            else play_to_end(referee.rules, referee.state, random)
        )
        seconds += perf_counter() - started
        finished += referee.state.outcome is not None
        if out:
            out.mkdir(parents=True, exist_ok=True)
            path = out / f"{game.key}-{number:0{len(str(count))}}.match"
            path.write_text(Transcript(game, setup, referee.steps).write(), encoding="utf-8")
    return CommandResult(
        f"{finished:,} of {count:,} games of {game.name} finished: {moves:,} moves in "
        f"{seconds:.2f} s, {moves / seconds:,.0f} a second (seed {seed}).",
        {"games": count, "finished": finished, "moves": moves, "seconds": seconds, "seed": seed},
    )


def _automatic_cards(game: AnyGame, code: str) -> list[Any]:
    sets = CardSet.objects.live().filter(game=game.key)
    card_set = sets.filter(code__iexact=code.strip()).first()
    if card_set is None:
        codes = ", ".join(sets.order_by("code").values_list("code", flat=True))
        raise BadSetup(f'{game.name} has no set "{code}". Its sets are: {codes}.', "set")
    cards = {each.card.name: each.card for each in contents_of(card_set) if not each.card.manual}
    return [cards[name] for name in sorted(cards)]
