"""A race in the browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.parts import button, log, prompt
from tests.support.board_staging import LAST_STEPS, mark_time, near_a_point, run_up
from tests.support.browser import assert_fits_a_phone, looks_right, screenshot
from tests.support.one_screen import assert_one_screen, open_panel


def board(page):
    return page.get_by_role("region", name="The board")


def tap(within, *hexes):
    for at in hexes:
        within.locator(f'[data-hex="{at}"]').click()


def piece_on(page, at):
    return board(page).locator(f'[data-at="{at}"]')


def type_path(page, path):
    page.get_by_text("Type a path instead").click()
    page.get_by_label("Path", exact=True).fill(path)
    page.keyboard.press("Enter")


def test_a_player_plays_a_point_a_proposal_a_violation_a_punishment_and_a_clear(server, pages):
    group = server.group("ann", "bo", "cy")
    session, others = near_a_point(group), group.people[1:]
    ann = pages(group.owner, f"/sessions/{session}/", reduced_motion="reduce")

    def others_vote():
        for person in others:
            person.answer(session, "vote", {"vote": "yea"})

    # A point, by two taps.
    tap(board(ann), "4,1", "3,1")
    expect(piece_on(ann, "3,1")).to_be_visible()
    tap(board(ann), "-2,-2")
    expect(board(ann).locator('[data-target="-4,-2"]')).to_be_visible()
    screenshot(ann, "board-reach")
    tap(board(ann), "-4,-2")
    expect(ann.locator(".latest")).to_contain_text("scores, and has 1 point.")

    # A proposal that cannot be is refused with its reason, and its draft outlives even a reload.
    button(ann, "My mug is a wall").click()
    expect(board(ann).locator(".fixture")).to_have_count(1)
    button(ann, "1 hex chosen").click()
    tap(ann.get_by_role("dialog"), "0,0")
    ann.get_by_role("button", name="Done").click()
    button(ann, "Put it to the vote").click()
    expect(prompt(ann).locator(".notice.bad")).to_contain_text("(0,0) is occupied")
    ann.reload()
    expect(ann.get_by_label("Its heading")).to_have_value("My mug is a wall")
    button(ann, "The centre is lava").click()
    expect(prompt(ann)).to_contain_text("When a player moves a piece into the centre")
    looks_right(ann, "board-composer")
    button(ann, "No retreating, or that piece goes home").click()
    button(ann, "Put it to the vote").click()

    # Its vote: sealed, on a clock, and a Nay has its price.
    expect(prompt(ann).get_by_role("timer")).to_be_visible()
    button(ann, "Nay…").click()
    screenshot(ann, "board-nay", full_page=False)
    button(ann, "Vote Nay, and send it home").click()
    expect(prompt(ann)).to_contain_text("You voted Nay. Nobody sees that until the vote closes.")
    others_vote()
    expect(ann.locator("[data-note]")).to_contain_text("Nobody may move a piece away from its goal")
    expect(piece_on(ann, "3,1")).to_have_count(0)

    # A violation, by keyboard alone, after a warning.
    type_path(ann, "5,-1 → 3,-1")
    expect(piece_on(ann, "3,-1")).to_be_visible()
    board(ann).get_by_role("application").focus()
    for _ in range(13):
        ann.keyboard.press("n")
        if "(3,-1)" in board(ann).locator(".board-caption").inner_text():
            break
    for key in ("Enter", "ArrowRight", "Enter"):
        ann.keyboard.press(key)
    expect(board(ann).get_by_role("alert")).to_contain_text("That breaks note 1")
    screenshot(ann, "board-warning")
    button(ann, "Move anyway").press("Enter")

    # Its punishment.
    expect(prompt(ann).locator(".sticky")).to_contain_text("That piece goes home.")
    button(ann, "Put it to the vote").click()
    button(ann, "Nay").click()
    others_vote()
    expect(ann.get_by_role("region", name="Lately")).to_contain_text("goes home")
    expect(piece_on(ann, "4,-1")).to_have_count(0)

    # The note is adopted for later matches, and cleared from this one.
    button(ann, "Adopt note 1").click()
    expect(ann.locator("[data-note]")).to_contain_text("Adopted for later matches.")
    expect(button(ann, "Adopt note 1")).to_have_count(0)
    screenshot(ann, "board-note")
    button(ann, "Call for a Clear…").click()
    button(ann, "Call the vote").click()
    button(ann, "Yea").click()
    others_vote()
    expect(ann.locator("[data-note]")).to_have_count(0)
    open_panel(ann, "Log")
    for words in ("breaks note 1", "The punishment passes", "The board is cleared"):
        expect(log(ann)).to_contain_text(words)

    ann.goto(f"/campaigns/{group.campaign}/notes/")
    expect(ann.get_by_text(f"Adopted by {group.owner.username}")).to_be_visible()
    screenshot(ann, "board-notes")


@pytest.mark.long
def test_the_rulebook_and_the_notes_page_are_accessible_and_fit_a_phone(server, pages):
    group = server.group("ann")
    page = pages(group.owner, "/rules/board/")
    looks_right(page, "board-rulebook")
    page.goto(f"/campaigns/{group.campaign}/notes/")
    looks_right(page, "board-no-notes")


@pytest.mark.long
def test_one_person_in_three_seats_builds_a_note_from_menus_rewrites_it_and_accuses(server, pages):
    group = server.group("ann")
    ann = group.owner
    session = group.start(
        "board", seats=[{"user": ann.username, "name": name} for name in ("Al", "Bea", "Col")]
    )
    run_up(lambda: ann.snapshot(session), lambda _, path: ann.answer(session, "move", {"step": path}))
    page = pages(ann, f"/sessions/{session}/", phone=True)
    page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.travelled = [];
        Element.prototype.animate = function (frames, timing) {
            travelled.push(new Set(frames.map((frame) => frame.transform)).size);
            return animate.call(this, frames, timing);
        };
    }""")
    tap(board(page), "-2,-2", "-4,-2")
    page.get_by_label("in your own words").fill("Toll road")
    assert page.evaluate("travelled") == [4], "the piece visits three hexes, then fades"

    button(page, "Build a rule the board enforces").click()
    expect(page.get_by_label("Kind")).to_be_focused()
    page.get_by_label("Kind").select_option(label="When…, then…")
    page.get_by_label("When", exact=True).select_option(label="a turn ends")
    button(page, "Add a condition").click()
    page.get_by_label("If", exact=True).select_option(label="the player is")
    page.get_by_label("Who", exact=True).select_option(label="named players")
    page.get_by_role("checkbox", name="Bea").check()
    page.get_by_label("Then", exact=True).select_option(label="a forfeit, in words")
    page.get_by_label("A forfeit, in words", exact=True).fill("Fetch tea")
    wording = "When a player's turn ends and they are Bea, that player owes a forfeit: “Fetch tea”."
    expect(prompt(page)).to_contain_text(wording)
    screenshot(page, "board-menus")
    assert_fits_a_phone(page)
    button(page, "Put it to the vote").click()

    button(page, "Rewrite your proposal").click()
    expect(page.get_by_label("Its heading")).to_have_value("Toll road")
    button(page, "Remove clause 1").click()
    expect(button(page, "Build a rule the board enforces")).to_be_focused()
    button(page, "Rewrite it").click()
    expect(prompt(page)).to_contain_text("rewrite 1")
    for _ in range(3):
        ann.answer(session, "vote", {"vote": "yea"})
    expect(page.locator("[data-note]")).to_contain_text("anyone may accuse")

    open_panel(page, "Notes")
    button(page, "Accuse someone…").click()
    page.get_by_role("radio", name="Col").check()
    screenshot(page, "board-accuse")
    button(page, "Accuse").click()
    expect(prompt(page).locator(".sticky")).to_contain_text("Col gets 1 move fewer next turn.")


