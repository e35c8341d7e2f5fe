"""Signed webhooks, against a receiver on loopback."""

import socket
import ssl
import time

import pytest
import standardwebhooks
from django.core.exceptions import ValidationError

from feed import tasks
from feed.models import Webhook
from feed.sending import transport, turns
from feed.sending.turns import take_turn
from feed.services import changes, webhooks
from tests.fixtures.halls import make_certificate
from tests.fixtures.people import api_for, client_for

pytestmark = pytest.mark.django_db


@pytest.fixture
def hook(administrator, receiver):
    return webhooks.add_webhook(receiver.url, by=administrator)


def turn(hook):
    take_turn(hook.pk)
    hook.refresh_from_db()
    return hook


def test_each_change_from_then_on_is_sent_once_in_order_and_signed(day, administrator, receiver):
    friday, api = day(2), api_for(administrator)
    added = api.post("/api/v1/webhooks/", {"url": receiver.url}).json()
    friday.play()
    take_turn(added["id"])
    take_turn(added["id"])
    verify = standardwebhooks.Webhook(added["secret"]).verify
    told = api.get("/api/v1/changes/").json()["results"][-2:]
    assert [verify(each.body, each.headers) for each in receiver.requests] == [
        {"type": change["kind"], "timestamp": change["at"], "data": change} for change in told
    ]
    assert receiver.types == ["round.published", "result.confirmed"]
    [listed] = api.get("/api/v1/webhooks/").json()["results"]
    assert (listed["status"], listed["waiting"]) == ("working", 0)
    assert "/hook" not in str(listed)


def test_it_can_follow_one_event_and_some_kinds(day, administrator, receiver):
    friday, other = day(2), day(2)
    url = receiver.url.replace("//", "//bot:p%40ss@")
    options = {"event": friday.event, "kinds": ["result.confirmed"], "by": administrator}
    hook = webhooks.add_webhook(url, **options)
    other.play()
    friday.play()
    turn(hook)
    [request] = receiver.requests
    assert (request.json["type"], request.json["data"]["event"]) == ("result.confirmed", friday.pk)
    assert request.headers["authorization"] == "Basic Ym90OnBAc3M="


def test_a_failure_holds_back_the_rest_and_is_tried_again_later(day, hook, receiver, laptop):
    receiver.answers = [204, 500, 500]
    day(2)
    assert (turn(hook).status, hook.problem) == (
        "failing",
        "It answered 500 Internal Server Error.",
    )
    since = hook.failing_since
    laptop.set_clock(3600)
    for seconds, requests in [(4, 2), (3, 3), (14, 3), (5, 5)]:
        assert hook.failing_since == since
        laptop.wait(seconds)
        turn(hook)
        assert len(receiver.requests) == requests
    ids = [request.headers["webhook-id"] for request in receiver.requests]
    assert ids[0] != ids[1] == ids[2] == ids[3] != ids[4]
    assert (hook.status, hook.problem) == ("working", "")


def test_retry_after_is_honoured(day, hook, receiver, laptop):
    receiver.answers = [(503, {"Retry-After": "120"})]
    day()
    turn(hook)
    laptop.wait(115)
    assert turn(hook).status == "failing"
    laptop.wait(10)
    assert turn(hook).status == "working"


def test_gone_pauses_it_and_a_redirect_is_not_followed(day, hook, receiver, new_receiver, laptop):
    elsewhere = new_receiver()
    receiver.answers = [(307, {"Location": elsewhere.url}), 410]
    day()
    assert "no redirect" in turn(hook).problem
    laptop.wait(60)
    assert turn(hook).status == "paused"
    laptop.wait(3600)
    assert (turn(hook).status, len(receiver.requests), elsewhere.requests) == ("paused", 2, [])


def drip(handler):
    handler.wfile.write(b"HTTP/1.1 ")
    while not handler.server.closing.wait(0.02):
        handler.wfile.write(b" ")


@pytest.mark.parametrize(
    ("answer", "problem"),
    [
        (drip, "It did not answer within 0.2 seconds."),
        (lambda handler: handler.server.closing.wait(), "It did not answer within 0.2 seconds."),
        (lambda handler: handler.wfile.write(b"Zq\r\n"), "It hung up, or its answer was not HTTP."),
        (lambda handler: None, "It hung up, or its answer was not HTTP."),
    ],
)
def test_a_bad_answer_is_told_in_the_halls_words(day, hook, receiver, monkeypatch, answer, problem):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.2)
    receiver.answers = [answer]
    day()
    assert turn(hook).problem == problem


