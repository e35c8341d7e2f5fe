"""MYTH, Challenge and MON at the table, on a phone, with every tap counted."""

import pytest
from playwright.sync_api import expect

from accounts.actors import SYSTEM
from tests.fixtures.browser import assert_usable
from tests.fixtures.table import asked, piece, press, said, told, total

pytestmark = pytest.mark.django_db(transaction=True)


def taps(page, *targets, log):
    """Taps each: a button by its name, `@` and a listed card, or `#` and one on the board."""
    for target in targets:
        if target.startswith("@"):
            page.locator(f'#choices [data-name="{target[1:]}"]').click()
        elif target.startswith("#"):
            piece(page, target[1:]).click()
        else:
            press(page, target)
    said(page, log)


def test_myth_takes_two_taps_a_card_and_three_for_zeus(visit, playing, ana, ben):
    table = playing("myth", ana, ben)
    page = visit(table.url, ana, phone=True)
    taps(page, "Play a card", "@Argonaut", log="Ana places Argonaut.")
    taps(page, "Play a card", "@Berserker", log="Ben places Berserker.")
    taps(page, "Play a card", "@Prometheus", log="Ana places Prometheus.")
    table.enter("Ben: play Tyr", "Ana: play Ares", "Ben: play Baldr")
    expect(total(page, 1, "defense")).to_have_text("5")
    assert_usable(page)

    taps(page, "#Zeus", "#Argonaut", "#Tyr", log="Tyr is removed.")
    taps(page, "Score the round", log="Round 2.")
    expect(total(page, 0, "health")).to_have_text("74")
    taps(page, "One health more for Ana", log="from 74 to 75")
    taps(page, "Play a card", "@Thor", log="Ben places Thor.")
    taps(page, "Play a card", "@Orpheus", "Ares", log="Ana draws back Ares.")


def test_challenge_takes_one_tap_to_draw_and_three_at_most_to_play(visit, playing, ana, ben):
    page = visit(playing("challenge", ana, ben).url, ana, phone=True)
    taps(page, "Play a card", "@8S", "Play", log="Ana plays 8S.")
    page.once("dialog", lambda dialog: dialog.accept('Yoga: "in step"'))
    taps(page, "Name the challenge", log='Yoga: "in step"')
    taps(page, "Play a card", "@Fairy", "@9H", log="Ben plays Fairy and 9H.")
    taps(page, "Draw", log="Ana draws a card.")
    taps(page, "Play the drawn card", "@KS", "Play", log="Ana plays KS.")
    taps(page, "Play a card", "@JH", "#8S", log="The Jack takes 8S.")
    assert_usable(page)

    taps(page, "Play a card", "@5D", log="The Jack takes 8S.")
    told(page, "takes only spades")
    page.get_by_role("button", name="Cancel").click()
    taps(page, "Draw", log="Ana draws a card.")
    taps(page, "Play a card", "@2C", "Play", log="Ben wins")
    expect(total(page, 1, "points")).to_have_text("5")


def test_end_turn_after_the_last_card_is_drawn_ends_only_that_turn(visit, playing, ana, ben):
    table = playing("challenge", ana, ben)
    for _ in range(table.state.shared["deck"].stock - 1):
        table.enter("Ana: move ? from deck -> Ben/hand", by=SYSTEM)
    page = visit(table.url, ana, phone=True)
    taps(page, "Draw", log="Ana draws a card.")
    expect(page.get_by_role("button", name="End turn")).to_have_count(1)
    press(page, "End turn")
    asked(page, "Ben: play a card")
    assert (table.lines[-1], table.game.finished) == ("Ana: end", False)


def test_a_king_under_a_queens_ban_is_told_why_it_needs_a_joker(visit, playing, ana, ben):
    table = playing("challenge", ana, ben)
    table.enter("Ana: play QS")
    page = visit(table.url, ben, phone=True)
    taps(page, "Play a card", "@KH", log="Ana plays QS.")
    told(page, "While QS is there")


