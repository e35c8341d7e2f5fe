import operator
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, reduce
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import F, Q, lookups
from django.db.models.functions import Coalesce

from cards.flavour import ARTIST, FLAVOUR, FLAVOUR_COLUMNS
from cards.importing.mapping import sheet_columns
from cards.models import Card, CardSet, CardVersion, CarriedErratum, Printing, Ruling
from cards.search.columns import SPECIES, TOTAL_COST, ColumnValue, number_columns
from cards.search.syntax import AllOf, AnyOf, BadQuery, Not, Query, Term
from cards.search.tags import any_of, values_in
from cards.selectors import get_format
from cards.vocabulary import pool_revision
from files.names import did_you_mean, normalize_name, similar_names
from files.numbers import parse_integer
from files.tables import heading_key
from games.core.cards import PrintingKind
from games.core.decks import FormatRules
from games.core.game import AnyGame
from games.core.language.text.known_words import possible_singulars
from games.core.schema import CardColumn

_COMPARISONS: dict[str, tuple[type[lookups.Lookup[Any]], Callable[[int, int], bool]]] = {
    ":": (lookups.Exact, operator.eq),
    "=": (lookups.Exact, operator.eq),
    "<": (lookups.LessThan, operator.lt),
    "<=": (lookups.LessThanOrEqual, operator.le),
    ">": (lookups.GreaterThan, operator.gt),
    ">=": (lookups.GreaterThanOrEqual, operator.ge),
}
#: The fields that every game has, with their aliases. A game's own columns take precedence.
COMMON_FIELDS = {
    "set": ("s", "e"),
    "format": ("f", "legal"),
    "banned": (),
    "is": ("has",),
}
FLAGS = (
    "sample", "manual", "automatic", "errata", "rulings", "image",
    *(kind.value for kind in PrintingKind),
)  # fmt: skip


class FilterBuilder:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._columns = (TOTAL_COST, *sheet_columns(game.schema))

    def of(self, query: Query) -> Q:
        match query:
            case AllOf(parts):
                return reduce(operator.and_, map(self.of, parts), Q())
            case AnyOf(parts):
                return reduce(operator.or_, map(self.of, parts))
            case Not(part):
                return ~self.of(part)
        return self._term(query)

    @cached_property
    def _fields(self) -> dict[str, CardColumn | str]:
        fields: dict[str, CardColumn | str] = {"cost": TOTAL_COST}
        for name, aliases in COMMON_FIELDS.items():
            fields |= dict.fromkeys((name, *aliases), name)
        for column in self._columns:
            fields |= dict.fromkeys(map(heading_key, column.aliases), column)
        return fields | {heading_key(column.name): column for column in self._columns}

    def _term(self, term: Term) -> Q:
        field = self._fields.get(heading_key(term.field))
        if field is None:
            names = [*(column.name for column in self._columns), *COMMON_FIELDS]
            hint = did_you_mean(similar_names(term.field, names, limit=1))
            raise term.bad_field(
                f'{self._game.name} cards have no "{term.field}".'
                + (hint or " To search for a name with a colon in it, put it in quotes.")
            )
        numbers = number_columns(self._game.schema)
        counted = term.operator[0] in "<>" or parse_integer(term.value) is not None
        if isinstance(field, CardColumn) and counted:
            # A cost such as "1 gold, 2 fire" is text to `cost:fire`, and a number to `cost<=3`.
            field = numbers.get(field.name, field)
        ranked = isinstance(field, CardColumn) and (
            field.kind == "number" or field.name == "rarity"
        )
        if term.operator[0] in "<>" and not ranked:
            raise term.bad_field(f'"{term.field}" is not a number. Write {term.field}: instead.')
        found = self._common(field, term) if isinstance(field, str) else self._column(field, term)
        return ~found if term.operator == "!=" else found

    def _column(self, column: CardColumn, term: Term) -> Q:
        comparison, compare = _COMPARISONS[term.operator.lstrip("!")]
        value = normalize_name(term.value)
        if column.name == "rarity" and term.operator[0] in "<>":
            rank = column.choices.index(_choices(column, term)[0])
            rarities = [each for n, each in enumerate(column.choices) if compare(n, rank)]
            return any_of("printed", "rarity", rarities)
        if column.name in ("rarity", "printing"):
            return any_of("printed", column.name, _choices(column, term))
        if column.name == "number":
            return _has_printing(number__iexact=term.value)
        if column in FLAVOUR_COLUMNS:
            return _has_flavour("flavour_text" if column is FLAVOUR else ARTIST.name, term)
        if column.kind == "number":
            return _null_as_false(comparison(ColumnValue.of(column), self._amount(term)))
        if column.kind in ("choice", "choices"):
            return self._chosen(column, term)
        own = {"name": F("key"), "text": F("words")}.get(column.name)
        match = lookups.Contains if term.operator == ":" else lookups.Exact
        found = _null_as_false(match(own or ColumnValue.of(column), value))
        is_plain_word = term.start == term.value_start and column.name == "name"
        if term.operator == ":" and (is_plain_word or column.name == SPECIES):
            found |= self._species(term)
        return found

    def _chosen(self, column: CardColumn, term: Term) -> Q:
        try:
            return any_of("chosen", column.name, _choices(column, term))
        except BadQuery:
            if column.name == "type" and (species := self._species(term)):
                return species
            raise

    def _species(self, term: Term) -> Q:
        """Filter by species. An unknown one adds nothing, so a name search reads only an index."""
        singulars = possible_singulars(normalize_name(term.value))
        forms = [form for form in singulars if form in self._all_species]
        return any_of("chosen", SPECIES, forms) if forms else Q()

    @cached_property
    def _all_species(self) -> frozenset[str]:
        game = self._game
        return (
            _species_at(game.key, pool_revision(game)) if SPECIES in self._fields else frozenset()
        )

    def _amount(self, term: Term) -> int | ColumnValue:
        """Return a number, or another column, as in `attack>defense`."""
        other = self._fields.get(heading_key(term.value))
        if isinstance(other, CardColumn) and other.kind == "number":
            return ColumnValue.of(other)
        number = parse_integer(term.value)
        if number is None:
            raise term.bad_value(f'"{term.value}" is not a whole number.')
        return number

    def _common(self, field: str, term: Term) -> Q:
        if field == "set":
            return any_of("printed", "set", self._sets(term))
        if field == "is":
            return _flag(_matching_choices(FLAGS, term)[0])
        format = self._format(term)
        banned = Q(key__in=[key for key, copies in format.limits.items() if copies == 0])
        if field == "banned":
            return banned
        if format.sets is None:
            return any_of("printed", "printing", format.kinds) & ~banned
        # One and the same printing must be of a legal kind and in a legal set.
        sets = CardSet.objects.live().filter(game=self._game.key, code__in=format.sets)
        ids = list(sets.values_list("pk", flat=True))
        # "+ 0" makes SQLite use the covering index, which is three times as fast.
        return _has_printing(lookups.In(F("set__id") + 0, ids), kind__in=format.kinds) & ~banned

    def _sets(self, term: Term) -> list[int]:
        sets = CardSet.objects.live().filter(game=self._game.key).exclude(released_at=None)
        known = {normalize_name(each.name): each.pk for each in sets} | {
            normalize_name(each.code): each.pk for each in sets
        }
        if normalize_name(term.value) not in known:
            hint = did_you_mean(similar_names(term.value, [each.code for each in sets], limit=1))
            raise term.bad_value(f'{self._game.name} has no set "{term.value}".{hint}')
        return [known[normalize_name(term.value)]]

    def _format(self, term: Term) -> FormatRules:
        try:
            return get_format(self._game, term.value)
        except ValidationError as error:
            raise term.bad_value(error.messages[0]) from error


