"""A game's own module, and the generic form."""

import re

import msgspec
import pytest
from playwright.sync_api import expect

from campaigns.kernel.fields import Choice, Flag, Many, Name, Number, Option, Rich, check_args, schema_of
from campaigns.kernel.prose import Scribe
from tests.browser.table.parts import button, from_the_menu, log, prompt
from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot


def test_a_module_draws_its_table_and_a_fault_in_it_leaves_the_game_playable(evening, pages):
    pages.allow("The pebbles spilled")
    page = evening.start(game="drawn").open(evening.ann)
    expect(page.get_by_text("Choose from a list instead")).to_be_visible()
    button(page, "Take one").click()
    expect(log(page)).to_contain_text("1 gone")
    expect(page.get_by_text("11 left")).to_be_visible()
    expect(page.locator("[data-news]")).to_have_text("took")
    with page.expect_response(lambda reply: reply.request.method == "PUT"):
        button(page, "Always take two").click()
    assert evening.ann.get(f"sessions/{evening.id}/seats/0/private/") == {"always_take": 2}
    evening.bo.answer(evening.id, "boast", {"text": "Break the table"})
    expect(page.get_by_role("alert")).to_contain_text("here is a plain one")
    expect(log(page)).to_contain_text("takes 1")
    expect(button(prompt(page), "Boast")).to_be_visible()


def test_friends_who_share_a_screen_never_see_each_others_secrets(evening):
    page = evening.start(evening.ann, evening.ann, game="drawn", hidden=False).open(evening.ann)
    button(page, "Table menu").click()
    page.get_by_label("Friends share this screen").click()
    expect(page.locator("[data-lucky]")).to_have_text("0:null")
    button(prompt(page), "3").click()
    expect(page.get_by_role("heading", name="Pass the screen")).to_be_visible()
    assert "lucky" not in page.locator("#table").inner_html()
    screenshot(page, "pass-the-screen")
    page.keyboard.press("Enter")
    expect(page.locator("[data-lucky]")).to_have_text("1:null")
    expect(log(page)).not_to_contain_text("lucky number")
    expect(page).to_have_url(re.compile(r"\?seat=1$"))
    from_the_menu(page, "End the session")
    expect(page.get_by_role("link", name="Replay")).to_have_count(0)
    button(page, "End the session").click()
    expect(page.get_by_role("region", name="Result")).to_contain_text("win")


class Wall(msgspec.Struct, tag="wall"):
    at: tuple[int, int]


class Toll(msgspec.Struct, tag="toll"):
    price: int
    note: str | None = None


@pytest.mark.long
def test_the_generic_form_fills_every_shape_of_field(evening):
    caves = [Option(f"c{n}", f"Cave {n}", "Near" if n < 5 else "Far") for n in range(12)]
    fields = {
        "cave": Choice(title="Cave", options=caves),
        "hat": Choice(title="Hat", options=[Option(0, "Tall"), Option(1, "Flat")], required=False),
        "lit": Flag(title="Lit"),
        "depth": Number(title="Depth", least=0, most=99),
        "pets": Many(title="Pets", item=Choice(title="Pet", options=caves[3:7]), most=2),
        "names": Many(title="Names", item=Name(title="Name"), least=1, most=3),
        "clauses": Rich(title="Clauses", type=list[Wall | Toll]),
    }
    page = evening.start().open(evening.ann)
    page.evaluate(
        """async (schema) => {
          const { h, render, useState } = await import("/static/campaigns/table/ui.js");
          const { Fields } = await import("/static/campaigns/table/fields.js");
          const { valueOf } = await import("/static/campaigns/table/schema.js");
          function Form() {
            const [value, onChange] = useState({});
            window.args = valueOf(schema, value);
            return h("div", { class: "offer" }, h(Fields, { schema, value, onChange }));
          }
          document.getElementById("table").hidden = true;
          const box = main.appendChild(document.createElement("div"));
          box.className = "pane";
          render(h(Form), box);
        }""",
        schema_of(fields),
    )
    page.get_by_role("combobox", name="Cave").select_option(label="Cave 9")
    page.get_by_label("Tall").check()
    page.get_by_label("Depth").fill("0")
    page.get_by_role("checkbox", name="Cave 6").check()
    button(page, "Add to Names").click()
    page.get_by_role("textbox", name="Names 2").fill("Hom")
    button(page, "Add to Clauses").click()
    page.get_by_role("radio", name="Wall").check()
    page.get_by_label("Part 1").fill("2")
    page.get_by_label("Part 2").fill("-1")
    screenshot(page, "every-field")
    assert_accessible(page)
    assert_fits_a_phone(page)
    args = check_args(fields, page.evaluate("() => args"), Scribe())
    assert msgspec.convert(args.pop("clauses"), list[Wall | Toll]) == [Wall((2, -1))]
    assert args == {"cave": "c9", "hat": 0, "lit": False, "depth": 0, "pets": ["c6"], "names": ["Hom"]}


@pytest.mark.long
def test_a_lobby_links_to_where_the_games_seat_choice_is_made(evening):
    evening.id = evening.group.lobby("story")
    page = evening.open(evening.bo)
    screenshot(page, "lobby-story")
    page.get_by_role("link", name="Make a character").click()
    expect(page).to_have_url(re.compile(f"/cast/new/.next=%2Fsessions%2F{evening.id}%2F$"))


@pytest.mark.long
@pytest.mark.parametrize("game", ["story", "board", "combat"])
def test_each_games_module_draws_a_replay_forwards_and_backwards(server, pages, game):
    group = server.group("ann", "bo", "cy")
    session = group.start(game)
    last = group.play(session, until=lambda now: now["seq"] >= 20 or now["result"])["seq"]
    page = pages(group.owner, f"/sessions/{session}/replay/")
    for key, step in [("End", last), ("ArrowLeft", last - 1), ("ArrowRight", last)]:
        page.get_by_role("slider", name="Step").press(key)
        expect(page).to_have_url(re.compile(f"at={step}$"))
    expect(page.get_by_role("alert")).to_have_count(0)
    screenshot(page, f"replay-{game}")
