"""Converts a MYTH card of version 1 to a current program."""

from typing import Any

from files.names import normalize_name
from games.core.language import phrases as p
from games.core.language import program as g
from games.version1.grammar import OldTextError, add_to_stat
from games.version1.myth.abilities import LEADER, CardGroup, ScoreAbility
from games.version1.myth.cardtext import ParsedCard, compile_text

_WHOSE = {
    "holder": p.Ref.YOU, "discard": p.Ref.YOU, "team": p.Ref.TEAM, "other team": p.Ref.OPPONENTS,
    "play": p.Ref.PLAYERS,
}  # fmt: skip
#: Each pantheon's leader, who had this ability however the card put it.
_LEADERS = {
    "Greek": ("zeus", ParsedCard(power="sacrifice")),
    "Norse": ("odin", ParsedCard(power="double")),
    "Egyptian": (
        "ra",
        ParsedCard((ScoreAbility(CardGroup("other team", character_class="human"), -2),)),
    ),
    "Biblical": ("yahweh", ParsedCard(power="swap")),
}


def program_of(card: Any) -> g.Program:
    """Return the card's program, or raise OldTextError if the card was manual."""
    abilities, draws_back, power = _compiled(card)
    program: list[g.Ability] = list(map(_aura, abilities))
    if draws_back:
        cards = p.Selector(
            p.PickMode.TARGET, (), p.Ref.YOU, _filters(draws_back), p.Location.GRAVEYARD, up_to=True
        )
        program.append(g.OnPlay((g.MoveCards(cards, p.Location.HAND),)))
    if power and power != "abilities":
        program.append(g.OnPlay((g.GameVerb(power),)))
    return tuple(program)


def _compiled(card: Any) -> ParsedCard:
    leader, usual = _LEADERS[card.pantheon] if card.type == LEADER else ("", ParsedCard())
    try:
        return compile_text(card.text, card.name, leader=bool(leader)) if card.text else usual
    except OldTextError:
        if normalize_name(card.name) == leader:
            return usual
        raise


def _aura(ability: ScoreAbility) -> g.Aura:
    bonus = add_to_stat(p.Stat.SCORE, ability.bonus)
    change = g.GiveKeyword("hybrid") if ability.makes_hybrid else bonus
    witness = ability.condition
    condition = p.Compare(p.Count(_who(witness)), ">=", 1) if witness else None
    return g.Aura(_who(ability.cards), (change,), condition)


def _who(cards: CardGroup) -> p.Who:
    if cards.scope == "this":
        return p.Ref.THIS
    return p.Selector(p.PickMode.ALL, (), _WHOSE[cards.scope], _filters(cards))


def _filters(cards: CardGroup) -> tuple[p.Filter, ...]:
    filters: list[p.Filter] = [p.Except(p.Ref.THIS)] if cards.others else []
    filters += [p.OfType(cards.type)] if cards.type else []
    filters += [p.OfKind(cards.character_class)] if cards.character_class else []
    return (*filters, p.HasName(cards.name.title())) if cards.name else tuple(filters)