def middle(page, at):
    box = board(page).locator(f'[data-hex="{at}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, at, towards=None, share=0.0):
    """Tap a hex, or that share of the way from it to another."""
    (x, y), (far_x, far_y) = middle(page, at), middle(page, towards or at)
    page.touchscreen.tap(x + (far_x - x) * share, y + (far_y - y) * share)


@pytest.mark.long
def test_on_a_phone_the_board_stands_on_its_players_corner_and_forgives_a_thumb(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, bo, _ = group.people
    session = near_a_point(group)
    ann.answer(session, "move", {"step": "4,1 3,1 2,1 3,1 2,1 3,1 2,1 3,1 2,1"})
    page = pages(bo, f"/sessions/{session}/", phone=True, is_mobile=True, reduced_motion="reduce")
    expect(prompt(page)).to_contain_text("Your turn")
    expect(board(page).locator(".board-caption")).to_be_in_viewport()
    (home_x, home_y), (goal_x, goal_y) = middle(page, "-6,6"), middle(page, "6,-6")
    assert home_x == pytest.approx(goal_x, abs=1)
    assert (home_y - goal_y) / 12 >= 30, "the pixels from hex to hex"
    assert page.evaluate("document.documentElement.scrollWidth") == 360

    # A tap that misses the piece by most of a hex still chooses it.
    touch(page, "-3,4", "-4,5", 0.2)
    expect(board(page).locator(".chosen")).to_have_attribute("data-at", "-4,5")
    expect(board(page).locator('[data-target="-1,2"]')).to_be_visible()

    # One on an edge asks first, and one in the middle of a hex does not.
    touch(page, "-2,3", "-1,2", 0.45)
    expect(board(page).get_by_role("alert")).to_contain_text("2 moves")
    expect(piece_on(page, "-4,5")).to_be_visible()
    button(page, "Move there").tap()
    expect(piece_on(page, "-2,3")).to_be_visible()
    touch(page, "0,1")
    touch(page, "2,1")
    expect(page.locator(".latest")).to_contain_text(f"{ann.username}'s piece is captured")

    # The arrow keys follow the screen.
    touch(page, "-2,3")
    for key in ("ArrowUp", "Enter"):
        board(page).get_by_role("application").press(key)
    expect(piece_on(page, "-1,2")).to_be_visible()

    victim = pages(ann, f"/sessions/{session}/", phone=True)
    expect(victim.get_by_role("region", name="Lately")).to_contain_text("piece is captured and goes home")
    looks_right(victim, "board-lately")


@pytest.mark.long
def test_by_post_a_clear_is_asked_about_a_point_is_cheered_and_the_composer_fits_a_phone(server, pages):
    group = server.group("ann", "bo", "cy")
    ann = group.owner
    session = near_a_point(group, pace="post")
    page = pages(ann, f"/sessions/{session}/", phone=True, reduced_motion="reduce")
    open_panel(page, "Notes")
    button(page, "Call for a Clear…").click()
    expect(page.get_by_role("dialog")).to_contain_text("by post that can take days")
    expect(page.get_by_role("dialog")).to_contain_text("No notes are in force")
    screenshot(page, "board-ask-clear", full_page=False)
    button(page, "Not now").click()
    assert ann.snapshot(session)["view"]["motion"] is None
    button(page, "Notes").click()

    tap(board(page), "-2,-2", "-4,-2")
    expect(page.get_by_text("You scored! Finish your moves, then write a rule.")).to_be_in_viewport(ratio=1)
    screenshot(page, "board-scored", full_page=False)

    ann.answer(session, "move", {"step": "4,1 3,1 2,1 3,1 2,1 3,1 2,1"})
    expect(button(page, "Build a rule the board enforces")).to_be_in_viewport()
    expect(page.get_by_text("The board does not enforce words alone")).to_be_in_viewport()
    screenshot(page, "board-post-composer", full_page=False)
    button(page, "Build a rule the board enforces").click()
    assert_one_screen(page, also=[page.get_by_label("Kind"), board(page)])


@pytest.mark.long
def test_a_skipped_turn_is_news_only_until_the_next_one(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, bo, cy = group.people
    session = near_a_point(group, pace="post")
    for person in (bo, cy):
        person.answer(session, "table.skip")
    page = pages(ann, f"/sessions/{session}/")
    lately = page.get_by_role("region", name="Lately")
    expect(lately).to_contain_text("turn ends with moves unplayed")
    for seat in (1, 2):
        group.people[seat].answer(session, "move", {"step": mark_time(seat)})
    expect(prompt(page)).to_contain_text("Your turn")
    expect(lately).to_have_count(0)


@pytest.mark.long
def test_on_a_phone_a_vote_leaves_the_chat_free_and_the_result_gives_its_tie_break(server, pages):
    group = server.group("ann", "bo", "cy")
    ann, bo, cy = group.people
    session = near_a_point(group, pace="post")
    for path in (LAST_STEPS, "4,1 3,1 2,1 3,1 2,1 3,1 2,1"):
        ann.answer(session, "move", {"step": path})
    toll = {"type": "on", "event": "turn_start", "effects": [{"kind": "gain_point"}]}
    ann.answer(session, "propose", {"text": "A point for turning up", "clauses": [toll]})
    page = pages(bo, f"/sessions/{session}/", phone=True, viewport={"width": 390, "height": 664})
    expect(button(page, "Yea")).to_be_visible()

    button(page, "Nay…").tap()
    expect(prompt(page).get_by_role("alert")).to_contain_text("You cannot vote Nay")
    open_panel(page, "Chat")
    assert_one_screen(page, also=[page.get_by_label("Chat message")])
    button(page, "Yea").tap()

    for person in (ann, cy):
        person.answer(session, "vote", {"vote": "yea"})
    expect(prompt(page)).to_contain_text("Your turn")
    ann.post(f"sessions/{session}/end/")
    expect(page.get_by_role("region", name="Result")).to_contain_text(
        "are level on 1 point, so the fewest moves still to go decides"
    )
    screenshot(page, "board-tie-break", full_page=False)
