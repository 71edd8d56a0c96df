"""What every test's server runs on: the real settings, but for a password hash that takes no time."""

from config.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WICKED_GAMES = [*WICKED_GAMES, "tests.tinygame.game.PebblesAdapter"]  # noqa: F405
WICKED_GAMES += ["tests.browser.table.drawn.DrawnAdapter"]
STATICFILES_DIRS = [HERE.parent / "tests/browser/table/static"]  # noqa: F405
