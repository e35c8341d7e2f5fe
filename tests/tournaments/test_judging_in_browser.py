from playwright.sync_api import expect

from tournaments.services import announcements, calls, conduct


def test_a_judge_takes_a_call_and_gives_the_suggested_penalty(visit, day, staff, slow_play):
    friday = day(2)
    kim, ana = staff(friday, "Kim", "judge"), friday.entry("Ana")
    friday.pair()
    conduct.penalise(ana.pk, "warning", infraction=slow_play.pk, by=kim)
    phone = visit(f"/events/{friday.pk}/judging/", kim, phone=True)
    phone.on("dialog", lambda question: question.accept())
    calls.call_judge(friday.table("Ana").pk, by=friday.actor("Ben"))
    announcements.announce(friday.pk, "Lunch is at one", by=friday.by)
    phone.get_by_role("button", name="I'll take it").click()
    expect(phone.get_by_text("You have it")).to_be_visible()
    expect(phone.get_by_text("Lunch is at one")).to_be_visible()

    phone.get_by_label("A table's number").fill("1")
    phone.get_by_role("button", name="Go to the table").click()
    phone.get_by_role("link", name="Ana: penalties").click()
    phone.wait_for_load_state()
    phone.get_by_label("Infraction").select_option(label="Slow play (1 so far)")
    expect(phone.get_by_text("A repeat")).to_be_visible()
    phone.get_by_role("button", name="Give the penalty").click()
    expect(phone.get_by_text("applied in round 1")).to_be_visible()
    assert str(ana.penalties.last()) == "Game loss: Slow play"
