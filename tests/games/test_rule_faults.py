"""Records that once went wrong, each with its right end, and others of the same kinds."""

import csv
from functools import cache
from pathlib import Path

import pytest

from games.core.cards import MemoryCatalog
from games.core.judging import judge_record

FOLDER = Path(__file__).parent / "examples" / "faults"


@cache
def catalog(game):
    with (FOLDER / f"{game.key}.csv").open(encoding="utf-8") as file:
        cards = [game.schema.read(row) for row in csv.DictReader(file)]
    return MemoryCatalog(cards, behind=game.samples.catalog)


def judge(name, *more, without=None):
    lines = (FOLDER / f"{name}.match").read_text(encoding="utf-8").splitlines()
    kept = [line for number, line in enumerate(lines, 1) if number != without]
    return judge_record("\n".join([*kept, *more]), catalog)


def played(game, *lines, seats="Ana, Ben"):
    return judge_record("\n".join([f"Game: {game}", f"Seats: {seats}", *lines]), catalog)


def totals(judged, key):
    assert judged.refusal is None, (judged.line, judged.refusal)
    return [seat.values[key] for seat in judged.state.seats]


def in_play(judged):
    assert judged.refusal is None, (judged.line, judged.refusal)
    return [[piece.name for piece in seat.zones["field"].pieces] for seat in judged.state.seats]


def test_a_manual_card_is_applied_before_its_player_loses_for_paying():
    judged = judge("mythrel-last-life")
    assert (totals(judged, "life"), judged.state.outcome) == ([8, 35], None)


@pytest.mark.parametrize("then", [(), ("Ana: end",), ("Ana: pass",)])
def test_the_loss_stands_if_the_manual_card_changes_nothing(then):
    judged = played("mythrel", "Ana: adjust Ana -> life 5", "Ana: play Last Wager", *then)
    assert (judged.refusal, judged.state.ending) == (None, "Ana is out of life: Ben wins.")


def test_a_manual_card_may_take_several_lines_to_apply():
    lines = ["Ana: play Cold Stare", "Ana: adjust Ben -> life 0", "Ana: adjust Ana -> life 0"]
    assert played("mythrel", *lines).state.outcome.tied == (0, 1)


def test_a_manual_card_in_play_gets_its_moment_before_a_lethal_attack_counts():
    judged = played(
        "mythrel",
        'Card: Lucky Toad -> type=creature, text="Flip a toad to cheat death."',
        "Ana: play Ember Whelp",
        "Ana: move Lucky Toad from Ben/deck -> Ben/field",
        "Ana: adjust Ben -> life 2",
        "Ana: attack Ember Whelp -> Ben",
        "Ben: adjust Ben -> life 1",
        "Ana: end",
    )
    assert (totals(judged, "life"), judged.state.outcome) == ([35, 1], None)


def test_a_manual_card_is_applied_before_a_battlegrounds_player_goes_out():
    card = 'Card: Blood Oath -> type=effect, cost=20 stamina, text="Swear to gain 5 stamina."'
    lost = played("battlegrounds", card, "Ana: play Blood Oath")
    saved = played("battlegrounds", card, "Ana: play Blood Oath", "Ana: adjust Ana -> stamina +5")
    assert lost.state.outcome.winners == (1,)
    assert (totals(saved, "stamina"), saved.state.outcome) == ([5, 20], None)


def test_a_freeze_entered_late_holds_for_the_turn_that_has_just_begun():
    judged = judge("mythrel-late-freeze")
    assert (judged.line, judged.refusal.rule) == (10, "frozen")
    assert totals(judge("mythrel-late-freeze", without=10), "life") == [33, 35]


def test_poison_entered_late_works_in_the_turn_that_has_just_begun():
    lines = ["Ben: play Reed Newt", "Ana: play Cold Stare", "Ana: end"]
    judged = played("mythrel", *lines, "Ana: adjust Reed Newt -> poisoned 1")
    assert judged.state.seats[1].zones["field"].pieces[0].values["damage"] == 1


def test_an_on_summon_ability_may_target_its_own_creature():
    assert totals(judge("mythrel-summon-self"), "life") == [35, 32]


@pytest.mark.parametrize(
    ("target", "attacks"),
    [("Proud Squire", [5, 1]), ("itself", [3, 3]), ("Ana/Proud Squire#2", [3, 3])],
)
def test_a_second_copy_is_told_from_the_first(target, attacks):
    lines = ["Ana: play Proud Squire -> itself", "Ana: adjust Ana -> mana 1"]
    judged = played("mythrel", *lines, f"Ana: play Proud Squire -> {target}")
    assert [p.values["attack"] for p in judged.state.seats[0].zones["field"].pieces] == attacks


