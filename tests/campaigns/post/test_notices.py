import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaigns.jobs import due
from campaigns.models import Due
from campaigns.post.models import Notice
from campaigns.post.services import mail
from campaigns.post.services.delivery import deliver
from campaigns.post.services.waits import check_wait
from tests.support.expeditions import Outing
from tests.support.processes import free_port
from tests.support.tables import Table


def test_one_mail_comes_after_the_grace_and_one_reminder_before_the_deadline(mailed, anns_turn, at):
    table = anns_turn()
    at("2041-03-04 12:00:50")
    assert mailed.letters == []
    at("2041-03-04 12:02")
    assert (mailed.subjects(), mailed.subjects("bo")) == (["Your turn"], [])
    assert mailed.link("/sessions/") == f"http://127.0.0.1:8000/sessions/{table.id}/"
    assert "Thursday 7 March, 12:00 UTC" in mailed.text()
    for moment in ("2041-03-06 23:50", "2041-03-07 00:10", "2041-03-07 11:50"):
        at(moment)
        assert mailed.subjects()[1:] == ["Your time is running out"] * moment.startswith("2041-03-07")


def test_each_new_wait_has_its_own_notice_even_with_no_clock(mailed, anns_turn, ann, bo, clock):
    table = anns_turn(clock=0)
    clock(70)
    for person in (ann, bo):
        table.do(person, "take", count=1)
    clock(70)
    clock(86400 * 30)
    assert (mailed.subjects(), mailed.subjects("bo")) == (["Your turn"] * 2, [])


def test_someone_who_is_in_the_middle_of_their_turn_gets_no_notice(mailed, ann, clock):
    table = Table.start("board", ann, ann, ann, pace="post")
    awaited = table.snapshot(ann)["waiting_for"]
    clock(5)
    step = table.offer(ann, "move")["schema"]["properties"]["step"]["oneOf"][0]["const"]
    assert table.do(ann, "move", step=step)["waiting_for"] == awaited
    clock(70)
    assert mailed.letters == []


def test_a_turn_in_a_child_session_names_what_it_is_part_of(mailed, ann, clock):
    Outing.start("expedition", ann, pace="post").to_a_fight()
    clock(70)
    assert ", within Session 1) is waiting for you." in mailed.text()


def test_two_seats_of_one_player_make_one_mail(mailed, ann, clock):
    Table.start("pebbles", ann, ann, pace="post")
    clock(70)
    assert mailed.subjects() == ["Your turn"]


def test_tasks_delivered_three_times_once_after_the_move_send_one_mail(mailed, anns_turn, ann, clock):
    table = anns_turn()
    clock(70)
    for moves in (False, False, True):
        if moves:
            table.do(ann, "take", count=1)
        check_wait.plan(f"{table.id}:1", session=table.id, data={"member": 1})
        deliver.plan(Notice.objects.get().pk)
        for kind, due_id in due.claim(timezone.now()) * 3:
            kind.task(due_id)
    assert mailed.subjects() == ["Your turn"]


def test_a_copy_of_the_task_that_runs_while_the_first_is_sending_sends_nothing(
    mailed, anns_turn, clock, monkeypatch
):
    def send_slowly(user, letter, send=mail.send_notice):
        deliver.task(Due.objects.get(kind="post.deliver").pk)
        send(user, letter)

    monkeypatch.setattr(mail, "send_notice", send_slowly)
    anns_turn()
    clock(70)
    assert mailed.subjects() == ["Your turn"]


@pytest.mark.parametrize("moves", [False, True])
def test_a_notice_is_held_through_quiet_hours_and_dropped_after_a_move(mailed, anns_turn, ann, at, moves):
    ann.api.patch("me/preferences/", {"quiet_from": "11:00", "quiet_until": "20:00"})
    table = anns_turn()
    at("2041-03-04 19:59")
    assert mailed.subjects() == []
    if moves:
        table.do(ann, "take", count=1)
    at("2041-03-04 20:01")
    assert mailed.subjects() == ([] if moves else ["Your turn"])


def test_a_deadline_put_off_by_quiet_hours_leaves_time_for_the_notice_and_the_reminder(
    mailed, anns_turn, ann, at
):
    ann.api.patch("me/preferences/", {"quiet_from": "11:00", "quiet_until": "20:00"})
    anns_turn(clock=3600)
    for moment, count in [("12:05", 0), ("20:01", 1), ("21:25", 1), ("21:35", 2)]:
        at(f"2041-03-04 {moment}")
        assert len(mailed.subjects()) == count


