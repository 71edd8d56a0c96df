"""The parts of a table page, found as a person or a screen reader finds them."""


def prompt(page):
    return page.get_by_role("region", name="Prompt")


def log(page):
    return page.get_by_role("log", name="Log")


def banner(page, name):
    return page.locator(f"[data-banner={name}]")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def from_the_menu(page, name):
    button(page, "Table menu").click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def boast_box(page):
    button(prompt(page), "Boast").click()
    return page.get_by_label("Your boast")
