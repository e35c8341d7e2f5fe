"""What a MYTH card did, as a program of today's."""

from typing import Any

from files.names import normalize_name
from games.core.language import phrases as p
from games.core.language import program as g
from games.version1.grammar import NotUnderstood, added
from games.version1.myth.abilities import LEADER, Ability, Cards
from games.version1.myth.cardtext import Program, compile_text

_WHOSE = {
    "holder": p.Ref.YOU, "discard": p.Ref.YOU, "team": p.Ref.TEAM, "other team": p.Ref.OPPONENTS,
    "play": p.Ref.PLAYERS,
}  # fmt: skip
#: Each pantheon's leader, who had this ability however the card put it.
_LEADERS = {
    "Greek": ("zeus", Program(power="sacrifice")),
    "Norse": ("odin", Program(power="double")),
    "Egyptian": ("ra", Program((Ability(Cards("other team", character_class="human"), -2),))),
    "Biblical": ("yahweh", Program(power="swap")),
}


def program_of(card: Any) -> g.Program:
    """Raises NotUnderstood for a card that was manual."""
    abilities, draws_back, power = _compiled(card)
    program: list[g.Ability] = list(map(_aura, abilities))
    if draws_back:
        cards = p.Selector(
            p.Pick.TARGET, (), p.Ref.YOU, _filters(draws_back), p.Location.GRAVEYARD, up_to=True
        )
        program.append(g.OnPlay((g.MoveCards(cards, p.Location.HAND),)))
    if power and power != "abilities":
        program.append(g.OnPlay((g.GameVerb(power),)))
    return tuple(program)


def _compiled(card: Any) -> Program:
    leader, usual = _LEADERS[card.pantheon] if card.type == LEADER else ("", Program())
    try:
        return compile_text(card.text, card.name, leader=bool(leader)) if card.text else usual
    except NotUnderstood:
        if normalize_name(card.name) == leader:
            return usual
        raise


def _aura(ability: Ability) -> g.Aura:
    change = g.GiveKeyword("hybrid") if ability.makes_hybrid else added(p.Stat.SCORE, ability.bonus)
    witness = ability.condition
    condition = p.Compare(p.Count(_who(witness)), ">=", 1) if witness else None
    return g.Aura(_who(ability.cards), (change,), condition)


def _who(cards: Cards) -> p.Who:
    if cards.scope == "this":
        return p.Ref.THIS
    return p.Selector(p.Pick.ALL, (), _WHOSE[cards.scope], _filters(cards))


def _filters(cards: Cards) -> tuple[p.Filter, ...]:
    filters: list[p.Filter] = [p.Except(p.Ref.THIS)] if cards.others else []
    filters += [p.OfType(cards.type)] if cards.type else []
    filters += [p.OfKind(cards.character_class)] if cards.character_class else []
    return (*filters, p.Named(cards.name.title())) if cards.name else tuple(filters)
