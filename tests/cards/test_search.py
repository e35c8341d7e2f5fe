import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts.actors import SYSTEM
from cards.search import syntax
from cards.search.results import search
from cards.search.syntax import BadQuery
from cards.services.formats import save_format
from cards.services.sets import remove_set
from tests.cards.making import MYTHREL, RIDDLE, bring, names, set_of

PUP, GLASS, GOLEM, SKY, SPARK = "Cinder Pup", "Glass Sentinel", "Paper Golem", "Sky Tyrant", "Spark"
ALL = {PUP, GLASS, GOLEM, SKY, SPARK, RIDDLE}
#: Each term, and what it finds among the six cards.
TERMS = {
    "t:creature": {PUP, GLASS, GOLEM, SKY},
    "T:Cre": {PUP, GLASS, GOLEM, SKY},
    "kw:ward": {GLASS, SKY},
    "cost<=2": {PUP, GLASS, GOLEM, SPARK},
    "mv>4": {SKY},
    "cost!=1": ALL - {PUP, SPARK},
    "attack>defense": {PUP},
    "atk>=3": {GOLEM, SKY},
    "r:mythic": {SKY},
    "r>=rare": {SKY, RIDDLE},
    'o:"DEAL 2"': {SPARK},
    "o:“deal 2”": {SPARK},
    "is:manual": {RIDDLE},
    "legal:tournament": ALL - {GOLEM},
    "set:core": ALL,
    "zoe’s": {RIDDLE},
    "!spark": {SPARK},
    "!spar": set(),
    "%": set(),
    "_": set(),
}
reusing_cards = settings(suppress_health_check=list(HealthCheck))


def test_each_kind_of_term(core):
    assert {term: set(names(term)) for term in TERMS} == TERMS


def test_or_binds_more_loosely_than_terms_side_by_side(core):
    assert names("t:creature kw:ward cost<=3 -r:mythical") == [GLASS]
    assert names("kw:swift cost>1 or t:spell cost=1") == [SKY, SPARK]
    assert names("kw:swift (cost>1 or t:spell) cost=1") == []


def combined(parts):
    pairs = st.tuples(parts, parts)
    return (
        parts.map(lambda p: (f"-({p[0]})", ALL - p[1]))
        | pairs.map(lambda p: (f"({p[0][0]} {p[1][0]})", p[0][1] & p[1][1]))
        | pairs.map(lambda p: (f"({p[0][0]} or {p[1][0]})", p[0][1] | p[1][1]))
    )


@reusing_cards
@given(st.recursive(st.sampled_from(list(TERMS.items())), combined, max_leaves=5))
def test_and_or_and_not_are_the_algebra_of_sets(core, query):
    assert set(names(query[0])) == query[1]


PIECES = [
    *'()"-!:<=\\ \0\ud800é',
    " or ",
    "not ",
    "t:",
    "cost>",
    "r<",
    "set:",
    "f:",
    "is:",
    "ox",
    "9" * 12,
]


@settings(reusing_cards, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=12))
def test_any_text_finds_cards_or_is_refused_at_a_place(core, query):
    try:
        found, place = set(names(query)), (0, 0)
    except BadQuery as error:
        found, place = set(), (error.start, error.end)
    assert found <= ALL
    assert 0 <= place[0] <= place[1] <= len(query)


