from tests.support.browser import assert_accessible, assert_fits_a_phone, screenshot


def test_a_player_builds_mends_saves_and_tests_a_deck(server, pages):
    group = server.group("ann")
    page = pages(group.owner, f"/campaigns/{group.campaign}/decks/new/")

    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    def bar_says(words):
        page.locator(".save-bar", has_text=words).wait_for()

    page.get_by_label("Name").fill("<b>Al</b>")
    press("Take Shield")
    press("Take Wind")
    bar_says("Add 1 track.")
    page.reload()
    press("Take Stealth")
    bar_says("cannot deal damage")
    press("Save")
    bar_says("Saved.")
    screenshot(page, "builder")
    assert_accessible(page)

    press("Import/export", "tab")
    fighter = (
        "Power Attack\n2 Clobber\nHeadbutt x2\n3 {}\n2 Shield Bash\nGrim Resolve\n2 Toughness\n2 Weapon Skill"
    )
    page.get_by_label("Paste a list").fill(fighter.format("Sheild Block"))
    page.get_by_text("Did you mean “Shield Block”?").wait_for()
    file = {
        "name": "deck.txt",
        "mimeType": "text/plain",
        "buffer": fighter.format("Shield Block").encode("utf-16"),
    }
    # Logging in again, in another tab, replaces the CSRF cookie under an open page.
    page.evaluate("document.cookie = `csrftoken=${'a'.repeat(32)}; path=/`")
    page.get_by_label("Or choose").set_input_files(file)
    press("Use this list")
    press("Odds", "tab")
    page.get_by_role("row", name="Clobber").get_by_text("13/35").wait_for()

    press("Test", "tab")
    page.get_by_label("Fights").select_option(label="50")
    press("Save and test this deck")
    page.get_by_text("Finished 50 fights.").wait_for()
    screenshot(page, "deck-test")
    assert_fits_a_phone(page)

    press("History", "tab")
    page.get_by_text("−3 Gust").wait_for()
    [deck] = group.owner.get("decks/", campaign=group.campaign, builtin=False)["results"]
    assert (deck["name"], deck["version"], deck["problems"]) == ("<b>Al</b>", 2, [])
