from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from accounts.models import MAX_NAME_LENGTH, Player
from cards.catalog import CatalogCard
from decks.selectors import latest_versions
from games.core.game import AnyGame
from hall.forms import WholeNumberField
from hall.revisions import RevisionForm
from realms.deck_pool import DeckChoice, DeckPool
from realms.models import Invitation
from realms.registry import get_realm
from realms.selectors.collection import booster_sets
from realms.services.collection import MAX_GIVEN, MAX_GRANTED
from realms.services.invitations import LENGTHS


@dataclass(frozen=True)
class UnrankedDeck:
    """A deck that has manual cards, and so cannot be played in a ranked realm."""

    name: str
    manual: list[CatalogCard[Any]]
    #: None for a preset.
    deck_id: int | None


class DeckChoiceForm(forms.Form):
    """Chooses a saved deck or a preset. In a game without decks it has no field."""

    def __init__(
        self, game: AnyGame, player: Player | None, *args: Any, teams: Sequence[int] = (0, 1)
    ) -> None:
        super().__init__(*args)
        self._choices = {"": DeckChoice()}
        #: Keyed by the value of the deck's option in the form.
        self.unranked: dict[str, UnrankedDeck] = {}
        #: The values of the decks whose side has no place at a table of these `teams`.
        self.misfits: list[str] = []
        if game.deck_rules is None:
            return
        own = {f"deck-{v.deck_id}": v for v in (latest_versions(player, game) if player else ())}
        pool = DeckPool(game, get_realm(game))
        presets = {f"preset-{p.name}": p.name for p in pool.presets}
        pool.preload_cards(version.entries for version in own.values())
        for value, version in own.items():
            if manual := pool.manual_cards(version.entries):
                self.unranked[value] = UnrankedDeck(version.deck.name, manual, version.deck_id)
        for value, preset in zip(presets, pool.presets, strict=True):
            if manual := pool.manual_cards(preset.lines):
                self.unranked[value] = UnrankedDeck(preset.name, manual, None)
        sides = {value: pool.side_of(version.entries) for value, version in own.items()}
        sides |= {value: preset.side for value, preset in zip(presets, pool.presets, strict=True)}
        self.misfits = [value for value, side in sides.items() if not pool.fits(side, teams)]
        self._choices |= {value: DeckChoice(deck=version) for value, version in own.items()}
        self._choices |= {value: DeckChoice(preset=name) for value, name in presets.items()}
        groups = [
            ("Your decks", [(value, version.deck.name) for value, version in own.items()]),
            ("Presets", [("", "Any preset"), *presets.items()]),
        ]
        self._groups = groups
        groups = [(title, [d for d in decks if self._offers(d[0])]) for title, decks in groups]
        self.fields["deck"] = forms.ChoiceField(
            label="Your deck",
            choices=[
                (title, [(value, self._label(value, name)) for value, name in decks])
                for title, decks in groups
                if decks
            ],
            required=False,
            initial=next((value for value in own if value not in self.misfits), ""),
            error_messages={"invalid_choice": "That deck is no longer available. Choose another."},
        )

    @property
    def choice(self) -> DeckChoice:
        return self._choices[self.cleaned_data.get("deck", "")]

    def _offers(self, value: str) -> bool:
        return value not in self.misfits

    def _label(self, value: str, name: str) -> str:
        if value in self.misfits:
            return f"{name} (three players or more)"
        return f"{name} (unranked only)" if value in self.unranked else name


class LobbyForm(DeckChoiceForm):
    def __init__(self, game: AnyGame, player: Player | None, *args: Any) -> None:
        super().__init__(game, player, *args)
        self.fields["best_of"] = forms.TypedChoiceField(
            label="Length", choices=LENGTHS, coerce=int, required=False
        )
        if game.deck_rules:
            fitting = (
                (t, [d for d in decks if d[0] not in self.misfits]) for t, decks in self._groups
            )
            self.fields["bot_deck"] = forms.ChoiceField(
                label="The bot’s deck",
                choices=[(title, decks) for title, decks in fitting if decks][::-1],
                required=False,
                error_messages=self.fields["deck"].error_messages,
            )
        if len(game.seatings) > 1:
            seatings = [(n, str(seating)) for n, seating in enumerate(game.seatings)]
            self.fields["seating"] = forms.TypedChoiceField(
                label="Players", choices=seatings, coerce=int, required=False
            )

    @property
    def bot_choice(self) -> DeckChoice:
        return self._choices[self.cleaned_data.get("bot_deck", "")]

    def _offers(self, value: str) -> bool:
        """Offer every deck, since an invitation may be for a larger table."""
        return True


class AcceptInvitationForm(DeckChoiceForm):
    def __init__(self, invitation: Invitation, player: Player | None, *args: Any) -> None:
        super().__init__(invitation.definition, player, *args, teams=invitation.seating.teams)
        if player is None:
            self.fields["name"] = forms.CharField(label="Your name", max_length=MAX_NAME_LENGTH)
            self.order_fields(["name"])


class PlayOnForm(forms.Form):
    move = WholeNumberField()
    seat = WholeNumberField()
    eyes = forms.CharField(required=False, max_length=10)


class GiftForm(forms.Form):
    to = forms.CharField(label="To whom", max_length=MAX_NAME_LENGTH)
    count = forms.IntegerField(label="Copies", min_value=1, max_value=MAX_GIVEN, initial=1)


class GrantForm(forms.Form):
    players = forms.CharField(
        widget=forms.Textarea({"rows": 4}), help_text="A name on each line.", max_length=30_000
    )
    set = forms.TypedChoiceField(coerce=int)
    count = forms.IntegerField(label="Boosters each", min_value=1, max_value=MAX_GRANTED, initial=1)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        sets = [(each.pk, f"{each.get_game_display()}: {each}") for each in booster_sets()]
        self.fields["set"] = forms.TypedChoiceField(choices=sets, coerce=int)

    def clean_players(self) -> list[str]:
        return [name for name in self.cleaned_data["players"].splitlines() if name.strip()]


class RealmSettingsForm(RevisionForm):
    least_level = forms.IntegerField(label="From level", required=False, min_value=1)
    demands_owned = forms.BooleanField(label="Owned cards only", required=False)

    def __init__(self, data: Any, terms: dict[str, Any], *, has_level: bool) -> None:
        super().__init__(data, initial=terms, auto_id=False)
        if not has_level:
            del self.fields["least_level"]


class ShopForm(forms.Form):
    buy = forms.CharField(required=False)
    slot = forms.CharField(required=False)
    wear = forms.CharField(required=False)


class OnlineQueryForm(forms.Form):
    q = forms.CharField(required=False)
    realm = forms.CharField(required=False)


class CallsQueryForm(forms.Form):
    table = WholeNumberField(required=False)
