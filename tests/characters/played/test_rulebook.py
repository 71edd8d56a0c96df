import re
from pathlib import Path

from characters import rules


def test_every_rule_that_an_offer_or_the_table_points_to_is_in_the_rulebook(client, db):
    package = Path(rules.__file__).parent
    sources = [*package.glob("*.py"), *package.parent.glob("static/characters/table/*.js")]
    named = {rule for path in sources for rule in re.findall(r'rule="([a-z-]+)"', path.read_text())}
    page = client.get("/rules/story/").text
    assert len(named) > 15
    assert named | set(re.findall(r'href="#([a-z-]+)"', page)) <= set(re.findall(r'id="([a-z-]+)"', page))