def test_mon_takes_two_taps_a_step_and_hides_the_attacker(visit, playing, ana, ben):
    table = playing("mon", ana, ben)
    hers, his = visit(table.url, ana, phone=True), visit(table.url, ben, phone=True, dark=True)
    taps(hers, "Candle attack", "@Lonar", log="Ana attacks with the candle.")
    asked(his, "Ben: pick a defender, whose humour meets the candle.")
    assert "Lonar" not in his.locator("#table").inner_html()
    taps(his, "Defend", "@Silver", log="Ben meets Lonar with Silver.")
    assert_usable(his)
    taps(hers, "Name the die card", "@Ulg", log="Ana draws Ulg, a 1.")
    taps(his, "Name the die card", "@Donolen", log="Ben wins Donolen")
    expect(total(hers, 1, "army")).to_have_text("6")
    expect(hers.locator('[data-zone="1/weary"] .name')).to_have_text(["Silver", "Donolen"])


def up_next(table):
    """The seat that a dealt game waits for, its player, and its legal moves."""
    state, rules = table.state, table.match.definition.rules
    seat = state.seats[rules.seats_to_act(state)[0]]
    actor = next(actor for actor in table.actors if actor.name == seat.name)
    return seat, actor, rules.legal_moves(state, seat.id)


def assert_unseen(page, table, seat):
    for held in table.state.seats[1 - seat.id].zones["hand"].pieces:
        assert f'"{held.card.name}"' not in page.content()


def test_dealt_myth_shows_the_whole_hand_and_places_in_two_taps(visit, playing, ana, ben):
    table = playing("myth", ana, ben, mode="dealt")
    while table.state.values["phase"] == "opening":
        table.enter(f"{up_next(table)[0].name}: decline")
    seat, actor, moves = up_next(table)
    page, name = visit(table.url, actor, phone=True), moves[0].card.name
    hand = page.locator(f'[data-zone="{seat.id}/hand"]')
    expect(hand.locator(".lit")).to_have_count(12)
    expect(page.locator(".board")).to_contain_text("unofficial sample")
    assert_unseen(page, table, seat)
    assert_usable(page)
    hand.locator(f'[data-name="{name}"]').click()
    taps(page, "Place", log=f"{seat.name} places {name}.")
    expect(hand.locator(".lit")).to_have_count(0)


def test_dealt_challenge_draws_in_one_tap_and_plays_in_two(visit, playing, ana, ben):
    table = playing("challenge", ana, ben, mode="dealt")
    seat, actor, moves = up_next(table)
    page = visit(table.url, actor, phone=True, dark=True)
    name = next(move.cards[0].name for move in moves if move.cards[0].suit)
    page.locator(f'.hand [data-name="{name}"]').click()
    taps(page, "Play", log=f"{seat.name} plays {name}.")
    assert_usable(page)
    seat, actor, _ = up_next(table)
    page = visit(table.url, actor, phone=True)
    taps(page, "Draw", log=f"{seat.name} draws a card.")
    expect(page.locator(".hand .piece:visible")).to_have_count(11)
    taps(page, "End turn", log="wins the challenge")


def test_dealt_mon_attacks_and_defends_in_two_taps(visit, playing, ana, ben):
    table = playing("mon", ana, ben, mode="dealt")
    seat, actor, _ = up_next(table)
    page = visit(table.url, actor, phone=True)
    assert_unseen(page, table, seat)
    page.locator(".piece.lit").first.click()
    taps(page, "Candle", log=f"{seat.name} attacks with the candle.")
    seat, actor, _ = up_next(table)
    page = visit(table.url, actor, phone=True)
    page.locator(".piece.lit").first.click()
    taps(page, "Defend", log=f"{seat.name} meets")
    expect(page.locator(".arena .die")).to_have_count(2)


@pytest.mark.parametrize("key", ["myth", "challenge", "mon"])
def test_a_rules_page_fits_a_phone(visit, key):
    assert_usable(visit(f"/games/{key}/", phone=True))


def test_the_die_roller_draws_each_card_once_until_it_is_shuffled(visit, samples):
    samples("mon")
    page = visit("/games/mon/", phone=True)
    page.get_by_role("link", name="Die roller").first.click()
    page.get_by_label("Dice").select_option("6")
    page.get_by_label("Put each card back").uncheck()
    names, pips = set(), 0
    for _ in range(9):
        page.get_by_role("button", name="Roll").click()
        names.update(page.locator("#drawn .card-name").all_text_contents())
        pips += int(page.locator("#outcome").inner_text().split("= ")[1].split()[0])
    assert (len(names), pips) == (54, 9 * 21)
    assert_usable(page)
