"""A session from its set-up to its replay, in a game that has no module of its own."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import banner, boast_box, button, from_the_menu, log, prompt
from tests.support.browser import looks_right, screenshot
from tests.support.client import command_for
from tests.support.one_screen import open_panel


def test_two_friends_play_from_the_lobby_to_the_replay(evening, pages):
    form = f"/campaigns/{evening.group.campaign}/sessions/new/?game=pebbles"
    ann = pages(evening.ann, form, reduced_motion="reduce")
    ann.get_by_text("Title and options").click()
    ann.get_by_label("Title").fill("<b>R&D</b> night")
    ann.get_by_role("spinbutton", name="Pebbles").fill("4")
    looks_right(ann, "new-session")
    button(ann, "Open the lobby").click()
    button(ann, "Sit down").click()
    expect(button(ann, "Stand up")).to_be_visible()
    expect(ann.get_by_role("heading", level=1)).to_have_text("<b>R&D</b> night")
    evening.id = ann.url.split("/")[-2]
    bo = evening.bo
    bo.answer(evening.id, "table.sit", {"name": "Пещера 🦇"})
    button(ann, "Change").click()
    ann.get_by_label("Name").fill("Annie")
    ann.keyboard.press("Enter")
    expect(ann.locator(".place .seat-name")).to_have_text(["Annie", "Пещера 🦇"])
    looks_right(ann, "lobby-host")
    button(ann, "Start playing").click()

    button(prompt(ann), "2").click()
    expect(prompt(ann)).to_contain_text("Waiting for Пещера 🦇")
    expect(ann).not_to_have_title(re.compile("Your turn"))
    bo.answer(evening.id, "choose", {"count": 1})
    expect(ann).to_have_title(re.compile("^● Your turn"))
    expect(log(ann)).to_contain_text("Your lucky number is 2")
    expect(log(ann)).not_to_contain_text("Your lucky number is 1")
    with bo.socket(evening.id, "with=presence") as socket:
        socket.next("update")
        socket.send({"type": "typing"})
        expect(ann.get_by_role("img", name="typing")).to_be_visible()
    boast_box(ann).fill("I can <i>smell</i> a lucky pebble.")
    button(ann, "Send").press("Enter")
    expect(prompt(ann).get_by_role("heading")).to_be_focused()
    ann.get_by_label("Chat message").fill("good luck")
    ann.keyboard.press("Enter")
    expect(ann.get_by_role("log", name="Chat")).to_contain_text("good luck")
    looks_right(ann, "playing")
    button(prompt(ann), "3").press("Enter")
    expect(prompt(ann).get_by_role("heading")).to_be_focused()
    bo.answer(evening.id, "take", {"count": 1})

    result = ann.get_by_role("region", name="Result")
    expect(result.get_by_role("heading", level=2)).to_have_text("Annie wins!")
    expect(result).to_contain_text("I can <i>smell</i> a lucky pebble.")
    ann.emulate_media(color_scheme="dark")
    looks_right(ann, "result")
    ann.get_by_role("link", name="Watch the replay").click()
    slider = ann.get_by_role("slider")
    slider.press("End")
    expect(ann.get_by_role("region", name="Result")).to_be_visible()
    took = evening.events("took")[0]["seq"]
    slider.fill(str(took))
    expect(log(ann).get_by_role("listitem").last).to_contain_text("takes 3")
    expect(ann).to_have_url(re.compile(f"at={took}$"))
    looks_right(ann, "replay")


@pytest.mark.long
def test_friends_follow_each_other_from_the_front_page_to_a_lobby_and_from_its_result_to_the_next(
    server, pages
):
    group = server.group("ann", "bo")
    ann, bo = group.people
    phone = pages(bo, f"/campaigns/{group.campaign}/", phone=True)
    home = pages(bo, "/")
    expect(phone.get_by_text("No game is under way")).to_be_visible()
    group.lobby("pebbles")
    expect(phone.get_by_text("Take a seat")).to_be_visible()
    expect(home.get_by_text("Taking seats")).to_be_visible()
    looks_right(phone, "front-lobby")

    session = group.start(
        "pebbles", pace="post", seats=[{"user": each.username} for each in (ann, bo)], pile=9
    )
    expect(home).to_have_title(re.compile(r"^\(1\) Your turn"))
    expect(phone).to_have_title(re.compile("^● Your turn"))
    phone.get_by_role("link", name="Pebbles").first.tap()
    open_panel(phone, "Chat")
    group.play(session, until=lambda snapshot: snapshot["result"])
    result = phone.get_by_role("region", name="Result")
    expect(result.get_by_role("heading", level=2)).to_be_in_viewport()

    desk = pages(ann, f"/sessions/{session}/")
    desk.get_by_role("link", name="Play again").click()
    expect(desk.get_by_label("By post")).to_be_checked()
    button(desk, "Open the lobby").click()
    expect(desk.get_by_role("region", name="Options")).to_contain_text("Pebbles9")
    expect(result.get_by_role("status")).to_have_text(f"{ann.username} has opened a new table.")
    looks_right(phone, "result-next")
    phone.get_by_role("link", name="Go to the new table").tap()
    expect(phone).to_have_url(desk.url)


@pytest.mark.long
def test_a_game_against_bots_starts_with_the_chosen_deck_and_is_played_again_with_it(server, pages):
    group = server.group("ann")
    page = pages(group.owner, f"/campaigns/{group.campaign}/sessions/new/?game=combat")
    page.get_by_label("With bots").check()
    page.get_by_role("radio", name="Cleric").check()
    looks_right(page, "new-fight")
    button(page, "Start playing").click()
    expect(prompt(page)).to_be_visible()
    session = page.url.split("/")[-2]
    assert group.owner.snapshot(session)["seats"][0]["choices"]["deck"] == "Cleric"
    group.owner.post(f"sessions/{session}/end/")
    page.get_by_role("link", name="Play again").click()
    expect(page.get_by_label("With bots")).to_be_checked()
    expect(page.get_by_role("radio", name="Cleric")).to_be_checked()


@pytest.mark.long
def test_the_campaigns_options_carry_into_a_game_against_bots(server, pages):
    group = server.group("ann")
    page = pages(group.owner, f"/campaigns/{group.campaign}/games/")
    form = page.get_by_role("form", name="Pebbles")
    form.get_by_role("spinbutton").fill("0")
    button(form, "Save").click()
    expect(form.get_by_role("alert")).to_contain_text("must be from 1")
    form.get_by_role("spinbutton").fill("30")
    button(form, "Save").click()
    expect(form.get_by_role("status")).to_have_text("Saved")
    looks_right(page, "game-options")
    page.goto(f"/campaigns/{group.campaign}/sessions/new/?game=pebbles")
    page.get_by_label("With bots").check()
    page.get_by_role("radio", name="3", exact=True).check()
    page.get_by_label("By post").check()
    button(page, "Start playing").dblclick()
    expect(prompt(page)).to_contain_text("Hide a number")
    [session] = group.owner.every(f"campaigns/{group.campaign}/sessions/")
    snapshot = group.owner.snapshot(session["id"])
    assert (snapshot["pace"], snapshot["view"]["pile"]) == ("post", 30)
    assert [seat["bot"] for seat in snapshot["seats"]] == [None, "steady", "steady"]


def test_the_table_pauses_steers_undoes_and_skips(evening):
    page = evening.start(evening.ann, evening.bo, evening.cy, pile=40).open(evening.bo)
    button(page, "Table menu").click()
    looks_right(page, "menu")
    page.keyboard.press("Escape")
    expect(button(page, "Table menu")).to_be_focused()
    from_the_menu(page, "Let's steer away")
    expect(banner(page, "steered")).to_be_visible()
    button(banner(page, "steered"), "Resume play").click()

    boast_box(page).fill("Watch this")
    button(page, "Send").click()
    expect(log(page)).to_contain_text("Watch this")
    evening.ann.answer(evening.id, "grab")
    button(page, "Ask to undo your last step").click()
    expect(page.get_by_role("dialog")).to_contain_text("Watch this")
    looks_right(page, "undo-asking")
    button(page, "Ask the table").click()
    expect(banner(page, "undo").get_by_role("listitem").first).to_contain_text("Watch this")
    button(page, "Withdraw").click()
    expect(banner(page, "undo")).to_be_hidden()
    evening.ann.answer(evening.id, "table.undo")
    evening.cy.answer(evening.id, "table.consent", {"agree": True})
    expect(banner(page, "undo")).to_contain_text(f"Still to agree: {evening.bo.username}.")
    screenshot(page, "undo")
    button(page, "Allow it").click()
    expect(log(page).locator(".withdrawn")).to_contain_text("takes")

    evening.cy.answer(evening.id, "table.skip")
    expect(banner(page, "skip")).to_contain_text("1 of 2 votes")
    button(page, "Agree to skip").click()
    expect(prompt(page).get_by_role("heading")).to_have_text("Take pebbles")

    from_the_menu(page, "Change the pace")
    page.get_by_label("By post").check()
    page.get_by_label("1 day").check()
    button(page, "Set the pace").click()
    expect(prompt(page).get_by_role("timer")).to_contain_text(re.compile("1 d|23 h"))


@pytest.mark.long
def test_a_spoken_line_is_summed_up_mended_and_hidden_on_every_page(evening):
    ann, bo = evening.start().open(evening.ann), evening.open(evening.bo)
    boast_box(bo)
    button(bo, "Said aloud").click()
    button(ann, "Sum it up").click()
    ann.get_by_label("What was said").fill("Something about hats")
    button(ann, "Save").click()
    line = log(bo).locator("[data-type=boasted]")
    expect(line).to_contain_text("Something about hats")
    button(line, "Mend this line").click()
    bo.get_by_label("What was said").fill("Everything about hats")
    screenshot(bo, "mend")
    button(bo, "Save").click()
    expect(log(ann).locator("[data-type=boasted]")).to_contain_text(
        re.compile("Everything about hats.*mended", re.S)
    )
    button(ann, "Mend this line").click()
    button(ann, "Hide it from everyone").click()
    expect(line).not_to_contain_text("hats")


@pytest.mark.long
def test_a_long_log_pages_back_without_gap_or_repeat_and_marks_what_was_missed(evening):
    evening.start()
    with evening.ann.socket(evening.id) as socket:
        for number in range(210):
            offers = socket.until(
                lambda now, said=number: now["view"]["boast"] == (f"#{said - 1}" if said else "")
            )["offers"]
            boast = next(each for each in offers if each["type"] == "boast")
            socket.send({"type": "command", **command_for(boast, {"text": f"#{number}"})})
        socket.until(lambda now: now["view"]["boast"] == "#209")
    page = evening.open(evening.bo)
    evening.ann.answer(evening.id, "boast", {"text": "#210"})
    button(page, "Show earlier").click()
    lines = log(page).locator("[data-type=boasted]")
    expect(lines).to_have_count(211)
    assert [text.split("#")[1] for text in lines.all_inner_texts()] == [str(each) for each in range(211)]

    page.goto("/healthz")
    evening.ann.answer(evening.id, "take", {"count": 2})
    page.clock.set_system_time(page.evaluate("() => Date.now()") / 1000 + 3600)
    page.goto(f"/sessions/{evening.id}/")
    expect(banner(page, "missed").get_by_role("listitem")).to_have_text([f"{evening.ann.username} takes 2."])
    screenshot(page, "missed")


@pytest.mark.long
def test_the_page_follows_the_awaited_seat_except_while_writing_for_another(evening):
    page = evening.start(evening.ann, evening.bo, evening.ann).open(evening.ann)
    button(prompt(page), "1").click()
    expect(prompt(page)).to_contain_text("is not at the table just now")
    box = boast_box(page)
    box.fill("Half a thought")
    evening.bo.answer(evening.id, "take", {"count": 1})
    switch = button(page, f"Play {evening.ann.username} 2")
    expect(switch).to_be_visible()
    expect(box).to_be_focused()
    switch.click()
    button(prompt(page), "1").click()
    expect(page.get_by_role("button", pressed=True)).not_to_contain_text(f"{evening.ann.username} 2")
    expect(box).to_have_value("Half a thought")


@pytest.mark.long
def test_a_chime_marks_the_turn_unless_it_is_switched_off(evening):
    page = evening.start().open(evening.bo)
    page.evaluate("() => { window.notes = 0; OscillatorNode.prototype.start = () => notes++ }")
    page.evaluate("() => { OscillatorNode.prototype.stop = () => {} }")
    for sound in (True, False):
        button(page, "Table menu").click()
        page.get_by_label("Chime when it is my turn").set_checked(sound)
        page.keyboard.press("Escape")
        evening.ann.answer(evening.id, "take", {"count": 1})
        expect(page).to_have_title(re.compile("Your turn"))
        assert page.evaluate("() => notes") == 2
        button(prompt(page), "1").click()
        expect(page).not_to_have_title(re.compile("Your turn"))
