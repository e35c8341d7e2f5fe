from cards.search.results import search
from cards.selectors import catalog
from cards.services.samples import install_samples
from games.registry import all_games


def test_every_sample_is_stored_as_its_sheet_has_it(db):
    install_samples()
    for game in all_games():
        assert set(catalog(game).all()) == set(game.samples.catalog.all())
        assert len(search(game, "is:sample")) == len(game.samples.catalog.all())


def test_a_name_on_two_lines_is_one_card_with_two_printings(samples):
    entry = catalog(samples("mythrel")).lookup(["EMBER  whelp", "Nobody"])["ember whelp"]
    assert [(p.rarity, p.kind) for p in entry.printings] == [
        ("common", "standard"),
        ("rare", "promo"),
    ]


def test_installing_again_takes_one_query(samples, django_assert_num_queries):
    game = samples("mythrel")
    with django_assert_num_queries(1):
        install_samples(game)
