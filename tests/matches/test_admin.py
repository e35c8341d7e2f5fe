from matches.models import Comment, Match
from matches.services.replays import add_comment
from tests.fixtures.people import client_for


def test_the_admin_shows_a_match_but_none_of_its_secrets(playing, ana, ben, administrator):
    table = playing("mythrel", ana, ben, mode="dealt")
    client = client_for(administrator)
    assert "Ana v Ben" in client.get("/admin/matches/match/?q=ben").text
    page = client.get(f"/admin/matches/match/{table.pk}/change/")
    assert page.status_code == 200
    assert table.state.setup.seed not in page.text


def test_a_casual_match_can_be_deleted_and_an_events_cannot(playing, ana, ben, administrator):
    casual = playing("mythrel", ana, ben)
    paired = playing("mythrel", ana, ben, event_url="/events/1/")
    casual.enter("Ben: concede")
    for table in (casual, paired):
        client_for(administrator).post(f"/admin/matches/match/{table.pk}/delete/", {"post": "yes"})
    assert list(Match.objects.values_list("pk", flat=True)) == [paired.pk]


def test_a_comment_can_be_removed(playing, ana, ben, administrator):
    table = playing("mythrel", ana, ben)
    comment = add_comment(table.enter("Ben: concede").move, "Rude words", by=ana)
    client_for(administrator).post(f"/admin/matches/comment/{comment.pk}/delete/", {"post": "yes"})
    assert not Comment.objects.exists()
