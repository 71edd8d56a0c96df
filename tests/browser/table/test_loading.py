import pytest

ASKED = "() => performance.getEntriesByType('resource').map((each) => [each.name, each.transferSize])"
NAMED = "() => [...document.querySelectorAll('script[src], link')].map((each) => each.src || each.href)"


@pytest.mark.long
@pytest.mark.parametrize("game", ["story", "board", "combat"])
def test_a_table_names_its_few_scripts_at_once_and_a_second_visit_fetches_none(evening, game):
    page = evening.start(*evening.group.people, game=game, hidden=False).open(evening.ann)
    scripts = {name for name, _ in page.evaluate(ASKED) if name.endswith(".js")}
    assert 5 < len(scripts) < 15
    assert scripts <= set(page.evaluate(NAMED))
    page.wait_for_load_state("networkidle")
    address = page.url
    page.goto("about:blank")
    page.goto(address, wait_until="networkidle")
    assert [name for name, size in page.evaluate(ASKED) if size and "/api/" not in name] == []


@pytest.mark.long
def test_a_script_that_imports_the_kit_by_its_plain_address_gets_the_pages_own_copy(evening):
    page = evening.start(game="drawn").open(evening.ann)
    assert page.evaluate(
        """async () => {
            const { versioned } = document.querySelector("[data-versioned]").dataset;
            const own = versioned + "campaigns/table/kit.js";
            const plain = "/static/campaigns/table/kit.js";
            const fetched = performance.getEntriesByType("resource").length;
            const same = own !== plain && (await import(own)) === (await import(plain));
            const since = performance.getEntriesByType("resource").slice(fetched);
            return same && !since.some((each) => each.name.endsWith(".js"));
        }"""
    )