def test_a_defence_keeps_to_what_its_ability_may_hit():
    judged = judge("battlegrounds-defence-target")
    assert (judged.line, judged.refusal.rule) == (10, "target")


def test_a_defence_can_be_answered():
    assert in_play(judge("battlegrounds-defence-response")) == [
        ["Mud Fort"],
        ["Mud Fort", "Dune Raider"],
    ]


def test_a_defence_whose_weapon_is_destroyed_in_response_does_nothing():
    judged = played(
        "battlegrounds",
        "Ana: deploy Mud Fort",
        "Ana: deploy Raw Recruit",
        "Ana: deploy Bronze Axe -> Raw Recruit",
        "Ben: deploy Mud Fort",
        "Ben: deploy Dune Raider",
        "Ben: attack Dune Raider -> Raw Recruit",
        "Ana: defend Raw Recruit",
        "Ben: respond Rust -> Bronze Axe",
    )
    assert in_play(judged) == [["Mud Fort"], ["Mud Fort", "Dune Raider"]]


def test_a_weapon_destroyed_in_response_does_not_hit():
    assert totals(judge("battlegrounds-lost-weapon"), "stamina") == [20, 20]


def test_conceding_erases_no_attack():
    assert judge("battlegrounds-concede").state.outcome.winners == (2,)


def test_an_effect_resolves_though_its_player_has_left_and_then_their_cards_go():
    lines = ["Ana: deploy Mud Fort", "Ben: deploy Mud Fort", "Ben: deploy Raw Recruit"]
    lines += ["Cleo: deploy Mud Fort", "Cleo: play Hailstorm", "Cleo: concede"]
    judged = played("battlegrounds", *lines, seats="Ana, Ben, Cleo")
    assert in_play(judged) == [["Mud Fort"], ["Mud Fort"], []]


def test_only_the_active_players_magic_drains():
    assert "Ember Sprite" in in_play(judge("battlegrounds-magic-drain"))[0]


def test_health_that_ends_leaves_the_damage():
    assert in_play(judge("battlegrounds-temporary-health"))[1] == ["Mud Fort"]


def test_an_end_may_be_left_out_before_an_ability_is_used_again():
    assert totals(judge("battlegrounds-omitted-end"), "gold") == [12, 10]


def test_a_player_ends_no_turn_of_their_own_by_using_a_card_twice():
    judged = played("battlegrounds", "Ana: deploy Tip Jar", *["Ana: use Tip Jar"] * 2)
    assert (judged.line, judged.refusal.rule) == (5, "exhausted")


def test_upkeep_may_be_paid_before_income_is_taken():
    assert totals(judge("battlegrounds-upkeep-order"), "gold") == [20, 10]


def test_income_that_had_no_room_is_gone_once_the_upkeep_is_over():
    judged = played(
        "battlegrounds",
        "Ana: adjust Ana -> gold 20",
        "Ana: deploy Rent Roll",
        "Ben: deploy Mud Fort",
        "Ana: deploy Market Garrison",
    )
    assert totals(judged, "gold") == [19, 10]


@pytest.mark.parametrize(
    ("game", "cards", "rule"),
    [
        ("battlegrounds", ["Nightmare Tower", "Border Watchtower"], "faction-mix"),
        ("battlegrounds", ["Lilith", "Mordrach, the Hollow King"], "avatar-limit"),
        ("battlegrounds", ["Mud Fort"] * 5, "copy-limit"),
        ("mythrel", ["Leech Knight", "Ink of Veins"], "life-cost-limit"),
        ("mythrel", ["Clean Slate"] * 2, "rarity-limit"),
    ],
)
def test_without_lists_the_table_refuses_what_no_legal_deck_could_hold(game, cards, rule):
    mana = ["Ana: adjust Ana -> mana 20"] if game == "mythrel" else []
    opening = ["Ana: keep", "Ben: keep"] if mana else []
    judged = played(game, *opening, *mana, *(f'Ana: play "{name}"' for name in cards))
    assert judged.refusal.rule == rule
    assert judged.line == 2 + len(opening + mana + cards)


def test_a_card_that_came_back_to_the_hand_is_no_second_copy():
    lines = ["Ana: play Leech Knight", "Ana: move Leech Knight from field -> hand"]
    assert in_play(played("mythrel", *lines, "Ana: play Leech Knight")) == [["Leech Knight"], []]
