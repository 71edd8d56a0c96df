import pytest

from campaigns.models import Result, Standing, Step
from campaigns.play.scoring import score_session
from tests.support.tables import Table, run_due


def test_a_session_with_seats_starts_at_once_and_says_all_that_a_client_needs(choosing, ann):
    snapshot = choosing.snapshot(ann)
    assert (snapshot["status"], snapshot["seq"], snapshot["result"]) == ("playing", 1, None)
    assert (snapshot["you"], snapshot["waiting_for"], snapshot["deadline"]) == ([0], [0, 1, 2], None)
    assert [(seat["name"], seat["user"], seat["bot"]) for seat in snapshot["seats"]][1] == ("Bo", "bo", None)
    assert [offer["type"] for offer in snapshot["offers"] if offer["awaited"]] == ["choose"]


def test_an_offer_keeps_its_id_while_others_act(choosing, ann, bo, cy):
    offers = [(person, choosing.offer(person, "choose")) for person in (ann, bo, cy)]
    for person, offer in offers:
        choosing.do(person, offer, count=1)
    assert choosing.snapshot(ann)["waiting_for"] == [0]


def test_a_double_click_cannot_answer_the_next_question(table, ann):
    offer = table.offer(ann, "boast")
    table.do(ann, offer, text="Once")
    again = table.send(ann, offer, {"text": "Once"})
    assert (again.status_code, again.json()["code"]) == (409, "offer_closed")
    assert table.offer(ann, "boast")["id"] != offer["id"]


def test_the_same_key_has_one_effect_and_two_successes(table, ann):
    offer = table.offer(ann, "take")
    first, second = (table.send(ann, offer, {"count": 2}, key="k") for _ in range(2))
    assert (first.status_code, second.status_code) == (200, 200)
    assert first.json() == second.json()
    assert second.json()["view"]["pile"] == 10


def test_a_key_used_for_another_command_is_refused(table, ann, bo):
    offer = table.offer(ann, "take")
    table.send(ann, offer, {"count": 2}, key="k")
    assert table.send(ann, offer, {"count": 3}, key="k").json()["code"] == "key_reused"
    assert table.send(bo, "take", {"count": 1}, key="k").status_code == 200


def test_a_refusal_uses_up_no_key_and_changes_nothing(table, ann):
    before = table.snapshot(ann)
    refused = table.send(ann, "boast", {"text": "I give up"}, key="k")
    assert (refused.status_code, refused["Content-Type"]) == (422, "application/problem+json")
    assert table.snapshot(ann) == before
    assert table.send(ann, "boast", {"text": "I never give up"}, key="k").status_code == 200


def test_nobody_can_answer_for_another(table, ann, bo, sam, olga):
    offer = table.offer(ann, "take")
    assert [table.send(each, offer, {"count": 1}).status_code for each in (bo, sam, olga)] == [409, 409, 404]
    assert table.snapshot(ann)["view"]["pile"] == 12


@pytest.mark.parametrize(
    ("change", "status", "code"),
    [
        ({"key": None}, 400, "malformed"),
        ({"key": "k" * 101}, 400, "malformed"),
        ({"key": "a\x00b"}, 400, "malformed"),
        ({"offer": "o" * 41}, 400, "malformed"),
        ({"offer": "nothing"}, 409, "offer_closed"),
        ({"args": []}, 400, "malformed"),
        ({"args": {}}, 400, "malformed"),
        ({"args": {"text": " \n"}}, 400, "blank"),
        ({"args": {"text": 5}}, 400, "malformed"),
        ({"args": {"text": "x" * 4001}}, 400, "too_long"),
        ({"args": {"text": "x", "extra": 1}}, 400, "malformed"),
    ],
)
def test_bad_commands_get_a_named_error(table, ann, change, status, code):
    body = {"offer": table.offer(ann, "boast")["id"], "args": {"text": "x"}, "key": "k"} | change
    reply = ann.api.post(f"{table.path}commands/", body)
    assert (reply.status_code, reply.json()["code"]) == (status, code)
    assert table.snapshot(ann)["seq"] == 4


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"game": "chess"}, 400),
        ({"pace": "slow"}, 400),
        ({"options": {"pile": 0}}, 422),
        ({"options": {"colour": "red"}}, 400),
        ({"options": {"bot_delay": -1}}, 422),
        ({"options": {"clock": "soon"}}, 400),
        ({"seats": []}, 422),
        ({"seats": [{"user": "ann"}, {"user": "sam"}]}, 422),
        ({"seats": [{"user": "ann"}, {"user": "olga"}]}, 422),
        ({"seats": [{"user": "ann"}, {"bot": "hal"}]}, 422),
        ({"seats": [{"user": "ann"}, {"user": "bo", "bot": "steady"}]}, 400),
        ({"seats": [{"user": "ann"}, {"user": "bo", "hat": "red"}]}, 400),
        ({"seats": [{"user": "ann"}, {"user": 7}]}, 400),
    ],
)
def test_a_bad_new_session_is_refused_and_leaves_nothing(campaign, ann, body, status):
    reply = ann.api.post(f"campaigns/{campaign.pk}/sessions/", {"game": "pebbles", "pace": "live"} | body)
    assert reply.status_code == status, reply.content
    assert not campaign.sessions.exists()


