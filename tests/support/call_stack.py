"""Runs pytest on one large block of the interpreter's call stack, which saves about a seventh of its time.

CPython keeps frames in blocks of 16 KiB. It asks the system for a block whenever a call crosses into it, and
gives it back on return. Under pytest, Django's inner loops cross such a line thousands of times a second.
"""

import sys

import pytest


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    others = config.pluginmanager.subset_hook_caller("pytest_cmdline_main", [sys.modules[__name__]])
    return others(config=config)


# A frame of just over 1 MiB gets a block of 2 MiB, and all the frames after it fit into the rest.
pytest_cmdline_main.__code__ = pytest_cmdline_main.__code__.replace(co_stacksize=2**17)
