from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from metagame.grouping import assign, fingerprint
from metagame.naming import card_names, players_name, still_fits


def deck(letters):
    return dict.fromkeys(letters, 3)


def test_lists_that_share_three_fifths_are_one_archetype():
    lists = [deck("abcdefghij"), deck("abcdefWXYZ"), deck("abcdeKLMNO")]
    assert assign(lists, {}) == [-1, -1, -2]


def test_copies_count_and_not_only_names():
    assert assign([{"a": 9, "b": 1}, {"a": 1, "b": 9}], {}) == [-1, -2]


def test_a_small_deck_is_not_like_a_large_one_that_holds_it():
    assert assign([deck("abcde"), deck("abcdefghij")], {}) == [-1, -2]


def test_a_list_joins_the_nearest_group():
    groups = {7: [deck("abcdefghij")], 9: [deck("abcdefgXYZ")]}
    assert assign([deck("abcdefgXYj")], groups) == [9]


def test_a_merged_group_takes_new_lists_of_both_its_kinds():
    merged = [deck("abcde")] * 3 + [deck("vwxyz")] * 3
    assert assign([deck("abcdQ"), deck("Rwxyz")], {1: merged}) == [1, 1]


def test_one_list_between_two_decks_does_not_join_them():
    lists = [*[deck("abcdefghij")] * 3, deck("abcdefWXYZ"), deck("efWXYZKLMN")]
    assert assign(lists, {}) == [-1, -1, -1, -1, -2]


DECKS = st.lists(st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 4)), max_size=12)


@given(DECKS, DECKS)
def test_later_lists_move_no_earlier_one(earlier, later):
    assert assign(earlier + later, {})[: len(earlier)] == assign(earlier, {})


def test_the_order_of_a_lists_cards_does_not_matter():
    assert fingerprint({"a": 1, "b": 2}) == fingerprint({"b": 2, "a": 1})
    assert fingerprint({"a": 1, "b": 2}) != fingerprint({"a": 2, "b": 1})


def test_a_name_needs_two_players_and_half_of_them():
    assert players_name([(1, "Burn"), (1, "Burn")]) == ""
    assert players_name([(1, "Mono Red"), (2, "mono-red"), (3, "Mine")]) == "Mono Red"
    assert players_name([(1, "Burn"), (2, "Burn"), (3, "A"), (4, "B"), (5, "")]) == ""


def test_a_name_has_the_cards_that_others_do_not_play_and_stays_while_it_fits():
    lists = [{"staple": 4, "imp": 3, "ogre": 2, "zeus": 1}]

    names = {key: key.title() for key in lists[0]}
    assert next(card_names(lists, {"staple": 4}, names)) == "Imp / Ogre"
    assert next(card_names(lists, {"staple": 4}, names, leaders={"zeus"})) == "Zeus / Imp"
    assert still_fits("Ogre / Staple", lists, names)
    assert not still_fits("Ogre / Hidden", lists, names)
    assert list(islice(card_names([{"imp": 1}], {}, names), 2)) == ["Imp", "Imp 2"]