@pytest.mark.parametrize(
    ("query", "place", "cause"),
    [
        ("t:spell colour:red", "colour:", 'have no "colour"'),
        ("atack>2", "atack>", 'Did you mean "attack"?'),
        ("kw:wart cost=1", "wart", 'Did you mean "Ward"?'),
        ("t<3", "t<", "not a number"),
        ("ox cost<=", "cost<=", "needs a value"),
        ('o:"deal 2', '"deal 2', "never closed"),
        ("ox (a or (b c)", "(", "never closed"),
        ("ox) a", ")", "closes nothing"),
        ("ox or ", "or", "needs something after it"),
        ("set:cor", "cor", 'Did you mean "CORE"?'),
        ("f:modern", "modern", "Its formats are"),
        ("a " * syntax.MAX_TERMS + "ox", "ox", "40 terms at most"),
        ("x" * syntax.MAX_QUERY_LENGTH + "yz", "yz", "500 characters"),
        ("-(a " * syntax.MAX_NESTING + "b" + ")" * syntax.MAX_NESTING, "a", "10 deep"),
    ],
)
def test_a_bad_query_points_at_the_place(core, query, place, cause):
    with pytest.raises(BadQuery) as caught:
        names(query)
    assert query[caught.value.start : caught.value.end] == place
    assert cause in caught.value.messages[0]


def test_a_name_needs_no_quotes_whatever_it_holds(core):
    bring("name,type\nNot Today,spell\nOx (Young),creature")
    assert names("zoe's riddle: part") == [RIDDLE]
    assert names("ox (you") == ["Ox (Young)"]
    assert "Not Today" in names("not today")


def test_names_that_begin_with_the_words_come_first(core):
    assert names("pa") == [GOLEM, SPARK, RIDDLE]
    assert names("s")[:2] == [SKY, SPARK]


def test_cards_that_lack_the_number_sort_last_either_way(core):
    assert names(order="-attack") == [SKY, GOLEM, PUP, GLASS, SPARK, RIDDLE]
    assert names(order="attack") == [PUP, GLASS, GOLEM, SKY, SPARK, RIDDLE]


def test_each_game_is_searched_by_its_own_columns(db):
    bring('name,type,faction,cost\nNyx,entity,Legion,"1 gold, 2 fire"', game="battlegrounds")
    assert names("f:legion cost:fire cost=3", "battlegrounds") == ["Nyx"]
    bring("name,sword,shield,candle,humour,die\nImp,5,1,1,1,6", game="mon")
    assert names("sword>shield die=6 shade:light", "mon") == ["Imp"]


def test_a_long_result_is_paged_without_gaps(db):
    bring("name,type\n" + "".join(f"Ox {n:03},creature\n" for n in range(130)))
    found = search(MYTHREL, "ox")
    assert (len(found), [e.name for e in found[119:121]]) == (130, ["Ox 119", "Ox 120"])


def test_a_search_follows_a_cards_printings_as_they_come_and_go(core):
    bring("name,rarity,printing\nSpark,rare,promo", "GIFT")
    assert names("r:rare is:promo set:gift set:core") == [SPARK]
    bring("name,rarity\nSpark,exotic", "GIFT")
    assert (names("spark r:rare"), names("r:exotic")) == ([], [SPARK])
    remove_set(set_of("GIFT").pk, by=SYSTEM)
    assert (names("r:exotic or is:promo"), names("spark r:common")) == ([], [SPARK])


def test_a_card_is_legal_only_if_one_printing_is_both_of_a_legal_set_and_kind(core):
    bring("name,printing\nSpark,promo\nCinder Pup,standard", "GIFT")
    save_format(MYTHREL, "Gifts", kinds=["standard"], sets=["GIFT"], by=SYSTEM)
    assert names("legal:gifts") == [PUP]


def test_a_species_is_found_by_its_column_as_a_type_and_as_a_plain_word(db):
    bring("name,type,species\nOx,creature,Horned Beast\nAna,creature,Elf\nBeast Call,spell,")
    assert names("species:beast") == names("t:beast") == names("race:horn") == ["Ox"]
    assert names("beast") == ["Beast Call", "Ox"]
    assert names("elves") == names("species:Elves") == ["Ana"]
    assert names("name:beast") == names('!"beast call"') == ["Beast Call"]
    assert names("-beast") == ["Ana"]


def test_every_card_is_manual_or_automatic(core):
    assert names("is:manual") == [RIDDLE]
    assert names("is:automatic") == names("-is:manual") != []
