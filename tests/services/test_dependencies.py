import sys
import tomllib
from importlib import metadata

import grimp
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.server import ROOT

PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PROJECT = PYPROJECT["project"]


def pins(name):
    found = [Requirement(line) for line in (ROOT / name).read_text().splitlines()]
    assert all(pin.url is None and str(pin.specifier).startswith("==") for pin in found)
    return {canonicalize_name(pin.name): str(pin.specifier)[2:] for pin in found}


def test_the_pins_satisfy_the_project_and_agree_with_each_other():
    to_run, to_develop = pins("requirements.txt"), pins("requirements-dev.txt")
    assert to_run.items() <= to_develop.items()
    for pinned, wanted in [
        (to_run, PROJECT["dependencies"]),
        (to_develop, PROJECT["optional-dependencies"]["dev"]),
    ]:
        for requirement in map(Requirement, wanted):
            assert pinned[canonicalize_name(requirement.name)] in requirement.specifier


def test_every_library_that_is_imported_even_inside_a_function_is_a_dependency():
    ours = PYPROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    graph = grimp.build_graph(*ours, include_external_packages=True, cache_dir=None)
    imported = {name.partition(".")[0] for name in graph.modules}
    declared = {canonicalize_name(Requirement(each).name) for each in PROJECT["dependencies"]}
    provided = {
        module
        for module, libraries in metadata.packages_distributions().items()
        if declared.intersection(map(canonicalize_name, libraries))
    }
    assert imported - {*sys.stdlib_module_names, *ours} - provided == set()
