"""The system check that finds the files which a new game still lacks."""

from django.conf import settings
from django.core.checks import Error

from games.registry import all_games


def check_game_files(**kwargs: object) -> list[Error]:
    missing = []
    for game in all_games():
        samples = game.samples.sheet.parent
        needed = [
            game.samples.sheet,
            settings.BASE_DIR / f"templates/matches/boards/{game.key}.html",
            settings.BASE_DIR / f"static/css/boards/{game.key}.css",
            settings.BASE_DIR / f"docs/games/{game.key}.md",
        ]
        missing += [f"{game.name} needs the file {path}." for path in needed if not path.exists()]
        if game.deck_rules and not game.samples.decks:
            missing.append(f"{game.name} needs a sample deck in {samples / 'decks'}.")
    return [Error(each, "See docs/adding-a-game.md.", id="hall.E001") for each in missing]