def test_an_address_that_cannot_be_reached_says_why(day, hook, receiver, laptop, monkeypatch):
    def problem():
        laptop.wait(3600)
        return turn(hook).problem

    def offline(*_):
        raise socket.gaierror(socket.EAI_AGAIN, "Temporary failure in name resolution")

    day()
    receiver.close()
    assert problem() == "Nothing takes a connection at its address."
    monkeypatch.setattr(socket, "getaddrinfo", offline)
    assert "offline" in problem()


@pytest.mark.needs("openssl")
def test_https_needs_a_certificate_that_is_trusted(
    hook, receiver, administrator, tmp_path, monkeypatch
):
    make_certificate(tmp_path)
    own = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    own.load_cert_chain(certificate := tmp_path / "certificate.pem", tmp_path / "key.pem")
    receiver.get_request = lambda: (own.wrap_socket(receiver.socket.accept()[0], True), ("", 0))
    Webhook.objects.update(url=receiver.url.replace("http", "https"))
    webhooks.send_test(hook.pk, by=administrator)
    assert "certificate" in turn(hook).problem
    monkeypatch.setattr(transport, "_tls", lambda: ssl.create_default_context(cafile=certificate))
    webhooks.send_test(hook.pk, by=administrator)
    assert (turn(hook).status, receiver.types) == ("working", ["webhook.test"])


def test_what_a_killed_worker_held_is_sent_by_the_next(day, hook, receiver, laptop, monkeypatch):
    def killed(request):
        raise SystemExit

    day()
    with monkeypatch.context() as patch:
        patch.setattr(turns, "post", killed)
        with pytest.raises(SystemExit):
            take_turn(hook.pk)
    turn(hook)
    assert receiver.types == []
    laptop.wait(turns.HOLD.seconds)
    turn(hook)
    assert receiver.types == ["event.created"]


def test_pausing_keeps_changes_and_skipping_drops_them(day, hook, receiver, administrator):
    webhooks.pause_webhook(hook.pk, by=administrator)
    friday = day()
    turn(hook)
    assert receiver.types == []
    webhooks.pause_webhook(hook.pk, paused=False, by=administrator)
    turn(hook)
    friday.enter("Ana")
    webhooks.skip_waiting(hook.pk, by=administrator)
    webhooks.send_test(hook.pk, by=administrator)
    turn(turn(hook))
    assert receiver.types == ["event.created", "webhook.test"]


def test_an_administrator_is_told_of_a_failure_on_other_pages(day, hook, receiver, administrator):
    receiver.answers, friday = [500], day()
    pages, browser = ("/", f"/events/{friday.pk}/desk/"), client_for(administrator)
    assert not any("is failing" in browser.get(page).text for page in pages)
    turn(hook)
    assert all("is failing. It answered 500" in browser.get(page).text for page in pages)
    assert not any("failing" in client_for(friday.by).get(page).text for page in pages)


def test_a_hall_with_no_webhook_wakes_no_worker(day, administrator, receiver, monkeypatch):
    woken = []
    monkeypatch.setattr(changes, "enqueue", woken.append)
    friday = day(2)
    assert woken == []
    webhooks.add_webhook(receiver.url, by=administrator)
    friday.pair()
    assert woken == [tasks.deliver]


@pytest.mark.parametrize(
    "url",
    ["bot.example", "ftp://bot.example", "http://", "http://[::1", "http://a b/", "http://a:x/"],
)
def test_an_address_must_be_whole(administrator, url):
    with pytest.raises(ValidationError, match="whole address"):
        webhooks.add_webhook(url, by=administrator)


@pytest.mark.sqlite_too
@pytest.mark.django_db(transaction=True)
def test_a_receiver_that_hangs_holds_up_nothing(day, administrator, new_receiver, monkeypatch):
    def wait_for(receiver, count):
        give_up = time.monotonic() + 10
        while len(receiver.requests) < count:
            assert time.monotonic() < give_up
            tasks.deliver()
            time.sleep(0.02)

    for module in (changes, webhooks, turns):
        monkeypatch.setattr(module, "enqueue", lambda task: None)  # The broker is dead.
    dead, alive = new_receiver(), new_receiver()
    dead.answers = [lambda handler: dead.closing.wait()]
    for receiver in (dead, alive):
        webhooks.add_webhook(receiver.url, by=administrator)
    friday = day(2)
    wait_for(dead, 1)
    friday.play()
    wait_for(alive, 5)
    assert (dead.types, alive.types[-1]) == (["event.created"], "result.confirmed")
    dead.closing.set()
    for thread in turns._threads.values():
        thread.join(10)
    assert [each.status for each in Webhook.objects.all()] == ["failing", "working"]