@pytest.mark.parametrize("words", ["R&D / #87?", "Пещера", "<b>Al</b>", "=1+1", "🐐", 'a "b" \\ c\nd'])
def test_names_and_texts_stay_as_typed(ann, words):
    table = Table.start("pebbles", ann, {"user": "ann", "name": words})
    snapshot = table.do(ann, table.offers(ann, "boast")[1], text=words)
    assert snapshot["view"]["boast"] == words
    assert table.events(ann)[-1]["text"] == f"{' '.join(words.split())} boasts: {words}"


def test_a_text_cannot_pass_for_a_reference_to_another(table, ann):
    table.do(ann, "boast", text="First")
    assert "First" not in table.do(ann, "boast", text="\ufdd0t1\ufdd1")["view"]["boast"]


def test_one_person_may_hold_several_seats_and_narrow_to_one(ann):
    table = Table.start("pebbles", ann, ann)
    assert [seat["name"] for seat in table.snapshot(ann)["seats"]] == ["Ann", "Ann 2"]
    table.do(ann, "choose", count=3)
    second = table.snapshot(ann, "seat=1")
    assert (second["you"], second["view"]["lucky"]) == ([1], {"1": None})
    assert {offer["seat"] for offer in second["offers"]} == {1, None}
    assert "chose" not in [event["type"] for event in table.events(ann, "seat=1")]


def test_bots_play_a_game_to_its_score_and_the_standings(ann):
    snapshot = Table.start("pebbles", ann, "steady").play()
    assert snapshot["status"] == "finished"
    assert sum(lines[0]["points"] for lines in snapshot["result"]["breakdown"]) == 12
    assert list(Standing.objects.values_list("member__name", "played", "points")) == [
        ("Ann", 1, snapshot["result"]["scores"][0])
    ]


def test_scoring_delivered_three_times_scores_once(table, ann):
    table.do(ann, "boast", text="Watch this")
    assert table.end(ann)["result"] is None
    run_due()
    steps = Step.objects.count()
    for _ in range(2):
        score_session.plan(table.id, session=table.id)
        run_due()
    assert (Result.objects.count(), Step.objects.count()) == (1, steps)
    assert {standing.played for standing in Standing.objects.all()} == {1}
    assert ann.api.get("results/").json()["results"][0]["best_loved"][0]["text"] == "Watch this"


def test_only_the_host_or_an_owner_ends_a_session(ann, bo, cy):
    table = Table.start("pebbles", bo, cy)
    assert cy.api.post(f"{table.path}end/").status_code == 403
    assert table.end(ann)["status"] == "finished"
    assert table.end(bo)["seq"] == 2


def test_my_turns_lists_what_waits_for_me(table, ann, bo):
    [turn] = ann.api.get("me/turns/").json()["results"]
    assert (turn["session"], turn["seats"]) == (table.id, [0])
    assert turn["url"].endswith(f"/sessions/{table.id}/")
    assert bo.api.get("me/turns/").json()["results"] == []
    table.do(ann, "take", count=1)
    assert [len(each.api.get("me/turns/").json()["results"]) for each in (ann, bo)] == [0, 1]


def test_a_standing_order_answers_for_its_owner_and_is_private(table, ann, bo):
    private = f"{table.path}seats/1/private/"
    assert bo.api.put(private, {"always_take": 3}).status_code == 200
    assert table.snapshot(ann)["seq"] == 4
    assert ann.api.get(private).status_code == 404
    snapshot = table.do(ann, "take", count=1)
    assert (snapshot["view"]["held"], snapshot["waiting_for"]) == ([1, 3, 0], [2])


def test_a_campaigns_switches_are_where_a_session_starts_from(campaign, ann, bo):
    switches = f"campaigns/{campaign.pk}/games/pebbles/options/"
    assert bo.api.put(switches, {"pile": 30}).status_code == 403
    assert ann.api.put(switches, {"pile": 30}).status_code == 200
    assert Table.start("pebbles", ann, bo).snapshot(ann)["view"]["pile"] == 30
    assert Table.start("pebbles", ann, bo, pile=5).snapshot(ann)["view"]["pile"] == 5


def test_a_campaign_deleted_in_the_middle_of_a_command_is_a_404(table, campaign, ann, monkeypatch):
    monkeypatch.setattr("campaigns.play.pipeline.submit", lambda submission: campaign.delete())
    assert table.send(ann, "take", {"count": 1}).status_code == 404
