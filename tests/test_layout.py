"""What import-linter cannot say about where things go."""

from graphlib import TopologicalSorter

import grimp
import pytest

from tests.support.server import ROOT, SOURCE

SHAPE = """__init__ apps archiving searching models services serializers api pages admin tasks urls
    management migrations static templatetags"""
GAME = "rules game first_steps demo"
APPS = {
    "campaigns/people": "names backends",
    "campaigns/archive": "responses plan book",
    "campaigns/changes": "",
    "campaigns/chronicle": "",
    "campaigns/first_steps": "practice showcase company",
    "campaigns/grants": "",
    "campaigns/house_rules": "",
    "campaigns/post": "",
    "campaigns/webhooks": "openapi",
    "campaigns/world": "",
    "characters": f"{GAME} lore",
    "boards": f"{GAME} simulate",
    "decks": f"{GAME} simulate building lists expedition",
    "decks/expedition": f"{GAME} simulate reward_trials",
}
"""Each app, and what it has besides the common shape."""


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count."""
    graph = grimp.build_graph(*SOURCE, cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports) > 500


@pytest.mark.parametrize("app", APPS)
def test_every_app_has_the_same_shape(app):
    parts = {each.relative_to(ROOT / app).parts[0].removesuffix(".py") for each in (ROOT / app).rglob("*.py")}
    assert parts - {*SHAPE.split(), *APPS[app].split()} == set()