def test_mail_that_the_server_does_not_take_is_sent_later_once(mailed, anns_turn, clock, settings):
    anns_turn()
    mailed.replies.append("451 Try later")
    for port in (free_port(), mailed.port):
        settings.EMAIL_PORT = port
        with pytest.raises(mail.NotSent):
            clock(600)
    clock(600)
    clock(600)
    assert mailed.subjects() == ["Your turn"]


def test_a_pause_or_a_switch_stops_notices(mailed, anns_turn, ann, bo, clock):
    anns_turn().do(bo, "table.pause")
    clock(70)
    ann.api.patch("me/preferences/", {"turns": False, "reminders": False})
    anns_turn()
    clock(70)
    clock(86400 * 2.9)
    assert mailed.subjects() == []


def test_only_those_who_ask_hear_of_live_games(mailed, ann, bo, clock):
    ann.api.patch("me/preferences/", {"live": True})
    Table.start("pebbles", ann, bo)
    for seconds in (30, 60, 60, 60):
        clock(seconds)
    assert (mailed.subjects(), mailed.subjects("bo")) == (["Your turn"], [])
    ann.api.patch("me/preferences/", {"live": False})
    clock(60)
    assert not Due.objects.exists()


def test_a_live_move_makes_no_query_for_notices(anns_turn, ann):
    table = anns_turn("live")
    with CaptureQueriesContext(connection) as queries:
        table.do(ann, "take", count=1)
    assert queries and not [each for each in queries if "post_" in each["sql"] or "_due" in each["sql"]]


def test_a_mail_holds_what_a_spectator_may_see_and_no_more(mailed, anns_turn, ann, sam, clock):
    table = anns_turn()
    clock(70)
    public, own = ({event["text"] for event in table.events(person)} for person in (sam, ann))
    assert own - public and not [line for line in own - public if line in mailed.text()]
    assert table.events(sam)[-1]["text"] in mailed.text()


@pytest.mark.parametrize(
    "name", ["R&D / #87?", "Пещера", "<b>Al</b>", "=1+1", "🦇", "=?utf-8?q?Boo?=", "я" * 100]
)
def test_a_name_stays_text_in_a_subject(mailed, anns_turn, campaign, clock, name):
    campaign.name = name
    campaign.save()
    anns_turn()
    clock(70)
    assert mailed.letters[0]["Subject"] == f"Your turn: Pebbles in {name}"


def test_one_click_unsubscribes_with_no_login_and_opening_the_link_does_not(mailed, anns_turn, ann, clock):
    anns_turn()
    clock(70)
    link, stranger = mailed.link("/unsubscribe/"), Client(enforce_csrf_checks=True)
    assert f"\r\nList-Unsubscribe: <{link}>\r\n".encode() in mailed.letters[0].raw
    assert mailed.letters[0]["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert (stranger.get(link).status_code, stranger.post(f"{link[:-3]}/").status_code) == (200, 404)
    assert ann.api.get("me/preferences/").json()["by_mail"]
    assert stranger.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    clock(86400 * 2.9)
    assert mailed.subjects() == ["Your turn"]


def test_mail_goes_only_to_an_address_that_its_owner_has_confirmed(postbox, anns_turn, ann, clock):
    def mail_about_a_new_game():
        before = len(postbox.letters)
        Table.start("pebbles", ann, "steady", pace="post")
        clock(70)
        return len(postbox.letters) - before

    def give(address):
        ann.user.email = address
        ann.user.save()

    assert ann.api.post("me/confirm-address/").json()["code"] == "no_address"
    give("ann@example.org")
    assert ann.api.post("me/confirm-address/").status_code == 204
    link = postbox.link("/confirm/")
    assert Client().get(link).status_code == 200 and mail_about_a_new_game() == 0
    assert Client().post(link).status_code == 200 and mail_about_a_new_game() == 1
    give("stranger@example.org")
    assert Client().post(link).status_code == 404 and mail_about_a_new_game() == 0
    assert [ann.api.post("me/confirm-address/").status_code for _ in range(5)] == [204] * 4 + [429]
