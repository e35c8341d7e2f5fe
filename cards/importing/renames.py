"""Recognizes the stored cards that a file calls by a former name, or by a corrected one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from msgspec.structs import replace
from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from cards.importing.rows import RowReader, replace_unprintable
from cards.plans import SetPlanner, released_wordings
from cards.vocabulary import former_names
from files.names import clean_text, join_names, normalize_name
from games.core.cards import CardData
from games.core.game import AnyGame
from games.core.schema import BadCard

#: The cells of each name's first row, by normalized name.
NamedRows = Mapping[str, Mapping[str, str]]

#: How alike two names must be, of 100, for one to pass as a correction of the other.
_ALIKE = 80
#: The most letters that a typo changes.
_TYPO = 2
#: Cards without numbers are compared only if there are at most this many pairs of them.
_MAX_PAIRS = 10_000


def recognize_cards(
    game: AnyGame, planner: SetPlanner, reader: RowReader, told: Mapping[str, str], *, prune: bool
) -> tuple[dict[str, CardData], list[str]]:
    """Plan the renames. Return the stored card for each name in the file, and notes on them.

    `told` has the new name for each old one that the file's own errata give.
    """
    rows = reader.named
    former = {old: new for old, new in former_names(game).items() if old in rows}
    former = {
        old: new for old, new in former.items() if not (new in rows or planner.printings[old])
    }
    planner.wordings = released_wordings(game, former.values()) | planner.wordings
    held = planner.real | {old: planner.wordings[new] for old, new in former.items()}
    named = {*rows, *former.values()}
    missing = [key for key, same in planner.printings.items() if same and key not in named]
    stored = released_wordings(game, missing) | planner.wordings
    unknown = {key: cells for key, cells in rows.items() if key and key not in held}
    renamed, doubtful = [], []
    certain = {new: old for old, new in told.items() if old in missing and new in unknown}
    gone = {key: stored[key] for key in missing if key not in certain.values()}
    guessed = _pairs(planner, gone, {k: cells for k, cells in unknown.items() if k not in certain})
    for old, new, numbered in [*((old, new, False) for new, old in certain.items()), *guessed]:
        name = replace_unprintable(clean_text(rows[new]["name"]))
        cells = reader.interpreted(rows[new])
        if new in certain or (
            (numbered or prune) and _is_same_card(game, stored[old], cells, numbered)
        ):
            planner.rename(old, new)
            held[new] = replace(stored[old], name=name)
            renamed.append(f"{stored[old].name} to {name}")
        else:
            doubtful.append(f"{name} beside {stored[old].name}")
    old_names = [f"{clean_text(rows[old]['name'])} as {held[old].name}" for old in former]
    notes = (
        ("These are former names, and are read as the cards that had them", old_names),
        ("These cards are renamed, and their decks, bans and rulings follow", renamed),
        (
            "These are added as new cards. If one is a new name for the other, rename that in the "
            "editor first",
            doubtful,
        ),
    )
    return held, [f"{note}: {join_names(names, 20)}." for note, names in notes if names]


def _is_same_card(game: AnyGame, card: CardData, cells: Mapping[str, str], numbered: bool) -> bool:
    """Return whether the row has the card's values, so that a look-alike overwrites nothing."""
    held, name = game.schema.write(card), clean_text(cells["name"])
    given = {column: cell for column, cell in cells.items() if cell and column in held}
    try:
        row = game.schema.write(game.schema.read_columns(held | given | {"name": card.name}))
    except BadCard:
        return False
    differing = [
        column
        for column, cell in row.items()
        # A text that names its card has the new name too.
        if held[column] not in (cell, cell.replace(name, card.name))
    ]
    # A typo may be corrected together with one value, if the number vouches for the card.
    is_typo = _is_typo(normalize_name(card.name), normalize_name(name))
    return not differing or (
        numbered and is_typo and len(differing) == 1 and "type" not in differing
    )


def _is_typo(old: str, new: str) -> bool:
    return Levenshtein.distance(old, new) <= min(_TYPO, len(old) // 2)


def _pairs(
    planner: SetPlanner, missing: Mapping[str, CardData], unknown: NamedRows
) -> Iterator[tuple[str, str, bool]]:
    """Yield each old and new name that fit only each other, and whether they share a number."""
    by_number = defaultdict(set)
    for key in missing:
        for printing in planner.printings[key]:
            by_number[printing.number].add(key)
    few = len(missing) * len(unknown) <= _MAX_PAIRS
    found = []
    for new, cells in unknown.items():
        number, text = cells.get("number", ""), normalize_name(cells.get("text", ""))
        numbered = by_number.get(number, set()) if number else set()
        unnumbered = by_number.get("", set()) if number else missing
        for old in sorted(numbered or (unnumbered if few else ())):
            same_text = bool(text) and text == normalize_name(missing[old].text)
            if fuzz.ratio(old, new) >= _ALIKE or (numbered and (same_text or _is_typo(old, new))):
                found.append((old, new, bool(numbered)))
    times = Counter(key for old, new, _ in found for key in (old, new))
    return (pair for pair in found if times[pair[0]] == times[pair[1]] == 1)