@lru_cache(maxsize=8)
def _species_at(game: str, revision: str) -> frozenset[str]:
    """Return all species. `revision` is only a cache key."""
    marked = Card.objects.filter(game=game, listed=True).values_list("chosen", flat=True)
    return frozenset(value for each in marked.distinct() for value in values_in(each, SPECIES))


def _null_as_false(lookup: lookups.Lookup[Any]) -> Q:
    """Treat a missing column as false, so that `-attack>2` finds spells."""
    return Q(Coalesce(lookup, False))


def _has_printing(*tests: lookups.Lookup[Any], **conditions: Any) -> Q:
    printings = Printing.objects.live().filter(*tests, card__isnull=False, **conditions)
    return Q(pk__in=printings.values("card"))


def _has_flavour(field: str, term: Term) -> Q:
    # Folding is slow, so blank cells are left out before it.
    filled: lookups.Lookup[Any] = lookups.GreaterThan(F(field), "")
    lookup = "folded_contains" if term.operator == ":" else "folded_exact"
    return _has_printing(filled, **{f"{field}__{lookup}": term.value})


def _flag(flag: str) -> Q:
    match flag:
        case "sample" | "manual":
            return Q(**{flag: True})
        case "automatic":
            return Q(manual=False)
        case "errata":
            errata = CardVersion.objects.filter(reason=CardVersion.Reason.ERRATUM)
            carried = CarriedErratum.objects.values("card")
            return Q(pk__in=errata.values("card")) | Q(pk__in=carried)
        case "rulings":
            return Q(pk__in=Ruling.objects.values("card"))
        case "image":
            return _has_printing(image__gt="")
    return any_of("printed", "printing", [flag])


def _choices(column: CardColumn, term: Term) -> list[str]:
    synonyms = {heading_key(word): choice for word, choice in column.synonyms.items()}
    if synonym := synonyms.get(heading_key(term.value)):
        return [synonym]
    return _matching_choices(column.choices, term)


def _matching_choices(choices: Sequence[str], term: Term) -> list[str]:
    """Return the exact choice, or else the choices that start with the partly typed word."""
    typed = heading_key(term.value)
    found = [choice for choice in choices if heading_key(choice) == typed] or [
        choice for choice in choices if heading_key(choice).startswith(typed)
    ]
    if not found:
        hint = did_you_mean(similar_names(term.value, choices, limit=1))
        raise term.bad_value(f'"{term.value}" is not one of {", ".join(choices)}.{hint}')
    return found
